import type { ReactNode } from 'react'
import type { PersonRow } from '@/lib/contracts/crowds'
import { flagsOf, type Care } from '@/lib/domain/reviewer-care'
import { count, duration, MISSING, percent } from '@/lib/present/wording'
import { Card } from '../ui/layout'
import { TextTable } from '../ui/table'
import { CareFlags, SetAsideDialog } from './care-actions'
import { checksPassed } from './people-table'

interface Props {
  name: string
  care: Care[] | null
  people: { pseudonym: string; name: string }[]
  table: PersonRow[]
}

export function ReviewerCare({ name, care, people, table }: Props): ReactNode {
  if (care?.length === 0) return null
  if (!care)
    return (
      <Card title="Reviewer care">
        <p className="text-muted">You review too, so this is shown once you have finished reviewing.</p>
      </Card>
    )
  const hasChecks = table.some(({ checks_given }) => checks_given > 0)
  const rows = care.map((one) => {
    const { reviewer, reviews, withOthers, withResolutions, medianSeconds } = one
    const row = table.find(({ pseudonym }) => pseudonym === reviewer)
    const person = people.find(({ pseudonym }) => pseudonym === reviewer)?.name ?? row?.id ?? reviewer
    return [
      <b key="name" className="font-semibold">
        {person}
      </b>,
      count(reviews),
      percent(withOthers),
      percent(withResolutions),
      medianSeconds === null ? MISSING : duration(medianSeconds),
      ...(hasChecks ? [row ? checksPassed(row) : MISSING] : []),
      <CareFlags key="flags" flags={row?.flags ?? flagsOf(one, false)} />,
      <SetAsideDialog key="aside" name={name} pseudonym={reviewer} person={person} isParticipant={!!row?.pay} />,
    ]
  })
  return (
    <Card title="Reviewer care" aside="Shares of their labels">
      <TextTable
        label="Reviewer care"
        head={[
          'Reviewer',
          'Reviews',
          'Match other reviewers',
          'Match resolutions',
          'Median time',
          ...(hasChecks ? ['Checks passed'] : []),
          'Flags',
          '',
        ]}
        rows={rows}
      />
    </Card>
  )
}
