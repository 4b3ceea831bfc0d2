import type { ReactNode } from 'react'
import { EntryForm } from '@/components/account/entry-form'
import { Doorway } from '@/components/shell/frame'
import { ButtonLink } from '@/components/ui/button'
import { listOf } from '@/lib/present/wording'
import { currentPerson } from '@/lib/server/http/page'
import { describeLink } from '@/lib/server/people/redeem-link'
import { ProviderButton } from '../../provider-button'
import { acceptAction, redeemAction } from '../../session-actions'

export const metadata = { title: 'Welcome' }

export default async function JoinPage({ params, searchParams }: PageProps<'/join/[secret]'>): Promise<ReactNode> {
  const { secret } = await params
  const [person, link] = [await currentPerson(), await describeLink(secret)]
  if (!link)
    return (
      <Doorway
        title="This link no longer works"
        lead="It has been used, has expired or was revoked. If you used it yourself, sign in. Otherwise ask for a new one."
      >
        <ButtonLink tone="primary" href="/">
          {person ? 'Your studies' : 'Sign in'}
        </ButtonLink>
      </Doorway>
    )
  const form = { action: redeemAction, hidden: { secret }, email: link.email ?? undefined }
  if (link.kind === 'setup')
    return (
      <Doorway title="Create the first account" lead="It will be this installation’s administrator.">
        <EntryForm {...form} asks={['name', 'email', 'new password']} submit="Create account" />
      </Doorway>
    )
  if (link.kind === 'reset')
    return (
      <Doorway
        title="Choose a new password"
        lead={`For ${link.email}. This signs you out everywhere else, and revokes your API tokens.`}
      >
        <EntryForm {...form} asks={['new password']} submit="Set password" />
      </Doorway>
    )
  if (link.kind === 'demo')
    return (
      <Doorway
        title="Try the demo"
        lead={`You will be signed in as ${link.email}. A language model wrote this study’s content and labels.`}
      >
        <EntryForm {...form} asks={[]} submit="Enter the demo" />
      </Doorway>
    )
  const title = link.study ? `Join ${link.study}` : 'Join Second Read'
  const invited = `${link.email} is invited ${link.study ? `as ${listOf(link.roles)}` : 'to create studies'}.`
  if (link.takesPassword && (link.accountIds.length === 0 || 'new' in (await searchParams)))
    return (
      <Doorway
        title={title}
        lead={`${invited} You will sign in with that address and the password that you choose here.`}
      >
        <EntryForm {...form} asks={['name', 'new password']} submit="Join" />
        <ProviderButton next="/" />
      </Doorway>
    )
  const isThem = !!person && link.accountIds.includes(person.account.id)
  return (
    <Doorway
      title={title}
      lead={isThem ? invited : `${invited} That address has an account already, so give its password.`}
    >
      <EntryForm {...form} action={acceptAction} asks={isThem ? [] : ['password']} submit="Join" />
      {!isThem && <ProviderButton next={`/join/${secret}`} />}
      {!isThem && link.takesPassword && (
        <ButtonLink href={`/join/${secret}?new`} className="w-full">
          That account is not mine: make a new one
        </ButtonLink>
      )}
    </Doorway>
  )
}
