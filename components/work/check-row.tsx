import clsx from 'clsx'
import { useEffect, useId, useRef, type ReactNode } from 'react'
import type { CheckView, ReadingView } from '@/lib/contracts/work'
import { bareText } from '../answer/claims'
import { Passage } from '../answer/passage'
import { SourceChip } from '../answer/source-chip'
import { InlineText } from '../answer/styled-text'
import { Badge } from '../ui/marks'
import { KeyHint } from './keys'
import { labelName } from './label-guide'
import type { Focus } from './use-focus'

export function CheckPrompt({
  check,
  sources,
  isActive,
}: {
  check: CheckView
  sources: string[]
  isActive?: boolean
}): ReactNode {
  if (check.kind === 'citation')
    return (
      <>
        <SourceChip id={check.source!} isActive={isActive} />{' '}
        <bdi>
          “<InlineText text={bareText(check.claim!, sources)} />”
        </bdi>
      </>
    )
  return (
    <>
      <bdi>
        <InlineText text={check.prompt} />
      </bdi>{' '}
      {check.critical && <Badge tone="warn">Critical</Badge>}
    </>
  )
}

function chosenClass({ kind, options }: CheckView, option: string): string {
  if (kind === 'custom' || kind === 'preference' || option === options[0]) return 'border-accent bg-accent'
  return ['contradicted', 'unsafe', 'critical'].includes(option) ? 'border-warn bg-warn' : 'border-slate bg-slate'
}

interface Props<C extends CheckView> {
  reading: ReadingView
  check: C
  label: string | undefined
  focus: Focus<C>
  /** False while a text field has the keyboard. */
  takesKeyboard: boolean
  isLocked: boolean
  /** Between the prompt and the options. */
  above?: ReactNode
  /** After the options. */
  tools?: ReactNode
  children?: ReactNode
}

export function CheckRow<C extends CheckView>({
  reading,
  check,
  label,
  focus,
  takesKeyboard,
  isLocked,
  above,
  tools,
  children,
}: Props<C>): ReactNode {
  const row = useRef<HTMLDivElement>(null)
  const promptId = useId()
  const isFocused = check === focus.check
  const reveal = isFocused && focus.reveal
  useEffect(() => {
    const element = row.current!
    if (isFocused && takesKeyboard && !element.contains(document.activeElement)) element.focus({ preventScroll: true })
  }, [isFocused, takesKeyboard])
  useEffect(() => void (reveal && row.current!.scrollIntoView({ block: 'nearest' })), [reveal])

  const isFolded = !isFocused && !focus.isTouch
  const repeatsClaim =
    !above && !!check.claim && reading.checks[reading.checks.indexOf(check) - 1]?.claim === check.claim
  const passage = reading.evidence.find(({ id }) => id === check.source)
  return (
    <div
      ref={row}
      role="group"
      aria-labelledby={promptId}
      aria-current={isFocused || undefined}
      tabIndex={-1}
      onFocus={() => focus.follow(check)}
      className={clsx(
        '-mx-3 scroll-mt-10 scroll-mb-28 rounded-lg border px-3 py-2 outline-none',
        isFocused ? 'border-accent bg-accent-soft' : 'border-transparent',
      )}
    >
      <p
        id={promptId}
        className={clsx('mb-1.5 text-[14.5px]/snug', isFolded && check.kind === 'citation' && 'line-clamp-2')}
      >
        {repeatsClaim && isFolded ? (
          <>
            <SourceChip id={check.source!} /> <span className="text-muted">for the same claim</span>
          </>
        ) : (
          <CheckPrompt check={check} sources={reading.evidence.map(({ id }) => id)} isActive={isFocused} />
        )}
      </p>
      {passage && (
        <details className="mb-2 lg:hidden">
          <summary className="py-1 text-[13px] text-muted">Read {passage.id} here</summary>
          <Passage passage={passage} isActive={false} />
        </details>
      )}
      {above}
      <div className="flex flex-wrap gap-1.5">
        {check.options.map((option, at) => (
          <button
            key={option}
            type="button"
            aria-pressed={label === option}
            disabled={isLocked}
            onMouseDown={(event) => event.preventDefault()}
            // The first of a double click may have moved another check under the pointer.
            onClick={({ detail }) => detail < 2 && focus.click(check, option)}
            className={clsx(
              'inline-flex min-h-7 items-center gap-1.5 rounded-md border px-3 text-[13.5px] pointer-coarse:min-h-10',
              label === option
                ? `${chosenClass(check, option)} font-medium text-on-fill`
                : 'border-edge bg-surface text-muted enabled:hover:text-ink',
            )}
          >
            {isFocused && !isLocked && at < 9 && <KeyHint>{at + 1}</KeyHint>}
            {labelName(check, option)}
          </button>
        ))}
        {tools}
      </div>
      {children}
    </div>
  )
}
