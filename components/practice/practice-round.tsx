import { useEffect, useState, type ReactNode } from 'react'
import { call } from '@/lib/client/api'
import type { Seat } from '@/lib/client/desk'
import { EMPTY_DRAFT, type Draft } from '@/lib/client/work-routes'
import type { Reply } from '@/lib/contracts/routes'
import type { CheckView } from '@/lib/contracts/work'
import { optionName } from '@/lib/present/wording'
import { LoneSheet } from '../review/lone-sheet'
import { Button } from '../ui/button'
import { ErrorNote } from '../ui/layout'
import { useKeys } from '../work/keys'

export function PracticeRound({ seat, onDone }: { seat: Seat; onDone: () => void }): ReactNode {
  const [round, setRound] = useState<Reply<'practice'>>()
  const [draft, setDraft] = useState<Draft>()
  const [key, setKey] = useState<Reply<'attempt'>>()
  const [error, setError] = useState<Error>()
  useEffect(() => void call('practice', { name: seat.study }, seat).then(setRound, setError), [seat])
  const isOver = round?.next === null
  useEffect(() => void (isOver && onDone()), [isOver, onDone])

  function goOn(): void {
    setRound(key!.round)
    setKey(undefined)
    setDraft(undefined)
    setError(undefined)
  }
  useKeys({ enter: goOn }, { isEnabled: !!key })
  const item = round?.next
  if (!item) return <ErrorNote error={error} />

  const isWrong = ({ id }: CheckView): boolean => draft?.labels[id] !== key!.labels[id]
  const explain = (check: CheckView): string =>
    [isWrong(check) && `You chose “${optionName(draft!.labels[check.id]!)}”.`, key!.remarks[check.id]?.note]
      .filter(Boolean)
      .join(' ')
  const explained = key && {
    ...EMPTY_DRAFT,
    labels: key.labels,
    remarks: Object.fromEntries(
      item.checks.map((check) => [check.id, { ...key.remarks[check.id], note: explain(check) }]),
    ),
  }
  const status = (
    <>
      <p role="status" className={key ? 'font-semibold' : 'text-[13px] text-muted'}>
        {key
          ? `${item.checks.filter((check) => !isWrong(check)).length} of ${item.checks.length} right. The right labels are shown.`
          : `Practice ${round.done + 1} of ${round.done + round.left}. It enters no result.`}
      </p>
      {key && (
        <Button tone="primary" onMouseDown={(event) => event.preventDefault()} onClick={goOn}>
          Go on
        </Button>
      )}
    </>
  )
  return (
    <LoneSheet
      key={`${item.id} ${!!key}`}
      reading={item}
      draft={explained ?? draft}
      isLocked={!!key}
      actions={<ErrorNote error={error} />}
      status={status}
      onChange={setDraft}
      onSubmit={({ labels }) =>
        void call('attempt', { name: seat.study, id: item.id, labels }, seat).then(setKey, setError)
      }
    />
  )
}
