import { randomBytes } from 'node:crypto'
import { db } from '../db/database'

export const newSecret = (): string => randomBytes(32).toString('base64url')

/** Kept in the database, so that it outlives a restart and every server on that database has the same. */
export async function storedSecret(name: string, fresh = newSecret()): Promise<string> {
  await db().secret.createMany({ data: [{ name, value: fresh }], skipDuplicates: true })
  return (await db().secret.findUniqueOrThrow({ where: { name } })).value
}
