import type { ReactNode } from 'react'
import type { PersonRow } from '@/lib/contracts/crowds'
import { indexBy } from '@/lib/domain/collections'
import { flagsOf, type Care } from '@/lib/domain/reviewer-care'
import { count, duration, MISSING, percent } from '@/lib/present/wording'
import { Card } from '../ui/layout'
import { ListTable } from '../ui/table'
import { flagBadges, SetAsideDialog } from './care-actions'
import { checksPassed } from './participants-table'
import { PeopleList, PersonName, type PeopleQuery } from './people-list'

interface Props {
  name: string
  care: Care[] | null
  people: { pseudonym: string; name: string }[]
  table: PersonRow[]
  query: PeopleQuery
}

const byNumber = new Intl.Collator('en', { numeric: true }).compare

export function ReviewerCare({ name, care, people, table, query }: Props): ReactNode {
  if (care?.length === 0) return null
  if (!care)
    return (
      <Card title="Reviewer care">
        <p className="text-muted">You review too, so this is shown once you have finished reviewing.</p>
      </Card>
    )
  const hasChecks = table.some(({ checks_given }) => checks_given > 0)
  const [rowOf, personOf] = [indexBy(table, (row) => row.pseudonym), indexBy(people, (one) => one.pseudonym)]
  const reviewers = care.map((one) => {
    const row = rowOf.get(one.reviewer)
    const person = personOf.get(one.reviewer)?.name ?? row?.id ?? one.reviewer
    return { ...one, row, person, flags: row?.flags ?? flagsOf(one, false) }
  })
  return (
    <Card title="Reviewer care" aside="Shares of their labels. Anyone flagged comes first">
      <PeopleList
        of="reviewers"
        query={query}
        people={reviewers.sort((a, b) => b.flags.length - a.flags.length || byNumber(a.reviewer, b.reviewer))}
        namesOf={({ person, reviewer, row }) => [person, reviewer, row?.id ?? null]}
      >
        {(some) => (
          <ListTable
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
            rows={some.map(({ reviewer, person, row, flags, reviews, withOthers, withResolutions, medianSeconds }) => [
              reviewer,
              <PersonName key="name" name={person} />,
              count(reviews),
              percent(withOthers),
              percent(withResolutions),
              medianSeconds === null ? MISSING : duration(medianSeconds),
              ...(hasChecks ? [row ? checksPassed(row) : MISSING] : []),
              flagBadges(flags),
              <SetAsideDialog
                key="aside"
                name={name}
                pseudonym={reviewer}
                person={person}
                isParticipant={!!row?.pay}
              />,
            ])}
          />
        )}
      </PeopleList>
    </Card>
  )
}
