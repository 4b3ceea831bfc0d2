import { sha256 } from '../../folder/files'
import type { Account, Person, TokenLimits } from '../access/actor'
import { db, often, query, sql, type Db } from '../db/database'
import type { Credential } from '../db/generated/client'
import { together } from '../db/together'
import { newSecret } from '../store/secrets'

export const SESSION_SECONDS = 30 * 24 * 3600

/** What signing in earns. */
export interface Entry {
  accountId: number
  session: string
}

export async function issueSession(tx: Db, userId: number): Promise<string> {
  const secret = newSecret()
  await tx.credential.deleteMany({ where: { userId, expiresAt: { lt: new Date() } } })
  await tx.credential.create({
    data: { kind: 'session', hash: sha256(secret), userId, expiresAt: new Date(Date.now() + SESSION_SECONDS * 1000) },
  })
  return secret
}

export async function issueToken(tx: Db, userId: number, name: string, limits?: TokenLimits): Promise<string> {
  const token = `sr_${newSecret()}`
  await tx.credential.create({ data: { kind: 'token', hash: sha256(token), userId, name, ...limits } })
  return token
}

const credentialsWith = together((hashes: string[]) =>
  query<Account & TokenLimits & Pick<Credential, 'hash' | 'kind'> & { credentialId: number }>(
    db(),
    often(sql`SELECT c.hash, c.kind, c.id AS "credentialId", c."studyId", c."readOnly", u.id, u.email, u.name, u.admin, u."createsStudies"
        FROM "Credential" c JOIN "User" u ON u.id = c."userId"
        WHERE c.hash = ANY(${hashes}::text[]) AND (c."expiresAt" IS NULL OR c."expiresAt" > now())`),
  ),
)

export async function personFor(kind: 'session' | 'token', secret: string): Promise<Person | null> {
  const hash = sha256(secret)
  const row = (await credentialsWith(hash)).find((one) => one.hash === hash && one.kind === kind)
  if (!row) return null
  const { hash: _hash, kind: _kind, credentialId, studyId, readOnly, ...account } = row
  if (studyId) Object.assign(account, { admin: false, createsStudies: false })
  return { via: kind === 'token' ? 'token' : 'page', account, credentialId, limits: { studyId, readOnly } }
}

export async function endSession(person: Person): Promise<void> {
  await db().credential.deleteMany({ where: { id: person.credentialId } })
}
