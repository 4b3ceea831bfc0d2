import type { ReactNode } from 'react'
import { readQuery } from '@/app/query'
import { OperationButton, OperationDialog } from '@/components/forms/operation'
import { InviteForm } from '@/components/people/invite-form'
import { MembersTable } from '@/components/people/members-table'
import { FindPerson, PeopleList, type PeopleQuery } from '@/components/people/people-list'
import { ReviewerCare } from '@/components/people/reviewer-care'
import { roleNames } from '@/components/people/role-fields'
import { ButtonLink, PageLink } from '@/components/ui/button'
import { Select } from '@/components/ui/fields'
import { Fold } from '@/components/ui/fold'
import { Card, PageHeader } from '@/components/ui/layout'
import { ListTable } from '@/components/ui/table'
import { Time } from '@/components/ui/time'
import { load } from '@/lib/server/http/page'
import { listLinks } from '@/lib/server/people/crowd-links'
import { listPeople, type People } from '@/lib/server/people/list-people'
import { readPeopleTable } from '@/lib/server/sight/people-table'
import { readCare } from '@/lib/server/views/read-agreement'

export const metadata = { title: 'People' }

type Props = People & { name: string; query: PeopleQuery }

function Invitations({ name, query, invitations }: Props): ReactNode {
  if (invitations.length === 0) return null
  return (
    <Card title="Invitations not yet accepted">
      <PeopleList of="invitations" query={query} people={invitations} namesOf={({ email }) => [email]}>
        {(some) => (
          <ListTable
            label="Invitations"
            head={['Email', 'Roles', 'Expires', '']}
            rows={some.map(({ id, email, roles, tags, expiresAt }) => [
              id,
              email,
              roleNames(roles) + (tags.length ? ` (${tags.join(', ')})` : ''),
              <Time key="expires" at={expiresAt} />,
              <OperationButton key="revoke" tone="link" route="revokeInvitation" input={{ name, id: String(id) }}>
                Revoke
              </OperationButton>,
            ])}
          />
        )}
      </PeopleList>
    </Card>
  )
}

function Imported({ name, query, imported, members }: Props): ReactNode {
  if (imported.length === 0) return null
  // One element for every row's dialog, so that the list of members is sent once.
  const choice = <Select label="Member" name="member" options={members.map((one) => [one.pseudonym, one.name])} />
  return (
    <Card title="People named in imported files" aside="Each counts as someone else until you link them">
      <PeopleList
        of="imported"
        query={query}
        people={imported}
        namesOf={(one) => [one.name, one.pseudonym, one.linkedTo]}
      >
        {(some) => (
          <ListTable
            label="Imported people"
            head={['Name in the file', 'Pseudonym', 'Member']}
            rows={some.map((person) => [
              person.pseudonym,
              person.name,
              person.pseudonym,
              person.linkedTo ?? (
                <OperationDialog
                  key="link"
                  route="linkReviewer"
                  input={{ name, imported: person.name }}
                  label="Link to a member"
                  labelTone="link"
                  title={`Who is “${person.name}”?`}
                  action="Link"
                >
                  <p>
                    Those labels become the member’s own, so nobody counts twice for one answer. This cannot be undone.
                  </p>
                  {choice}
                </OperationDialog>
              ),
            ])}
          />
        )}
      </PeopleList>
    </Card>
  )
}

export default async function PeoplePage({
  params,
  searchParams,
}: PageProps<'/studies/[name]/people'>): Promise<ReactNode> {
  const { name } = await params
  const { query } = await readQuery(searchParams)
  const view = { ...(await load(listPeople, name)), name, query }
  const { members, invitations, imported, tags } = view
  const care = await load(readCare, name)
  const { people } = await load(readPeopleTable, { name })
  const hasLinks = (await load(listLinks, { name })).links.length > 0
  const participants = `/studies/${name}/people/participants`
  return (
    <>
      <PageHeader
        title="People"
        aside={
          <>
            <ButtonLink href={`/studies/${name}/people/practice`}>Practice round</ButtonLink>
            {hasLinks && <ButtonLink href={participants}>Paid participants</ButtonLink>}
          </>
        }
      >
        Exports and releases name people only by pseudonym, and say that you attest that they are different people.
      </PageHeader>
      <FindPerson query={query} lists={[members, invitations, imported, care ?? []]} />
      <Card
        title="Members"
        aside={
          <OperationButton tone="link" route="exportPeople" input={{ name }}>
            Download who did how much
          </OperationButton>
        }
      >
        <PeopleList
          of="members"
          query={query}
          people={members}
          namesOf={(one) => [one.name, one.email, one.pseudonym, ...one.roles, ...one.tags]}
        >
          {(some) => <MembersTable name={name} members={some} tags={tags} />}
        </PeopleList>
        <p className="mt-3 text-[13px] text-muted">
          Each person’s counts include their work on answers that were later excluded or replaced.
        </p>
      </Card>
      <Card title="Invite" className="space-y-4">
        <InviteForm name={name} tags={tags} />
        {!hasLinks && (
          <Fold title="Other ways to let people in">
            <p>
              One link can admit many reviewers, with no accounts:{' '}
              <PageLink href={participants} className="link">
                Paid participants
              </PageLink>
              .
            </p>
          </Fold>
        )}
      </Card>
      <Invitations {...view} />
      <ReviewerCare name={name} care={care} people={[...members, ...imported]} table={people} query={query} />
      <Imported {...view} />
    </>
  )
}
