import type { IssuedLink } from '../../contracts/fields'
import type { Input } from '../../contracts/routes'
import { Problem } from '../../domain/problem'
import { COMMAND_LINE, requireAdministrator, requireSession, rowId, type Account, type Actor } from '../access/actor'
import { db } from '../db/database'
import { issueLink } from './links'

/** A page names an account by its id, and the command line by its address. */
type Which = { id: string } | { email: string }

async function findAccount(actor: Actor, which: Which): Promise<Account> {
  requireAdministrator(actor)
  requireSession(actor)
  const account = await db().user.findUnique({
    where: 'id' in which ? { id: rowId(which.id) } : { email: which.email },
  })
  if (!account) throw new Problem('not_found', 'There is no such account.')
  return account
}

export function listAccounts(actor: Actor): Promise<Account[]> {
  requireAdministrator(actor)
  return db().user.findMany({
    select: { id: true, email: true, name: true, admin: true, createsStudies: true },
    orderBy: { name: 'asc' },
  })
}

export async function setAccount(actor: Actor, input: Which & { creates_studies: boolean }): Promise<void> {
  const { id } = await findAccount(actor, input)
  await db().user.update({ where: { id }, data: { createsStudies: input.creates_studies } })
}

export async function issueResetLink(actor: Actor, which: Which): Promise<IssuedLink> {
  const { email } = await findAccount(actor, which)
  return issueLink(db(), actor, { kind: 'reset', email })
}

export async function inviteCreator(actor: Actor, { email }: Input<'inviteCreator'>): Promise<IssuedLink> {
  requireAdministrator(actor)
  requireSession(actor)
  return issueLink(db(), actor, { kind: 'invitation', email })
}

/** Until there is an administrator, each start offers a link that makes one. */
export async function issueSetupLink(): Promise<IssuedLink | null> {
  return (await db().user.count({ where: { admin: true } })) > 0
    ? null
    : issueLink(db(), COMMAND_LINE, { kind: 'setup' })
}
