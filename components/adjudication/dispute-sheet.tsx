import { useRef, useState, type ReactNode } from 'react'
import { EMPTY_DRAFT } from '@/lib/client/work-routes'
import type { DisputeCheckView, DisputeView } from '@/lib/contracts/work'
import { agree, isSplit } from '@/lib/domain/final-labels'
import { quotesOf, spanOfQuote } from '@/lib/domain/quotes'
import { AS_AGREED, without } from '@/lib/domain/reopening'
import { optionName, plural } from '@/lib/present/wording'
import type { Highlight } from '../answer/answer-text'
import { CheckRow } from '../work/check-row'
import { KeyButton, useKeys } from '../work/keys'
import { Sheet, type SheetProps } from '../work/sheet'
import { SubmitButton } from '../work/submit-button'
import { useFocus } from '../work/use-focus'
import { ConsensusNote } from './consensus-note'
import { ReasonBox } from './reason-box'
import { agreedSummary, voterName, Votes } from './votes'

const urgencyOf = (check: DisputeCheckView): number => (check.kind === 'safety' ? 0 : check.critical ? 1 : 2)

export function DisputeSheet({
  item,
  draft: own,
  isLocked,
  isRevising,
  reasons,
  actions,
  status,
  onChange,
  onSubmit,
}: SheetProps<DisputeView>): ReactNode {
  const offer = item.proposal && !item.proposal.own && !isRevising ? item.proposal : undefined
  const draft = own ?? { ...EMPTY_DRAFT, labels: offer?.labels ?? {} }
  const labelOf = (check: DisputeCheckView, labels = draft.labels): string | undefined =>
    (labels[check.id] ?? check.settled) || undefined
  const disputed = item.checks.filter((check) => check.disputed).sort((a, b) => urgencyOf(a) - urgencyOf(b))
  const overruled = item.checks.filter((check) => !check.disputed && check.overruled)
  const agreed = item.checks.filter((check) => !check.disputed && !check.overruled)
  const [firstRead] = useState(own?.version ?? item.version)
  const [wantsAgreed, setWantsAgreed] = useState(false)
  const [isTyping, setTyping] = useState(false)
  const reasonBox = useRef<HTMLTextAreaElement>(null)
  const showsAgreed =
    wantsAgreed || agreed.length === item.checks.length || agreed.some((check) => labelOf(check) !== labelOf(check, {}))

  const isOpen = (check: DisputeCheckView): boolean => check.disputed && labelOf(check) === undefined
  const open = disputed.filter(isOpen)
  const hasOfferedLabels = !!offer && item.checks.every((check) => labelOf(check) === labelOf(check, offer.labels))
  const toReason = (): void => reasonBox.current?.focus()
  const focus = useFocus({
    item,
    checks: [...disputed, ...overruled, ...(showsAgreed ? agreed : [])],
    isOpen,
    isLocked,
    onLabel(check, option, isLast) {
      onChange({ ...draft, labels: { ...draft.labels, [check.id]: option } })
      // What is typed next is the reason, and would otherwise be taken for shortcuts.
      if (isLast && check.disputed && option !== labelOf(check)) toReason()
    },
  })

  const reason = draft.reason.trim() || (hasOfferedLabels ? offer.reason : '')
  function submit(): void {
    if (!open[0]) return reason ? onSubmit({ ...draft, reason }) : toReason()
    setTyping(false)
    focus.set(open[0])
  }
  useKeys({ enter: !isLocked && submit, n: toReason, a: () => setWantsAgreed(!wantsAgreed) })

  const { answer = '' } = item
  const quotes = focus.check.remarks
    .flatMap((remark) => quotesOf(answer, remark))
    .map((quote): Highlight => ({ ...spanOfQuote(answer, quote), tone: 'quote' }))
  const overrulesMean = (check: DisputeCheckView): boolean =>
    !check.disputed && !!labelOf(check) && !!check.scale && isSplit(check.votes) && agree(check, check.votes)
  const keepMean = ({ id, overruled }: DisputeCheckView): void =>
    onChange({ ...draft, labels: overruled ? { ...draft.labels, [id]: AS_AGREED } : without(draft.labels, [id]) })
  const row = (check: DisputeCheckView): ReactNode => (
    <CheckRow
      key={check.id}
      reading={item}
      check={check}
      label={labelOf(check)}
      focus={focus}
      takesKeyboard={!isTyping}
      isLocked={isLocked}
      tools={overrulesMean(check) && !isLocked && <KeyButton onClick={() => keepMean(check)}>Keep the mean</KeyButton>}
      above={
        <>
          {check.sent_back && (
            <p className="mb-1.5 text-[13px] whitespace-pre-line">
              <b className="font-semibold">Sent back by the owner:</b> <bdi>{check.sent_back}</bdi>
            </p>
          )}
          {offer && check.id in offer.labels && (
            <p className="mb-1.5 text-[13px] font-semibold">
              Proposed: {optionName(offer.labels[check.id] || 'the mean')}
            </p>
          )}
          {(check.disputed ||
            check.overruled ||
            new Set(check.votes).size > 1 ||
            check.remarks.some(({ note, quote, quotes: some }) => note ?? quote ?? some)) && (
            <Votes dispute={item} check={check} sources={focus.sources} />
          )}
        </>
      }
    />
  )
  const reword = (): void => {
    onChange({ ...draft, reason: offer!.reason })
    toReason()
  }
  function verb(): string {
    if (item.own === null) return isRevising ? 'Save revision' : 'Resolve'
    if (!offer) return isRevising ? 'Propose the change' : 'Propose'
    if (!hasOfferedLabels) return 'Counter-propose'
    return reason === offer.reason ? 'Confirm' : 'Propose this reason'
  }

  return (
    <Sheet
      item={item}
      focus={focus}
      quotes={quotes}
      actions={actions}
      status={status}
      submit={
        !isLocked && (
          <SubmitButton open={open.length} lacks={reason ? undefined : 'Give a reason'} onSubmit={submit}>
            {verb()}
          </SubmitButton>
        )
      }
    >
      {item.own !== null && !isLocked && (
        <ConsensusNote offer={offer} isRevising={isRevising} isChanged={item.version > firstRead} onReword={reword} />
      )}
      <section>
        <h2 className="eyebrow mb-1.5">{plural(disputed.length, 'disputed check')}</h2>
        {disputed.map(row)}
      </section>
      {overruled.length > 0 && (
        <section>
          <h2 className="eyebrow mb-1.5">{plural(overruled.length, 'overruled check')}</h2>
          {overruled.map(row)}
        </section>
      )}
      {item.notes.map(
        (note, at) =>
          note && (
            <p key={at} className="text-[13.5px] whitespace-pre-line">
              <span className="text-muted">{voterName(item, at)} adds:</span> <bdi>{note}</bdi>
            </p>
          ),
      )}
      <ReasonBox
        ref={reasonBox}
        reason={draft.reason}
        earlier={hasOfferedLabels ? [] : reasons}
        isOptional={hasOfferedLabels}
        isLocked={isLocked}
        onChange={(text) => onChange({ ...draft, reason: text })}
        onFocusChange={setTyping}
        onEnter={submit}
      />
      {agreed.length > 0 && (
        <section className="pt-2">
          <div className="mb-1 flex items-center justify-between gap-4">
            <h2 className="eyebrow">{plural(agreed.length, 'agreed check')}</h2>
            <KeyButton hint="A" aria-expanded={showsAgreed} onClick={() => setWantsAgreed(!wantsAgreed)}>
              {showsAgreed ? 'Fold' : 'Show and overrule'}
            </KeyButton>
          </div>
          {showsAgreed ? agreed.map(row) : <p className="text-[13px] text-muted">{agreedSummary(agreed)}</p>}
        </section>
      )}
    </Sheet>
  )
}
