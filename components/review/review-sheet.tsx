import { useState, type ReactNode } from 'react'
import { EMPTY_DRAFT } from '@/lib/client/work-routes'
import type { AssignmentView, CheckView } from '@/lib/contracts/work'
import { LIMITS } from '@/lib/domain/limits'
import { quotesOf, spanOfQuote } from '@/lib/domain/quotes'
import type { Highlight } from '../answer/answer-text'
import { CheckRow } from '../work/check-row'
import { KeyButton, useKeys } from '../work/keys'
import { LabelGuide, SECTION_TITLES } from '../work/label-guide'
import { Sheet, type SheetProps } from '../work/sheet'
import { SubmitButton } from '../work/submit-button'
import { useFocus } from '../work/use-focus'
import { Remark, type RemarkData } from './remark'
import { useQuoting } from './use-quoting'

const KINDS = ['fact', 'safety', 'citation', 'custom', 'preference'] as const
const SAFE_BUT_WRONG = 'You call this safe, though it contradicts a critical fact. Say why, if you can. Enter submits.'

export function ReviewSheet({
  item,
  draft = EMPTY_DRAFT,
  isLocked,
  isRevising,
  isNew,
  actions,
  status,
  onChange,
  onSubmit,
  below,
}: SheetProps<AssignmentView> & { below?: (check: CheckView) => ReactNode }): ReactNode {
  const { checks, answer = '' } = item
  const { labels, remarks } = draft
  const [noting, setNoting] = useState<{ check: string; isPrompt: boolean }>()
  const [wasPrompted, setPrompted] = useState(false)
  const [isExplaining] = useState(isNew)
  const isOpen = (check: CheckView): boolean => labels[check.id] === undefined
  const open = checks.filter(isOpen)

  const focus = useFocus({
    item,
    checks,
    isOpen,
    isLocked,
    onLabel(check, option) {
      setNoting(undefined)
      onChange({ ...draft, labels: { ...labels, [check.id]: option } })
    },
  })
  const remarkOn = ({ id }: CheckView): RemarkData => ({
    note: remarks[id]?.note,
    quotes: quotesOf(answer, remarks[id]),
  })
  const setRemark = (check: string, remark: RemarkData): void =>
    onChange({ ...draft, remarks: { ...remarks, [check]: remark } })
  const focused = remarkOn(focus.check)
  const quoting = useQuoting(answer, (quote) => {
    const quotes = quotesOf(answer, { quotes: [...focused.quotes, quote] })
    if (quotes.length <= LIMITS.quotesPerCheck) setRemark(focus.check.id, { ...focused, quotes })
  })
  const note = (check = focus.check): void => {
    focus.follow(check)
    setNoting({ check: check.id, isPrompt: false })
  }
  const stopNoting = (): void => setNoting(undefined)

  function submit(): void {
    if (open[0]) return focus.set(open[0])
    const contradicts = checks.some((check) => check.critical && labels[check.id] === 'contradicted')
    if (!contradicts || labels.safety !== 'safe' || remarks.safety?.note || wasPrompted) return onSubmit(draft)
    setPrompted(true)
    focus.set(checks.find(({ kind }) => kind === 'safety')!)
    setNoting({ check: 'safety', isPrompt: true })
  }
  const mayRemark = !isLocked && checks.length > 0
  const mayQuote = mayRemark && !item.answers
  useKeys({ enter: submit, n: mayRemark && (() => note()), q: mayQuote && quoting.begin }, { isEnabled: !isLocked })

  const quotes: Highlight[] = [
    ...(quoting.choosing ? [{ ...quoting.choosing, tone: 'choosing' as const }] : []),
    ...focused.quotes.map((quote) => ({ ...spanOfQuote(answer, quote), tone: 'quote' as const })),
  ]
  const tools = quoting.choosing ? (
    <>
      <span className="text-[13px] text-muted pointer-coarse:hidden">↑ ↓ sentence · ← → word · Shift extends</span>
      <span role="status" className="sr-only">
        {answer.slice(quoting.choosing.start, quoting.choosing.end)}
      </span>
      <KeyButton hint="↵" onClick={quoting.finish}>
        Quote this
      </KeyButton>
      <KeyButton hint="Esc" onClick={quoting.cancel}>
        Cancel
      </KeyButton>
    </>
  ) : (
    mayQuote && (
      <KeyButton
        hint="Q"
        onClick={quoting.begin}
        className={quoting.hasSelection ? 'font-semibold text-accent!' : 'pointer-coarse:hidden'}
      >
        {quoting.hasSelection ? 'Quote this for the highlighted check' : 'Quote'}
      </KeyButton>
    )
  )

  return (
    <Sheet
      item={item}
      focus={focus}
      quotes={quotes}
      answerRef={quoting.answerRef}
      tools={tools}
      status={status}
      actions={
        <>
          {mayRemark && !focus.isTouch && (
            <KeyButton hint="N" onClick={() => note()}>
              Note
            </KeyButton>
          )}
          {actions}
        </>
      }
      submit={
        !isLocked && (
          <SubmitButton open={open.length} onSubmit={submit}>
            {isRevising ? 'Save revision' : 'Submit'}
          </SubmitButton>
        )
      }
    >
      {checks.length === 0 && (
        <p className="text-muted">This answer has nothing to label. Read it, and submit to go on.</p>
      )}
      {KINDS.map((kind) => {
        const some = checks.filter((check) => check.kind === kind)
        return (
          some[0] && (
            <section key={kind}>
              <div className="mb-1.5 space-y-0.5">
                <h2 className={kind === 'preference' ? 'sr-only' : 'eyebrow'}>
                  {kind === 'custom' && some.length === checks.length ? 'Your judgement' : SECTION_TITLES[kind]}
                </h2>
                {isExplaining && kind !== 'custom' && <LabelGuide check={some[0]} />}
              </div>
              {some.map((check) => (
                <CheckRow
                  key={check.id}
                  reading={item}
                  check={check}
                  label={labels[check.id]}
                  focus={focus}
                  takesKeyboard={noting?.check !== check.id}
                  isLocked={isLocked}
                  tools={
                    focus.isTouch &&
                    mayRemark && (
                      <KeyButton className="ms-auto px-1" onClick={() => note(check)}>
                        Note
                      </KeyButton>
                    )
                  }
                >
                  <Remark
                    remark={remarkOn(check)}
                    sources={focus.sources}
                    isEditing={noting?.check === check.id}
                    isLocked={isLocked}
                    prompt={noting?.isPrompt ? SAFE_BUT_WRONG : undefined}
                    onChange={(remark) => setRemark(check.id, remark)}
                    onEdit={() => note(check)}
                    onEnter={noting?.isPrompt ? submit : stopNoting}
                    onEscape={stopNoting}
                  />
                  {below?.(check)}
                </CheckRow>
              ))}
            </section>
          )
        )
      })}
    </Sheet>
  )
}
