import type { ReactNode } from 'react'
import { CreatorInvitation, ResetLinkButton } from '@/components/account/secret-forms'
import { OperationButton } from '@/components/forms/operation'
import { Card, PageHeader } from '@/components/ui/layout'
import { TextTable } from '@/components/ui/table'
import { groupBy } from '@/lib/domain/collections'
import { listOf } from '@/lib/present/wording'
import { load } from '@/lib/server/http/page'
import { listAccounts } from '@/lib/server/people/administer'

export const metadata = { title: 'Accounts' }

export default async function AccountsPage(): Promise<ReactNode> {
  const accounts = await load(listAccounts)
  const byAddress = groupBy(accounts, ({ email }) => email)
  const rows = accounts.map(({ id, name, email, admin, createsStudies, studies }) => [
    <b key="name" className="font-semibold">
      {name}
    </b>,
    byAddress.get(email)!.length > 1 ? `${email}, in ${listOf(studies) || 'no study'}` : email,
    admin ? (
      'Yes, as administrator'
    ) : (
      <span key="creates" className="flex items-baseline gap-4">
        {createsStudies ? 'Yes' : 'No'}
        <OperationButton tone="link" route="setAccount" input={{ id: String(id), creates_studies: !createsStudies }}>
          {createsStudies ? 'Disallow' : 'Allow'}
        </OperationButton>
      </span>
    ),
    <ResetLinkButton key="reset" id={String(id)} name={name} />,
  ])
  return (
    <>
      <PageHeader title="Accounts">
        Being an administrator opens no study to you: roles are given in each study.
      </PageHeader>
      <Card>
        <TextTable label="Accounts" head={['Name', 'Email', 'May create studies', '']} rows={rows} />
      </Card>
      <Card title="Invite a maintainer">
        <CreatorInvitation />
      </Card>
    </>
  )
}
