import type { ReactNode } from 'react'
import type { PracticeItem } from '@/lib/client/practice-routes'
import { EMPTY_DRAFT } from '@/lib/client/work-routes'
import type { CheckView } from '@/lib/contracts/work'
import { isRight } from '@/lib/domain/practice'
import { percent } from '@/lib/present/wording'
import { ReviewSheet } from '../review/review-sheet'
import { Button } from '../ui/button'
import { KeyHint, useKeys } from '../work/keys'
import { labelName } from '../work/label-guide'
import type { SheetProps } from '../work/sheet'

/** What to say of a try that has just ended, and the way on. */
function verdictOf({ bar, done, score, pass_mark }: PracticeItem['round']): [verdict: string, action: string] {
  if (score === null || (bar === 'due' && done > 0)) return ['', 'Go on']
  const scored = `${percent(score)} of your labels were right`
  if (!bar) return [`You ${pass_mark ? 'passed' : 'have finished'} the practice round: ${scored}.`, 'Start reviewing']
  const short = `${scored}, and the pass mark is ${percent(pass_mark)}.`
  return bar === 'due' ? [`${short} You have one more try.`, 'Try again'] : [short, 'Go on']
}

export function PracticeSheet(props: SheetProps<PracticeItem>): ReactNode {
  const { checks, lesson, round } = props.item
  const goOn = (): void => props.onSubmit(EMPTY_DRAFT)
  // Not Enter, nor where Submit was: pressing either twice would skip the lesson.
  useKeys({ arrowright: lesson && goOn })
  if (!lesson) {
    const place = `${round.try === 2 ? 'Second try' : 'Practice'} ${round.done + 1} of ${round.done + round.left}`
    return (
      <ReviewSheet
        {...props}
        isNew
        actions={<p className="py-1 text-[13px] text-muted">{place}. It enters no result.</p>}
      />
    )
  }

  const { labels, remarks, given } = lesson
  const wrong = checks.filter((check) => !isRight(check, given, labels))
  const explain = (check: CheckView): ReactNode => (
    <p className="mt-1.5 text-[13px] whitespace-pre-line empty:hidden">
      {wrong.includes(check) && (
        <b className="font-semibold text-warn">You chose “{labelName(check, given[check.id] ?? 'no_label')}”. </b>
      )}
      {!wrong.includes(check) && given[check.id] !== labels[check.id] && (
        <b className="font-semibold">You chose “{labelName(check, given[check.id]!)}”, which is close enough. </b>
      )}
      {remarks[check.id]?.note && <bdi>{remarks[check.id]!.note}</bdi>}
    </p>
  )
  const quotes = Object.fromEntries(Object.entries(remarks).map(([id, remark]) => [id, { ...remark, note: undefined }]))
  const [verdict, action] = verdictOf(round)
  const status = (
    <Button tone="primary" onMouseDown={(event) => event.preventDefault()} onClick={goOn}>
      {action} <KeyHint>→</KeyHint>
    </Button>
  )
  const summary = (
    <div role="status" className="shrink-0 border-b bg-accent-soft px-4 py-3 lg:px-6">
      <b className="font-semibold">
        {checks.length - wrong.length} of {checks.length} right.
      </b>{' '}
      The right labels are shown. <b className="font-semibold">{verdict}</b>
    </div>
  )
  return (
    <>
      {summary}
      <ReviewSheet
        {...props}
        isNew
        isLocked
        draft={{ ...EMPTY_DRAFT, labels, remarks: quotes }}
        actions={null}
        status={status}
        below={explain}
      />
    </>
  )
}
