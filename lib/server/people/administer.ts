import type { IssuedLink } from '../../contracts/fields'
import type { Input } from '../../contracts/routes'
import { Problem } from '../../domain/problem'
import {
  COMMAND_LINE,
  isParticipant,
  NO_ADDRESS,
  requireAdministrator,
  requireSession,
  rowId,
  type Account,
  type Actor,
} from '../access/actor'
import { db } from '../db/database'
import { accountsAt } from './accounts-at'
import { issueLink } from './links'

/** A page names an account by its id, and the command line by its address. */
type Which = { id: string } | { email: string }

async function findAccount(actor: Actor, which: Which): Promise<Account> {
  requireAdministrator(actor)
  requireSession(actor)
  const [account, other] =
    'id' in which ? await db().user.findMany({ where: { id: rowId(which.id) } }) : await accountsAt(db(), which.email)
  if (!account || isParticipant(account)) throw new Problem('not_found', 'There is no such account.')
  if (other && !account.confirmed)
    throw new Problem('invalid', 'Several accounts have that address. Choose one on the Accounts page.')
  return account
}

/** Their studies tell apart two accounts at one address. */
export async function listAccounts(actor: Actor): Promise<(Account & { studies: string[] })[]> {
  requireAdministrator(actor)
  const members = { select: { study: { select: { name: true } } } }
  const accounts = await db().user.findMany({
    where: { email: { not: NO_ADDRESS } },
    select: { id: true, email: true, name: true, admin: true, createsStudies: true, members },
    orderBy: { name: 'asc' },
  })
  return accounts.map(({ members, ...account }) => ({ ...account, studies: members.map(({ study }) => study.name) }))
}

export async function setAccount(actor: Actor, input: Which & { creates_studies: boolean }): Promise<void> {
  const { id, email } = await findAccount(actor, input)
  if (!input.creates_studies) await db().link.deleteMany({ where: { kind: 'invitation', email, studyId: null } })
  await db().user.update({ where: { id }, data: { createsStudies: input.creates_studies } })
}

export async function issueResetLink(actor: Actor, which: Which): Promise<IssuedLink> {
  const { id, email } = await findAccount(actor, which)
  return issueLink(db(), actor, { kind: 'reset', email, userId: id })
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
