import { can, type Role } from '../../domain/permissions'
import { Problem } from '../../domain/problem'
import type { Settings } from '../../domain/settings'
import { titleOf } from '../../domain/study'
import { sha256 } from '../../folder/files'
import { COMMAND_LINE } from '../access/actor'
import { enterStudy } from '../access/enter-study'
import { inTransaction } from '../access/in-transaction'
import { db, execute, sql, type Db } from '../db/database'
import type { Link, Study, User } from '../db/generated/client'
import { enrol } from '../store/enrol'
import { recordEvent } from '../store/events'
import { accountIn, accountsAt } from './accounts-at'
import { issueSession, type Entry } from './credentials'
import type { LinkKind } from './links'
import { hashPassword, withPassword } from './passwords'

interface LinkView {
  kind: LinkKind
  email: string | null
  study: string | null
  roles: string[]
  /** The accounts at the address whose own sign-in can accept an invitation. */
  accountIds: number[]
  /** Whether choosing a password accepts it. Where there are accounts, that makes another. */
  takesPassword: boolean
}

type Found = Link & { study: Study | null; accounts: User[]; takesPassword: boolean }

/** The account that a link speaks for, so that using it sets that account's password. */
function subjectOf(link: Link, accounts: User[]): User | undefined {
  if (link.kind !== 'invitation') return accounts.find(({ id }) => id === (link.userId ?? id))
  // An account made for a token has no password yet. An owner who could give it one could act as that person elsewhere.
  return link.issuedById === null ? accounts.find(({ passwordHash }) => !passwordHash) : undefined
}

async function findLink(tx: Db, secret: string): Promise<Found | null> {
  const link = await tx.link.findFirst({
    where: { hash: sha256(secret), expiresAt: { gt: new Date() } },
    include: { study: true },
  })
  if (!link || (link.kind === 'setup' && (await tx.user.count({ where: { admin: true } })) > 0)) return null
  const member = link.email && link.studyId ? await accountIn(tx, link.studyId, link.email) : null
  const accounts = member ? [member] : link.email ? await accountsAt(tx, link.email) : []
  const takesPassword = !!subjectOf(link, accounts) || (!member && !accounts.some(({ confirmed }) => confirmed))
  return { ...link, accounts, takesPassword }
}

export async function describeLink(secret: string): Promise<LinkView | null> {
  const link = await findLink(db(), secret)
  if (!link) return null
  const { kind, email, roles, accounts, takesPassword, study } = link
  const subject = subjectOf(link, accounts)
  return {
    kind: kind as LinkKind,
    email,
    roles,
    accountIds: accounts.filter((account) => account !== subject).map(({ id }) => id),
    takesPassword,
    study: study && titleOf(JSON.parse(study.settings) as Settings),
  }
}

/** Whoever issued the link could have used it, so each of the person's studies records that one was used. */
async function recordReset(tx: Db, link: Found, userId: number): Promise<void> {
  const members = await tx.member.findMany({ where: { userId }, include: { study: true }, orderBy: { studyId: 'asc' } })
  for (const { study, pseudonym } of members) {
    const scope = await enterStudy(tx, COMMAND_LINE, study.name, 'manage', true)
    await recordEvent(
      { ...scope, via: link.issuedById ? 'page' : 'command' },
      { type: 'password_reset', member: pseudonym },
    )
  }
}

interface LinkAnswer {
  /** Who is signed in, or has just given their password. */
  accountId?: number
  email?: string
  name?: string
  password?: string
}

async function accountFor(tx: Db, link: Found, answer: LinkAnswer, passwordHash: string | undefined): Promise<User> {
  if (link.kind === 'demo') return link.accounts[0]!
  const signedIn = link.kind === 'invitation' && link.accounts.find(({ id }) => id === answer.accountId)
  if (signedIn) return signedIn
  if (!link.takesPassword || answer.accountId)
    throw new Problem('signed_out', `Sign in as ${link.email} to accept this invitation.`)
  const email = link.email ?? answer.email
  const subject = email ? subjectOf(link, link.email ? link.accounts : await accountsAt(tx, email)) : undefined
  const name = link.kind === 'reset' ? subject!.name : answer.name
  if (!email || !name || !passwordHash) throw new Problem('invalid', 'Fill in every field.')
  const admin = link.kind === 'setup' || undefined
  // The password is all that tells two accounts at one address apart.
  if (!subject)
    return (
      (await withPassword(link.accounts, answer.password!)) ??
      tx.user.create({ data: { email, name, passwordHash, admin } })
    )
  await tx.user.update({ where: { id: subject.id }, data: { name, passwordHash, admin } })
  if (link.kind === 'reset' || subject.passwordHash) {
    await tx.credential.deleteMany({ where: { userId: subject.id } })
    await recordReset(tx, link, subject.id)
  }
  return subject
}

const spent = (): Problem =>
  new Problem('not_found', 'This link has been used, has expired or was revoked. Ask for a new one.')

/** Grants what the link offers, and gives the page that the person's work is on. */
export async function acceptLink(tx: Db, link: Link & { study: Study | null }, userId: number): Promise<string> {
  if (link.kind !== 'demo' && (await tx.link.deleteMany({ where: { id: link.id } })).count === 0) throw spent()
  if (!link.study) {
    if (link.kind === 'invitation') await tx.user.update({ where: { id: userId }, data: { createsStudies: true } })
    return '/'
  }
  const scope = await enterStudy(tx, COMMAND_LINE, link.study.name, 'manage', true)
  const { roles } = await enrol({ ...scope, via: 'page' }, userId, link.roles as Role[], link.tags)
  const page = can(roles, 'manage') ? '' : roles.includes('reviewer') ? '/review' : '/adjudicate'
  return `/studies/${link.study.name}${page}`
}

/** Spends a link. Gives a session, and the page that the person's work is on. */
export async function redeemLink(secret: string, answer: LinkAnswer): Promise<Entry & { destination: string }> {
  if (!(await findLink(db(), secret))) throw spent()
  const passwordHash = answer.password === undefined ? undefined : await hashPassword(answer.password)
  return inTransaction(async (tx) => {
    // One at a time, so that neither a link nor the place of first account can be taken twice.
    await execute(tx, sql`LOCK TABLE "Secret" IN EXCLUSIVE MODE`)
    const link = await findLink(tx, secret)
    if (!link) throw spent()
    const user = await accountFor(tx, link, answer, passwordHash)
    const destination = await acceptLink(tx, link, user.id)
    if (link.issuedById === null || !link.study)
      await tx.user.update({ where: { id: user.id }, data: { confirmed: true } })
    return { accountId: user.id, session: await issueSession(tx, user.id), destination }
  })
}
