import { limitOf, shareFor } from '../../domain/allocation/seats'
import { waitIfFollowing } from '../access/enter-study'
import { query, sql } from '../db/database'
import { freeForCaller, hasOwnAnswersLeft, releaseHolds, releaseIdleHolds } from '../store/holds'
import type { MemberScope } from '../store/scope'
import { freeAbandonedSeats, ownSeating, retakeSeat, unseat } from '../store/seats'

/** A participant holds all that is left of their share, once it is no more than this, so that nobody is left with only
 * answers that they have reviewed. */
export const HELD_AT_ONCE = 200

/** Gives a participant their share. Gives the number of seats that the free places were shared among. */
export async function allotShare(scope: MemberScope): Promise<number> {
  const { tx, member } = scope
  waitIfFollowing(scope)
  await tx.member.update({ where: { id: member.id }, data: { activeAt: new Date() } })
  await freeAbandonedSeats(scope)
  const link = await ownSeating(scope)
  const seats = Math.max(1, link.unshared)
  const [free] = await query<{ places: number }>(
    tx,
    sql`SELECT coalesce(sum(places), 0)::int AS places FROM (SELECT t.places ${freeForCaller(scope)} LIMIT ${link.share * seats}::bigint) free`,
  )
  member.share = Math.max(1, shareFor(link, free!.places + member.reviewed, seats))
  await tx.member.update({ where: { id: member.id }, data: { share: member.share } })
  return seats
}

/** Returns the holds that a member has no room for, as after the cap is lowered. */
export async function releaseSurplus(scope: MemberScope, held: number): Promise<number> {
  const { study, member } = scope
  const surplus = member.reviewed + held - limitOf(member, study.settings.review)
  if (surplus <= 0 || held === 0) return 0
  return releaseHolds(
    scope,
    sql`a.id IN (SELECT id FROM "Assignment" WHERE "memberId" = ${member.id} AND state = 'held' AND kind = 'review' AND version = 0
      ORDER BY later DESC, position DESC LIMIT ${surplus}::int)`,
  )
}

/** Ends the turn of a participant who holds nothing. Nobody is put through practice for work that is not there. */
export async function endIfOver(scope: MemberScope, practice: 'due' | 'failed' | undefined): Promise<void> {
  const { member } = scope
  if (member.seat !== 'working') return
  if (practice === 'failed') return unseat(scope, [member.id], 'failed_practice')
  if (practice === 'due' && ((await hasOwnAnswersLeft(scope)) || (await releaseIdleHolds(scope)) > 0)) return
  await unseat(scope, [member.id], member.reviewed > 0 ? 'completed' : 'no_work')
}

/** Practising is not idleness. */
export async function keepSeat(scope: MemberScope, bar: 'due' | 'failed' | undefined): Promise<void> {
  await retakeSeat(scope)
  await scope.tx.member.update({ where: { id: scope.member.id }, data: { activeAt: new Date() } })
  if (bar === 'failed') await endIfOver(scope, bar)
}
