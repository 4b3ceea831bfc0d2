import type { ReactNode } from 'react'
import type { PersonRow } from '@/lib/contracts/crowds'
import { PAY_NAMES, STATUS_NAMES } from '@/lib/present/people'
import { count, MISSING } from '@/lib/present/wording'
import { OperationDialog } from '../forms/operation'
import { ListTable } from '../ui/table'
import { flagBadges, SetAsideDialog } from './care-actions'
import { PeopleList, PersonName, type PeopleQuery } from './people-list'

export const checksPassed = ({ checks_passed, checks_given }: PersonRow): string =>
  checks_given === 0 ? MISSING : checks_passed === null ? 'Hidden' : `${checks_passed} of ${checks_given}`

function Actions({ name, person }: { name: string; person: PersonRow }): ReactNode {
  const { id, pseudonym, status, reviews } = person
  const isUnderWay = status === 'working' || status === 'left'
  return (
    <>
      {isUnderWay && id !== null && (
        <OperationDialog
          route="forgetBrowser"
          input={{ name, member: pseudonym }}
          label="Let in again"
          labelTone="link"
          title={`Let ${id} go on in another browser?`}
          action="Let in again"
        >
          <p>Their present browser is signed out, and the next one to open the link with this id gets their work.</p>
        </OperationDialog>
      )}
      {(isUnderWay || reviews > 0) && (
        <SetAsideDialog name={name} pseudonym={pseudonym} person={id ?? pseudonym} isParticipant />
      )}
    </>
  )
}

function reviewsText({ reviews, reviews_set_aside, share }: PersonRow): string {
  if (reviews_set_aside > 0) return `${count(reviews_set_aside)} set aside`
  return count(reviews) + (share && share > reviews ? ` of ${count(share)}` : '')
}

const urgency = ({ flags, status }: PersonRow): number => (status === 'set_aside' ? 0 : (flags?.length ?? 0))

/** Flagged people come first. */
export function ParticipantsTable({
  name,
  people,
  query,
}: {
  name: string
  people: PersonRow[]
  query: PeopleQuery
}): ReactNode {
  return (
    <PeopleList
      of="participants"
      query={query}
      people={people.toSorted((a, b) => urgency(b) - urgency(a))}
      namesOf={({ id, pseudonym }) => [id, pseudonym]}
    >
      {(some) => (
        <ListTable
          label="Participants"
          head={['Id', 'Status', 'Pay', 'Reviews', 'Active minutes', 'Checks passed', 'Flags', '']}
          rows={some.map((person) => [
            person.pseudonym,
            <PersonName key="id" name={person.id} note={person.id === null ? 'erased' : undefined}>
              {person.pseudonym}
            </PersonName>,
            STATUS_NAMES[person.status],
            PAY_NAMES[person.pay!],
            reviewsText(person),
            person.active_minutes.toFixed(1),
            checksPassed(person),
            person.flags ? flagBadges(person.flags) : 'Hidden',
            <Actions key="actions" name={name} person={person} />,
          ])}
        />
      )}
    </PeopleList>
  )
}
