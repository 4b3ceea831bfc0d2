import type { ReactNode, Ref } from 'react'
import { TextBox } from '../work/text-box'

interface Props {
  ref: Ref<HTMLTextAreaElement>
  reason: string
  /** The person's own, newest first. */
  earlier: string[]
  /** Left empty, it takes the reason of the proposal. */
  isOptional: boolean
  isLocked: boolean
  onChange: (reason: string) => void
  onFocusChange: (hasFocus: boolean) => void
  onEnter: () => void
}

const OFFERED = 4

export function ReasonBox({
  ref,
  reason,
  earlier,
  isOptional,
  isLocked,
  onChange,
  onFocusChange,
  onEnter,
}: Props): ReactNode {
  const at = earlier.indexOf(reason)
  const matching = earlier.filter(
    (one) => one !== reason && (at >= 0 || one.toLowerCase().includes(reason.trim().toLowerCase())),
  )
  return (
    <section className="space-y-1.5">
      <h2 className="eyebrow">Reason</h2>
      <TextBox
        ref={ref}
        aria-label="Reason"
        placeholder={
          isOptional
            ? 'Leave this empty to agree to their reason.'
            : 'Why is this the right label? It is published with the release.'
        }
        value={reason}
        disabled={isLocked}
        onChange={onChange}
        onFocus={() => onFocusChange(true)}
        onBlur={() => onFocusChange(false)}
        onEnter={onEnter}
        onEscape={() => onFocusChange(false)}
        onKeyDown={(event) => {
          const recalled =
            event.key === 'ArrowUp'
              ? at >= 0
                ? earlier[at + 1]
                : matching[0]
              : event.key === 'ArrowDown' && at >= 0
                ? (earlier[at - 1] ?? '')
                : undefined
          if (recalled === undefined) return
          event.preventDefault()
          onChange(recalled)
        }}
      />
      {matching.length > 0 && !isLocked && (
        <div className="text-[13px] text-muted">
          <p>
            Your earlier reasons<span className="pointer-coarse:hidden"> (↑ in the box)</span>:
          </p>
          {matching.slice(0, OFFERED).map((one) => (
            <button
              key={one}
              type="button"
              dir="auto"
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => onChange(one)}
              className="mt-1 block w-full truncate rounded-md bg-sunken px-2.5 py-1 text-start text-ink hover:bg-line"
            >
              {one}
            </button>
          ))}
        </div>
      )}
    </section>
  )
}
