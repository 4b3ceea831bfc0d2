import clsx from 'clsx'
import { useEffect, useId, useRef, type ReactNode } from 'react'
import type { CheckView, ReadingView } from '@/lib/contracts/work'
import { bareText } from '../answer/claims'
import { Passage } from '../answer/passage'
import { SourceChip } from '../answer/source-chip'
import { InlineText } from '../answer/styled-text'
import { Badge } from '../ui/marks'
import { LabelGuide } from './label-guide'
import { Options } from './options'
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
        <Options {...{ check, label, isFocused, isLocked }} onChoose={(option) => focus.click(check, option)} />
        {tools}
      </div>
      {check.descriptions &&
        (focus.isTouch ? (
          <details>
            <summary className="py-2 text-[13px] text-muted">What the options mean</summary>
            <LabelGuide check={check} />
          </details>
        ) : (
          isFocused && <LabelGuide check={check} />
        ))}
      {children}
    </div>
  )
}
