import { createHmac, timingSafeEqual } from 'node:crypto'
import { Problem } from '../../domain/problem'
import { db } from '../db/database'
import type { User } from '../db/generated/client'
import { accountsAt } from './accounts-at'
import { attempt } from './attempts'

// Left to Node, as in log.ts.
const { hash, verify } = await import(/* turbopackIgnore: true */ '@node-rs/argon2')

export const hashPassword = (password: string): Promise<string> => hash(password.normalize('NFKC'))

export async function withPassword(accounts: User[], password: string): Promise<User | undefined> {
  const hashed = accounts.filter(({ passwordHash }) => passwordHash)
  // Hashing either way keeps the reply's timing from telling which addresses have accounts.
  if (hashed.length === 0) await hashPassword(password)
  for (const account of hashed) if (await verify(account.passwordHash!, password.normalize('NFKC'))) return account
}

/** What a browser keeps to show that it has signed in to an account before. It opens nothing. */
export const browserMarkOf = (accountId: number): string =>
  createHmac('sha256', process.env.AUTH_SECRET ?? '')
    .update(`browser ${accountId}`)
    .digest('hex')

const isMarked = ({ id }: User, mark: string): boolean =>
  /^[\da-f]{64}$/.test(mark) && timingSafeEqual(Buffer.from(mark), Buffer.from(browserMarkOf(id)))

/** Strangers' attempts are counted by address, whether or not it has an account, and apart from a known browser's. */
export async function checkPassword(email: string, password: string, mark = ''): Promise<User> {
  const accounts = await accountsAt(db(), email)
  const own = accounts.find((account) => isMarked(account, mark))
  let account = own && (await attempt(`account ${own.id}`, () => withPassword([own], password)))
  if (!account && (!own || accounts.length > 1))
    account = await attempt(`address ${email}`, () => withPassword(accounts, password))
  if (!account) throw new Problem('invalid', 'That email and password do not match.')
  return account
}
