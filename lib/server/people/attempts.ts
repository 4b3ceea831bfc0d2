// Wrong passwords lock nobody out. Past the first few, attempts take turns, which come ever further apart.
import { setTimeout } from 'node:timers/promises'
import { Problem } from '../../domain/problem'
import { sha256 } from '../../folder/files'
import { db, execute, query, sql } from '../db/database'

const FREE_ATTEMPTS = 10
const LONGEST_GAP_SECONDS = 20
const LONGEST_WAIT_SECONDS = 40

/** In a row, `points` counts the failures and `expire` is the last turn that was given out. */
async function awaitTurn(key: string): Promise<void> {
  await execute(db(), sql`DELETE FROM "RateLimit" WHERE expire < now() - interval '15 minutes'`)
  const next = sql`greatest(now(), r.expire + interval '1 second' * least(greatest(r.points + 1 - ${FREE_ATTEMPTS}::int, 0), ${LONGEST_GAP_SECONDS}::int))`
  const [turn] = await query<{ seconds: number }>(
    db(),
    sql`INSERT INTO "RateLimit" AS r (key, points, expire) VALUES (${key}, 1, now())
        ON CONFLICT (key) DO UPDATE SET points = r.points + 1, expire = ${next}
        WHERE ${next} <= now() + interval '1 second' * ${LONGEST_WAIT_SECONDS}::int
        RETURNING extract(epoch FROM expire - now())::float AS seconds`,
  )
  if (!turn)
    throw new Problem(
      'too_many',
      'Many passwords are being tried for this address just now. Try again in a minute, or from a browser that you have signed in with before.',
    )
  await setTimeout(Math.max(0, turn.seconds * 1000))
}

/** A success takes back its own count and no more: it may be a guesser's own account at the same address. */
export async function attempt<T>(source: string, check: () => Promise<T | undefined>): Promise<T | undefined> {
  const key = sha256(source)
  await awaitTurn(key)
  const found = await check()
  if (found) await db().rateLimit.updateMany({ where: { key }, data: { points: { decrement: 1 } } })
  return found
}

/** Counts one more in this minute. In such a row, `expire` is when the minute ends. */
export async function isWithinRate(source: string, perMinute: number): Promise<boolean> {
  const [row] = await query<{ points: number }>(
    db(),
    sql`INSERT INTO "RateLimit" AS r (key, points, expire) VALUES (${sha256(source)}, 1, now() + interval '1 minute')
        ON CONFLICT (key) DO UPDATE SET points = CASE WHEN r.expire < now() THEN 1 ELSE r.points + 1 END,
          expire = CASE WHEN r.expire < now() THEN excluded.expire ELSE r.expire END RETURNING points`,
  )
  return row!.points <= perMinute
}
