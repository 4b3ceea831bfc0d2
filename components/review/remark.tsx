import type { ReactNode } from 'react'
import type { Remarks } from '@/lib/domain/study'
import { bareText } from '../answer/claims'
import { InlineText } from '../answer/styled-text'
import { TextBox } from '../work/text-box'

type RemarkData = Remarks[string]

export function Quote({ text, sources }: { text: string; sources: string[] }): ReactNode {
  return (
    <mark dir="auto" className="rounded-xs bg-quote box-decoration-clone px-0.5 text-ink">
      “<InlineText text={bareText(text, sources)} />”
    </mark>
  )
}

interface Props {
  remark: RemarkData
  sources: string[]
  isEditing: boolean
  isLocked: boolean
  /** Why a note is being asked for. */
  prompt?: string
  onChange: (remark: RemarkData) => void
  onEdit: () => void
  onEnter: () => void
  onEscape: () => void
}

/** A reviewer's note and quote on one check. */
export function Remark({
  remark,
  sources,
  isEditing,
  isLocked,
  prompt,
  onChange,
  onEdit,
  onEnter,
  onEscape,
}: Props): ReactNode {
  const { note = '', quote } = remark
  if (!isEditing && !note && !quote) return null
  return (
    <div className="mt-2 space-y-1.5 text-[13px]">
      {quote && (
        <p className="flex items-start justify-between gap-2">
          <span className="min-w-0 pt-0.5">
            <Quote text={quote} sources={sources} />
          </span>
          {!isLocked && (
            <button
              type="button"
              aria-label="Remove the quote"
              onClick={() => onChange({ note })}
              className="size-6 shrink-0 rounded text-base text-muted hover:bg-sunken"
            >
              ×
            </button>
          )}
        </p>
      )}
      {isEditing && prompt && (
        <p role="alert" className="font-medium text-warn">
          {prompt}
        </p>
      )}
      {isEditing ? (
        <TextBox
          autoFocus
          aria-label="Note"
          placeholder="A note for the adjudicator. Enter finishes it."
          value={note}
          onFocus={({ target }) => target.setSelectionRange(note.length, note.length)}
          onChange={(text) => onChange({ quote, note: text })}
          onEnter={onEnter}
          onEscape={onEscape}
        />
      ) : (
        note && (
          <button
            type="button"
            dir="auto"
            disabled={isLocked}
            onClick={onEdit}
            className="block min-h-6 text-start whitespace-pre-line text-muted"
          >
            Note: {note}
          </button>
        )
      )}
    </div>
  )
}
