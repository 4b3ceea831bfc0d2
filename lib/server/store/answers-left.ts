import { countOf } from '../db/database'
import { freeForCaller } from './holds'
import type { MemberScope } from './scope'

/** Below this, what is left is counted exactly on every request. */
const COUNTED_EXACTLY = 500

/** A large count is kept for a millisecond per answer in it, so that counting costs the same share of time at any size. */
export async function refreshFree(scope: MemberScope): Promise<void> {
  const { member } = scope
  const age = Date.now() - (member.freeCountedAt?.getTime() ?? 0)
  if (member.free < COUNTED_EXACTLY || age > member.free)
    Object.assign(member, { free: await countOf(scope.tx, freeForCaller(scope)), freeCountedAt: new Date() })
}

export const secondsFor = (member: MemberScope['member'], answers: number): number | null =>
  member.timed >= 3 ? Math.round((member.activeMs / member.timed / 1000) * answers) : null
