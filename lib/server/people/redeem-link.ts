import { can, type Role } from '../../domain/permissions'
import { Problem } from '../../domain/problem'
import type { Settings } from '../../domain/settings'
import { titleOf } from '../../domain/study'
import { sha256 } from '../../folder/files'
import { COMMAND_LINE, type Person } from '../access/actor'
import { enterStudy, inTransaction } from '../access/scope'
import { db, execute, sql, type Db } from '../db/database'
import type { Link, Study, User } from '../db/generated/client'
import { enrol } from '../store/enrol'
import { recordEvent } from '../store/events'
import { issueSession } from './credentials'
import type { LinkKind } from './links'
import { forgetAttempts, hashPassword } from './passwords'

export interface LinkView {
  kind: LinkKind
  email: string | null
  study: string | null
  roles: string[]
  /** The address has an account already, and only its own sign-in can accept. */
  needsSignIn: boolean
}

type Found = Link & { study: Study | null; user: User | null; needsSignIn: boolean }

async function findLink(tx: Db, secret: string): Promise<Found | null> {
  const link = await tx.link.findFirst({
    where: { hash: sha256(secret), expiresAt: { gt: new Date() } },
    include: { study: true },
  })
  if (!link || (link.kind === 'setup' && (await tx.user.count({ where: { admin: true } })) > 0)) return null
  const user = link.email ? await tx.user.findUnique({ where: { email: link.email } }) : null
  // An account made for a token has no password yet. An owner who could give it one could act as that person elsewhere.
  const needsSignIn = link.kind === 'invitation' && !!user && (!!user.passwordHash || link.issuedById !== null)
  return { ...link, user, needsSignIn }
}

export async function describeLink(secret: string): Promise<LinkView | null> {
  const link = await findLink(db(), secret)
  if (!link) return null
  const { kind, email, roles, needsSignIn, study } = link
  return {
    kind: kind as LinkKind,
    email,
    roles,
    needsSignIn,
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

export interface LinkAnswer {
  /** Who is signed in, or has just given their password. */
  accountId?: Person['account']['id']
  email?: string
  name?: string
  password?: string
}

async function accountFor(tx: Db, link: Found, answer: LinkAnswer, passwordHash: string | undefined): Promise<User> {
  if (link.kind === 'demo') return link.user!
  if (link.needsSignIn) {
    if (answer.accountId !== link.user!.id)
      throw new Problem('signed_out', `Sign in as ${link.email} to accept this invitation.`)
    return link.user!
  }
  const email = link.email ?? answer.email
  const name = link.kind === 'reset' ? link.user!.name : answer.name
  if (!email || !name || !passwordHash) throw new Problem('invalid', 'Fill in every field.')
  const admin = link.kind === 'setup' || undefined
  const existing = await tx.user.findUnique({ where: { email } })
  const user = await tx.user.upsert({
    where: { email },
    create: { email, name, passwordHash, admin },
    update: { name, passwordHash, admin },
  })
  if (link.kind === 'reset' || existing?.passwordHash) {
    await tx.credential.deleteMany({ where: { userId: user.id } })
    await recordReset(tx, link, user.id)
  }
  return user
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
  const { roles } = await enrol({ ...scope, via: 'page' }, userId, link.roles as Role[])
  const page = can(roles, 'manage') ? '' : roles.includes('reviewer') ? '/review' : '/adjudicate'
  return `/studies/${link.study.name}${page}`
}

/** Spends a link. Gives a session, and the page that the person's work is on. */
export async function redeemLink(
  secret: string,
  answer: LinkAnswer,
): Promise<{ session: string; destination: string }> {
  if (!(await findLink(db(), secret))) throw spent()
  const passwordHash = answer.password === undefined ? undefined : await hashPassword(answer.password)
  const { email, ...result } = await inTransaction(async (tx) => {
    // One at a time, so that neither a link nor the place of first account can be taken twice.
    await execute(tx, sql`LOCK TABLE "Secret" IN EXCLUSIVE MODE`)
    const link = await findLink(tx, secret)
    if (!link) throw spent()
    const user = await accountFor(tx, link, answer, passwordHash)
    const destination = await acceptLink(tx, link, user.id)
    return { session: await issueSession(tx, user.id), destination, email: user.email }
  })
  await forgetAttempts(email)
  return result
}
