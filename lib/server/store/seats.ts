import { endingOf, limitOf, type Ending, type Seat } from '../../domain/allocation/seats'
import { query, sql, type Db } from '../db/database'
import type { Crowd } from '../db/generated/client'
import { idleSince, releaseHolds } from './holds'
import type { MemberScope, Scope } from './scope'

export interface Seating extends Crowd {
  /** Seats that nobody has completed or is at. */
  free: number
  /** Those, and the seats of people who have not been given their share yet. */
  unshared: number
}

/** A study's links. An abandoned seat counts as free before anything has freed it. */
export async function seatingOf(tx: Db, studyId: number): Promise<Seating[]> {
  const links = await tx.crowd.findMany({ where: { studyId }, orderBy: { id: 'asc' } })
  if (links.length === 0) return []
  const counts = await query<{ id: number; taken: number; shared: number }>(
    tx,
    sql`SELECT "crowdId" AS id, count(*)::int AS taken, count(share)::int AS shared FROM "Member" WHERE "studyId" = ${studyId}
        AND (seat = 'completed' OR (seat = 'working' AND "activeAt" >= ${idleSince().toISOString()}::timestamptz)) GROUP BY 1`,
  )
  return links.map((link) => {
    const { taken = 0, shared = 0 } = counts.find(({ id }) => id === link.id) ?? {}
    return { ...link, free: Math.max(0, link.seats - taken), unshared: Math.max(0, link.seats - shared) }
  })
}

export const ownSeating = async ({ tx, study, member }: MemberScope): Promise<Seating> =>
  (await seatingOf(tx, study.id)).find(({ id }) => id === member.crowdId)!

/** Ends these participants' turn, and returns what they hold. */
export async function unseat(scope: Scope, members: number[], seat: Ending['reason']): Promise<void> {
  await scope.tx.member.updateMany({ where: { id: { in: members } }, data: { seat } })
  if (scope.member && members.includes(scope.member.id)) scope.member.seat = seat
  await releaseHolds(scope, sql`a."memberId" = ANY(${members}::int[])`)
}

export async function freeAbandonedSeats(scope: Scope): Promise<void> {
  const where = { studyId: scope.study.id, seat: 'working', activeAt: { lt: idleSince() } }
  const gone = (await scope.tx.member.findMany({ where, select: { id: true } })).map(({ id }) => id)
  if (gone.length > 0) await unseat(scope, gone, 'left')
}

/** Someone who comes back goes on, if a seat is free. Their share is worked out again. */
export async function retakeSeat(scope: MemberScope): Promise<void> {
  const { tx, member } = scope
  if (member.seat !== 'left') return
  await freeAbandonedSeats(scope)
  if ((await ownSeating(scope)).free === 0) return
  const data = { seat: 'working', share: null, activeAt: new Date() }
  await tx.member.update({ where: { id: member.id }, data })
  Object.assign(member, data)
}

export const isSeated = ({ seat }: { seat: string | null }): boolean => seat === null || seat === 'working'

/** What a participant is told once their turn is over. */
export async function endingFor({ tx, member }: MemberScope): Promise<Ending | undefined> {
  if (isSeated(member)) return undefined
  const link = await tx.crowd.findUniqueOrThrow({ where: { id: member.crowdId! } })
  return endingOf(member.seat as Exclude<Seat, 'working'>, link)
}

/** How many of these answers the caller has room to review. */
export const withinLimit = ({ study, member }: MemberScope, answers: number): number =>
  Math.max(0, Math.min(answers, limitOf(member, study.settings.review) - member.reviewed))
