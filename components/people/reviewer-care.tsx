import { NewRound } from '../stages/new-round'
import type { ReactNode } from 'react'
import type { Care } from '@/lib/domain/reviewer-care'
import { count, duration, MISSING, percent } from '@/lib/present/wording'
import { OperationDialog } from '../forms/operation'
import { Input } from '../ui/fields'
import { Card } from '../ui/layout'
import { Badge } from '../ui/marks'
import { TextTable } from '../ui/table'

interface Props {
  name: string
  care: Care[] | null
  people: { pseudonym: string; name: string }[]
}

export function ReviewerCare({ name, care, people }: Props): ReactNode {
  if (care?.length === 0) return null
  if (!care)
    return (
      <Card title="Reviewer care">
        <p className="text-muted">You review too, so this is shown once you have finished reviewing.</p>
      </Card>
    )
  const rows = care.map(({ reviewer, reviews, withOthers, withResolutions, medianSeconds, isHasty }) => {
    const person = people.find(({ pseudonym }) => pseudonym === reviewer)?.name ?? reviewer
    return [
      <b key="name" className="font-semibold">
        {person}
      </b>,
      count(reviews),
      percent(withOthers),
      percent(withResolutions),
      <span key="time" className="whitespace-nowrap">
        {medianSeconds === null ? MISSING : duration(medianSeconds)}{' '}
        {isHasty && <Badge tone="warn">Implausibly fast</Badge>}
      </span>,
      <OperationDialog
        key="aside"
        route="setAside"
        input={{ name, member: reviewer }}
        label="Set aside"
        labelTone="link"
        title={`Set aside the reviews by ${person}?`}
        action="Set aside"
        tone="danger"
      >
        <p>
          They stop counting for good, and those answers go to other reviewers. Nothing is deleted. To stop this person
          reviewing more, remove them too.
        </p>
        <NewRound name={name} of="present" without={reviewer} />
        <Input label="Reason" name="reason" required hint={`Releases publish it, and call them ${reviewer}.`} />
      </OperationDialog>,
    ]
  })
  return (
    <Card title="Reviewer care" aside="Shares of their labels">
      <TextTable
        label="Reviewer care"
        head={['Reviewer', 'Reviews', 'Match other reviewers', 'Match resolutions', 'Median time', '']}
        rows={rows}
      />
    </Card>
  )
}
