import { waveAt } from '../../domain/sample'
import { query, sql } from '../db/database'
import { allFreeForCaller } from './holds'
import type { MemberScope } from './scope'

/** Below this, what is left is counted exactly on every request. */
const COUNTED_EXACTLY = 500

/**
 * A large count is kept for five milliseconds per answer in it, so that counting costs the same share of time at any size.
 * It also takes the member back to the first wave that has something for them.
 */
export async function refreshFree(scope: MemberScope): Promise<void> {
  const { tx, study, member } = scope
  const age = Date.now() - (member.freeCountedAt?.getTime() ?? 0)
  if (member.free >= COUNTED_EXACTLY && age <= member.free * 5) return
  const [left] = await query<{ free: number; first: number }>(
    tx,
    sql`SELECT count(*)::int AS free, coalesce(min(t.ring), 0) AS first ${allFreeForCaller(scope)}`,
  )
  Object.assign(member, {
    free: left!.free,
    freeCountedAt: new Date(),
    wave: Math.min(member.wave, waveAt(left!.first, study.waves)),
  })
}

export const secondsFor = (member: MemberScope['member'], answers: number): number | null =>
  member.timed >= 3 ? Math.round((member.activeMs / member.timed / 1000) * answers) : null
