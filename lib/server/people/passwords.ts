import { RateLimiterPrisma, RateLimiterRes } from 'rate-limiter-flexible'
import { Problem } from '../../domain/problem'
import { sha256 } from '../../folder/files'
import { duration } from '../../present/wording'
import { db } from '../db/database'

// Left to Node, as in log.ts.
const { hash, verify } = await import(/* turbopackIgnore: true */ '@node-rs/argon2')

const SIGN_IN_LIMIT = { points: 10, duration: 15 * 60 }

export const hashPassword = (password: string): Promise<string> => hash(password.normalize('NFKC'))

const limiter = (): RateLimiterPrisma =>
  new RateLimiterPrisma({ storeClient: db(), tableName: 'rateLimit', clearExpiredByTimeout: false, ...SIGN_IN_LIMIT })

export const forgetAttempts = (email: string): Promise<boolean> => limiter().delete(sha256(email))

/** Gives the account's id. Attempts are counted per address, whether or not it has an account. */
export async function checkPassword(email: string, password: string): Promise<number> {
  await db().rateLimit.deleteMany({ where: { expire: { lt: new Date() } } })
  await limiter()
    .consume(sha256(email))
    .catch((refusal: unknown) => {
      if (!(refusal instanceof RateLimiterRes)) throw refusal
      throw new Problem(
        'too_many',
        `Too many attempts. Try again in ${duration(refusal.msBeforeNext / 1000)}, or ask an administrator for a reset link.`,
      )
    })
  const user = await db().user.findUnique({ where: { email } })
  // Hashing either way keeps the reply's timing from telling which addresses have accounts.
  const matches = user?.passwordHash
    ? await verify(user.passwordHash, password.normalize('NFKC'))
    : !(await hashPassword(password))
  if (!user || !matches) throw new Problem('invalid', 'That email and password do not match.')
  await forgetAttempts(email)
  return user.id
}
