import { redirect } from 'next/navigation'
import type { ReactNode } from 'react'
import { TokenForm } from '@/components/account/secret-forms'
import { OperationButton, OperationForm } from '@/components/forms/operation'
import { Button } from '@/components/ui/button'
import { Input } from '@/components/ui/fields'
import { Card, PageHeader } from '@/components/ui/layout'
import { ListTable, type ListRow } from '@/components/ui/table'
import { Time } from '@/components/ui/time'
import { isParticipant } from '@/lib/server/access/actor'
import { load, requirePerson } from '@/lib/server/http/page'
import { listTokens } from '@/lib/server/people/own-account'
import { listStudies } from '@/lib/server/people/own-studies'
import { signOutAction } from '../../session-actions'

export const metadata = { title: 'Account' }

export default async function AccountPage(): Promise<ReactNode> {
  const { account } = await requirePerson()
  if (isParticipant(account)) redirect('/')
  const tokens = (await load(listTokens)).map(({ id, label, createdAt, study, readOnly }): ListRow => [
    id,
    label,
    `${study ?? 'All your studies'}${readOnly ? ', to read' : ''}`,
    <Time key="made" at={createdAt} />,
    <OperationButton key="revoke" tone="link" route="revokeToken" input={{ id: String(id) }}>
      Revoke
    </OperationButton>,
  ])
  const signOut = (
    <form action={signOutAction}>
      <Button type="submit">Sign out</Button>
    </form>
  )
  return (
    <>
      <PageHeader title={account.name} aside={signOut}>
        {account.email}
      </PageHeader>
      <Card title="Password">
        <OperationForm
          route="changePassword"
          input={{}}
          action="Change password"
          tone="plain"
          done="Changed. Other browsers are signed out."
        >
          <div className="grid gap-4 sm:grid-cols-2">
            <Input label="Current password" name="current" type="password" autoComplete="current-password" required />
            <Input
              label="New password"
              name="password"
              type="password"
              autoComplete="new-password"
              required
              minLength={8}
            />
          </div>
        </OperationForm>
      </Card>
      <Card title="API tokens" className="space-y-4">
        {tokens.length > 0 && <ListTable label="API tokens" head={['For', 'Opens', 'Made', '']} rows={tokens} />}
        <TokenForm studies={(await load(listStudies)).studies} />
      </Card>
    </>
  )
}
