import type { ReactNode } from 'react'
import { readQuery } from '@/app/query'
import { CreatorInvitation, ResetLinkButton } from '@/components/account/secret-forms'
import { OperationButton } from '@/components/forms/operation'
import { FindPerson, PeopleList, PersonName } from '@/components/people/people-list'
import { Card, PageHeader } from '@/components/ui/layout'
import { ListTable, type ListRow } from '@/components/ui/table'
import { groupBy } from '@/lib/domain/collections'
import { listOf } from '@/lib/present/wording'
import { load } from '@/lib/server/http/page'
import { listAccounts } from '@/lib/server/people/administer'

export const metadata = { title: 'Accounts' }

export default async function AccountsPage({ searchParams }: PageProps<'/accounts'>): Promise<ReactNode> {
  const { query } = await readQuery(searchParams)
  const accounts = await load(listAccounts)
  const byAddress = groupBy(accounts, ({ email }) => email)
  const rowOf = ({ id, name, email, admin, createsStudies, studies }: (typeof accounts)[number]): ListRow => [
    id,
    <PersonName key="name" name={name} />,
    byAddress.get(email)!.length > 1 ? `${email}, in ${listOf(studies) || 'no study'}` : email,
    admin ? (
      'Yes, as administrator'
    ) : (
      <span key="creates" className="inline-flex items-baseline gap-4">
        {createsStudies ? 'Yes' : 'No'}
        <OperationButton tone="link" route="setAccount" input={{ id: String(id), creates_studies: !createsStudies }}>
          {createsStudies ? 'Disallow' : 'Allow'}
        </OperationButton>
      </span>
    ),
    <ResetLinkButton key="reset" id={String(id)} name={name} />,
  ]
  return (
    <>
      <PageHeader title="Accounts">
        Being an administrator opens no study to you: roles are given in each study.
      </PageHeader>
      <FindPerson query={query} lists={[accounts]} />
      <Card>
        <PeopleList of="accounts" query={query} people={accounts} namesOf={({ name, email }) => [name, email]}>
          {(some) => (
            <ListTable label="Accounts" head={['Name', 'Email', 'May create studies', '']} rows={some.map(rowOf)} />
          )}
        </PeopleList>
      </Card>
      <Card title="Invite a maintainer">
        <CreatorInvitation />
      </Card>
    </>
  )
}
