import type { ReactNode } from 'react'
import type { PersonRow } from '@/lib/contracts/crowds'
import { PAY_NAMES, STATUS_NAMES } from '@/lib/present/people'
import { count, MISSING } from '@/lib/present/wording'
import { OperationDialog } from '../forms/operation'
import { DataTable } from '../ui/table'
import { CareFlags, SetAsideDialog } from './care-actions'

export const checksPassed = ({ checks_passed, checks_given }: PersonRow): string =>
  checks_given === 0 ? MISSING : checks_passed === null ? 'Hidden' : `${checks_passed} of ${checks_given}`

function Actions({ name, person }: { name: string; person: PersonRow }): ReactNode {
  const { id, pseudonym, status, reviews } = person
  const isUnderWay = status === 'working' || status === 'left'
  return (
    <div className="flex justify-end gap-4">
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
    </div>
  )
}

/** Flagged people come first. */
export function ParticipantsTable({ name, people }: { name: string; people: PersonRow[] }): ReactNode {
  const urgency = ({ flags, status }: PersonRow): number => (status === 'set_aside' ? 0 : (flags?.length ?? 0))
  return (
    <DataTable
      label="Participants"
      head={['Id', 'Status', 'Pay', 'Reviews', 'Active minutes', 'Checks passed', 'Flags', '']}
    >
      {people
        .toSorted((a, b) => urgency(b) - urgency(a))
        .map((person) => (
          <tr key={person.pseudonym} className="whitespace-nowrap">
            <th scope="row">
              {person.id ?? <span className="font-normal text-muted">Erased</span>}
              <span className="block text-[13px] font-normal text-muted">{person.pseudonym}</span>
            </th>
            <td>{STATUS_NAMES[person.status]}</td>
            <td>{PAY_NAMES[person.pay!]}</td>
            <td>
              {person.reviews_set_aside > 0
                ? `${count(person.reviews_set_aside)} set aside`
                : count(person.reviews) +
                  (person.share && person.share > person.reviews ? ` of ${count(person.share)}` : '')}
            </td>
            <td>{person.active_minutes.toFixed(1)}</td>
            <td>{checksPassed(person)}</td>
            <td>{person.flags ? <CareFlags flags={person.flags} /> : <span className="text-muted">Hidden</span>}</td>
            <td>
              <Actions name={name} person={person} />
            </td>
          </tr>
        ))}
    </DataTable>
  )
}
