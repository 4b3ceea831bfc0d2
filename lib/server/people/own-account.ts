import type { Input, Reply } from '../../contracts/routes'
import { Problem } from '../../domain/problem'
import { requireSession, rowId, type Person } from '../access/actor'
import { readStudy } from '../access/scope'
import { db } from '../db/database'
import { notFound } from '../not-found'
import { replacePassword } from './accounts-at'
import { issueSession, issueToken, type Entry } from './credentials'
import { browserMarkOf, checkPassword, hashPassword } from './passwords'

export async function signIn(email: string, password: string, mark?: string): Promise<Entry> {
  const { id } = await checkPassword(email, password, mark)
  return { accountId: id, session: await issueSession(db(), id) }
}

export async function listTokens({
  account,
}: Person): Promise<{ id: number; label: string; createdAt: string; study?: string; readOnly: boolean }[]> {
  const tokens = await db().credential.findMany({
    where: { userId: account.id, kind: 'token' },
    include: { study: true },
    orderBy: { id: 'desc' },
  })
  return tokens.map(({ id, name, createdAt, study, readOnly }) => ({
    id,
    label: name,
    study: study?.name,
    readOnly,
    createdAt: createdAt.toISOString(),
  }))
}

export async function createToken(
  actor: Person,
  { label, study, read_only }: Input<'createToken'>,
): Promise<Reply<'createToken'>> {
  requireSession(actor)
  const studyId = study ? await readStudy(actor, study, 'visit', async (scope) => scope.study.id) : null
  return { token: await issueToken(db(), actor.account.id, label, { studyId, readOnly: !!read_only }) }
}

export async function revokeToken({ account, limits }: Person, { id }: Input<'revokeToken'>): Promise<void> {
  if (limits?.studyId) throw notFound()
  const { count } = await db().credential.deleteMany({ where: { id: rowId(id), userId: account.id, kind: 'token' } })
  if (count === 0) throw notFound()
}

/** Signs out every other browser. */
export async function changePassword(actor: Person, { current, password }: Input<'changePassword'>): Promise<void> {
  requireSession(actor)
  const { id, email } = actor.account
  if ((await checkPassword(email, current, browserMarkOf(id))).id !== id)
    throw new Problem('invalid', 'That is the password of another account at this address.')
  const passwordHash = await hashPassword(password)
  await db().$transaction(async (tx) => {
    await replacePassword(tx, actor.account, passwordHash)
    await tx.credential.deleteMany({ where: { userId: id, kind: 'session', id: { not: actor.credentialId } } })
  })
}
