import { countOf, query, sql, type Sql } from '../db/database'
import { isPublished } from '../db/staging'
import { isBlindTo, MEMBER_M, whoIs, type Who } from './rounds'
import type { MemberScope, Scope, StudyRecord } from './scope'
import { settle } from './settle'
import { hasOneOf } from './tags'

/** A queue is filled up to `FULL` once it has fewer than `LOW`, so most submissions need no search. */
export const FULL = 6
export const LOW = 4

export const idleSince = (): Date => new Date(Date.now() - (Number(process.env.SECONDREAD_HOLD_MINUTES) || 30) * 60_000)

/** Returns the holds that match `which`, a condition on the assignment `a`, to the pool. Gives their number. */
export async function releaseHolds(scope: Scope, which: Sql): Promise<number> {
  const released = await query<{ twinSetId: number | null }>(
    scope.tx,
    sql`UPDATE "Assignment" a SET state = 'released' WHERE a."studyId" = ${scope.study.id} AND a.state = 'held' AND ${which} RETURNING a."twinSetId"`,
  )
  await settle(
    scope,
    released.flatMap((row) => row.twinSetId ?? []),
  )
  return released.length
}

export const releaseBarred = (scope: Scope): Promise<number> =>
  releaseHolds(
    scope,
    sql`EXISTS (SELECT FROM "TwinSet" t WHERE t.id = a."twinSetId" AND a."memberId" = ANY(t.unblinded))`,
  )

/** Called only when someone has run out of work in a wave: until then, an idle person's half-made drafts do no harm.
 * A review that an amendment reopened waits for its author, since anyone else would have to do all of it. */
export function releaseIdleHolds(scope: Scope): Promise<number> {
  return releaseHolds(
    scope,
    sql`(a.kind = 'dispute' OR a.version = 0) AND a."memberId" IN (SELECT id FROM "Member" WHERE "studyId" = ${scope.study.id} AND id <> ${scope.member?.id ?? 0} AND "activeAt" < ${idleSince().toISOString()}::timestamptz)`,
  )
}

/** Whether the twin set `t` is one that a member may review, given a place. */
export const isOpenTo = (study: StudyRecord, who: Who): Sql =>
  sql`t."studyId" = ${study.id} ${isPublished(study)} AND ${isBlindTo(who)}
    AND NOT EXISTS (SELECT FROM "Assignment" own WHERE own."twinSetId" = t.id AND own."memberId" = ${who.id} AND (own.kind = 'dispute' OR own.state <> 'released'))
    AND NOT EXISTS (SELECT FROM "Resolution" r JOIN "Member" author ON author.id = ANY(r.by) WHERE r."twinSetId" = t.id AND author."linkedToId" = ${who.id})`

export const isOpenToCaller = ({ study, member }: MemberScope): Sql =>
  sql`${isOpenTo(study, whoIs(member))} ${hasOneOf(member.tags)}`

/** The twin sets `t` that could be handed to the caller now, if they are reviewing. */
export const freeForCaller = (scope: MemberScope): Sql =>
  sql`FROM "TwinSet" t WHERE t.places > 0 AND ${isOpenToCaller(scope)}`

/**
 * The same, for going through them all. `wanted` reads them in about their stored order. `IS TRUE` has the caller's own
 * assignments hashed: in a join, the planner takes a new member's for one row, and compares each with every twin set.
 */
export const allFreeForCaller = ({ study, member }: MemberScope): Sql =>
  sql`FROM "TwinSet" t WHERE t."studyId" = ${study.id} AND t.wanted > 0 AND t.places + 0 > 0
    AND (${isOpenTo(study, whoIs(member))}) IS TRUE ${hasOneOf(member.tags)}`

/** The answers that the caller could review, were others to give them back. */
export const countHeldByOthers = (scope: MemberScope): Promise<number> =>
  countOf(
    scope.tx,
    sql`FROM "TwinSet" t WHERE t.id IN (SELECT "twinSetId" FROM "Assignment" WHERE "studyId" = ${scope.study.id} AND state = 'held' AND kind = 'review')
      AND t.places = 0 AND ${isOpenToCaller(scope)}`,
  )

/** Whether the member `m` holds an answer or could be handed one. */
export function hasAnswersLeft(study: StudyRecord): Sql {
  const isFree = sql`t.places > 0 AND ${isOpenTo(study, MEMBER_M)}`
  return sql`(m.stage = 'reviewing' AND coalesce(m.seat, 'working') = 'working' AND (
    EXISTS (SELECT FROM "Assignment" WHERE "memberId" = m.id AND state = 'held' AND kind <> 'dispute')
    OR m.reviewed < least(m.share, ${study.settings.review.max_per_person ?? 2 ** 30}::int) AND CASE WHEN m.tags = '{}'
      THEN (SELECT t.id FROM "TwinSet" t WHERE ${isFree} ORDER BY t.ring LIMIT 1) IS NOT NULL
      ELSE EXISTS (SELECT FROM "Question" q WHERE q."studyId" = ${study.id} AND q.tags && m.tags
        AND (SELECT t.id FROM "TwinSet" t WHERE t."questionId" = q.id AND ${isFree} LIMIT 1) IS NOT NULL) END))`
}

export const hasOwnAnswersLeft = async ({ tx, study, member }: MemberScope): Promise<boolean> =>
  (await countOf(tx, sql`FROM "Member" m WHERE m.id = ${member.id} AND ${hasAnswersLeft(study)}`)) > 0
