import type { ReactNode } from 'react'
import { OperationButton, OperationDialog } from '@/components/forms/operation'
import { InviteForm } from '@/components/people/invite-form'
import { MembersTable } from '@/components/people/members-table'
import { ReviewerCare } from '@/components/people/reviewer-care'
import { roleNames } from '@/components/people/role-fields'
import { ButtonLink } from '@/components/ui/button'
import { Select } from '@/components/ui/fields'
import { Card, PageHeader } from '@/components/ui/layout'
import { TextTable } from '@/components/ui/table'
import { Time } from '@/components/ui/time'
import { load } from '@/lib/server/http/page'
import { listPeople } from '@/lib/server/people/list-people'
import { readPeopleTable } from '@/lib/server/sight/people-table'
import { readCare } from '@/lib/server/views/read-agreement'

export const metadata = { title: 'People' }

export default async function PeoplePage({ params }: PageProps<'/studies/[name]/people'>): Promise<ReactNode> {
  const { name } = await params
  const { members, invitations, imported, tags } = await load(listPeople, name)
  const care = await load(readCare, name)
  const { people } = await load(readPeopleTable, { name })
  const invited = invitations.map(({ id, email, roles, tags, expiresAt }) => [
    email,
    roleNames(roles) + (tags.length ? ` (${tags.join(', ')})` : ''),
    <Time key="expires" at={expiresAt} />,
    <OperationButton key="revoke" tone="link" route="revokeInvitation" input={{ name, id: String(id) }}>
      Revoke
    </OperationButton>,
  ])
  const fromFiles = imported.map((person) => [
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
        <p>Those labels become the member’s own, so nobody counts twice for one answer. This cannot be undone.</p>
        <Select label="Member" name="member" options={members.map((member) => [member.pseudonym, member.name])} />
      </OperationDialog>
    ),
  ])
  return (
    <>
      <PageHeader
        title="People"
        aside={
          <>
            <ButtonLink href={`/studies/${name}/people/practice`}>Practice round</ButtonLink>
            <ButtonLink href={`/studies/${name}/people/participants`}>Paid participants</ButtonLink>
          </>
        }
      >
        Exports and releases name people only by pseudonym, and say that you attest that they are different people.
      </PageHeader>
      <Card
        title="Members"
        aside={
          <OperationButton tone="link" route="exportPeople" input={{ name }}>
            Download who did how much
          </OperationButton>
        }
      >
        <MembersTable name={name} members={members} tags={tags} isEditable />
      </Card>
      <ReviewerCare name={name} care={care} people={[...members, ...imported]} table={people} />

      <Card title="Invite">
        <InviteForm name={name} tags={tags} />
      </Card>
      {invited.length > 0 && (
        <Card title="Invitations not yet accepted">
          <TextTable label="Invitations" head={['Email', 'Roles', 'Expires', '']} rows={invited} />
        </Card>
      )}
      {fromFiles.length > 0 && (
        <Card title="People named in imported files" aside="Each counts as someone else until you link them">
          <TextTable label="Imported people" head={['Name in the file', 'Pseudonym', 'Member']} rows={fromFiles} />
        </Card>
      )}
    </>
  )
}
