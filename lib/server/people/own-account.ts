import type { Input, Reply } from '../../contracts/routes'
import { notFound } from '../../domain/problem'
import { requireSession, rowId, type Person } from '../access/actor'
import { db } from '../db/database'
import { issueSession, issueToken } from './credentials'
import { checkPassword, hashPassword } from './passwords'

export const signIn = async (email: string, password: string): Promise<string> =>
  issueSession(db(), await checkPassword(email, password))

export async function listTokens({ account }: Person): Promise<{ id: number; label: string; createdAt: string }[]> {
  const tokens = await db().credential.findMany({
    where: { userId: account.id, kind: 'token' },
    orderBy: { id: 'desc' },
  })
  return tokens.map(({ id, name, createdAt }) => ({ id, label: name, createdAt: createdAt.toISOString() }))
}

export async function createToken(actor: Person, { label }: Input<'createToken'>): Promise<Reply<'createToken'>> {
  requireSession(actor)
  return { token: await issueToken(db(), actor.account.id, label) }
}

export async function revokeToken({ account }: Person, { id }: Input<'revokeToken'>): Promise<void> {
  const { count } = await db().credential.deleteMany({ where: { id: rowId(id), userId: account.id, kind: 'token' } })
  if (count === 0) throw notFound()
}

/** Signs out every other browser. */
export async function changePassword(actor: Person, { current, password }: Input<'changePassword'>): Promise<void> {
  requireSession(actor)
  const userId = await checkPassword(actor.account.email, current)
  const passwordHash = await hashPassword(password)
  await db().$transaction([
    db().user.update({ where: { id: userId }, data: { passwordHash } }),
    db().credential.deleteMany({ where: { userId, kind: 'session', id: { not: actor.credentialId } } }),
  ])
}
