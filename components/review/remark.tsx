import type { ReactNode } from 'react'
import { LIMITS } from '@/lib/domain/limits'
import type { Quote } from '@/lib/domain/study'
import { bareText } from '../answer/claims'
import { InlineText } from '../answer/styled-text'
import { TextBox } from '../work/text-box'

export interface RemarkData {
  note?: string
  quotes: Quote[]
}

export function Quotes({ quotes, sources }: { quotes: Quote[]; sources: string[] }): ReactNode {
  return quotes.map(({ text, start, end }) => (
    <mark
      key={`${start} ${end}`}
      dir="auto"
      className="me-1.5 rounded-xs bg-quote box-decoration-clone px-0.5 text-ink"
    >
      “<InlineText text={bareText(text, sources)} />”
    </mark>
  ))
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

/** A reviewer's note and quotes on one check. */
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
  const { note = '', quotes } = remark
  if (!isEditing && !note && quotes.length === 0) return null
  return (
    <div className="mt-2 space-y-1.5 text-[13px]">
      {quotes.map((quote, at) => (
        <p key={`${quote.start} ${quote.end}`} className="flex items-start justify-between gap-2">
          <span className="min-w-0 pt-0.5">
            <Quotes quotes={[quote]} sources={sources} />
          </span>
          {!isLocked && (
            <button
              type="button"
              aria-label={quotes.length > 1 ? `Remove quote ${at + 1}` : 'Remove the quote'}
              onClick={() => onChange({ note, quotes: quotes.toSpliced(at, 1) })}
              className="size-6 shrink-0 rounded text-base text-muted hover:bg-sunken"
            >
              ×
            </button>
          )}
        </p>
      ))}
      {!isLocked && quotes.length >= LIMITS.quotesPerCheck && (
        <p className="text-muted">A check holds no more quotes than these. Remove one to add another.</p>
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
          onChange={(text) => onChange({ quotes, note: text })}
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
