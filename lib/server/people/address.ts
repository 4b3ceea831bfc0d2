import { db, type Db } from '../db/database'

/** `serve` stores where it listens, so that a command run in another shell prints links that work. */
export async function rememberAddress(value: string): Promise<void> {
  await db().secret.upsert({ where: { name: 'address' }, create: { name: 'address', value }, update: { value } })
}

export async function publicAddress(tx: Db): Promise<string> {
  const address = process.env.AUTH_URL || (await tx.secret.findUnique({ where: { name: 'address' } }))?.value
  return new URL(address ?? 'http://localhost:3000').origin
}

export const isLoopback = (host: string): boolean => /^(?:localhost|127(?:\.\d+){3}|\[?::1\]?)$/.test(host)

export const isSecure = (): boolean => process.env.AUTH_URL?.startsWith('https:') ?? false
