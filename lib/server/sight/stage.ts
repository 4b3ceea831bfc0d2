// Nobody can change a label after seeing something that depends on it, or on whose answer it is. Whatever shows
// outcomes, the state of disputes or systems asks `sightOf` first, and only `finish` and `unblind` widen it.
import type { EventData } from '../../domain/events'
import { Problem } from '../../domain/problem'
import { shareOf } from '../../domain/sample'
import { FULL_SIGHT, sightAt, type Sight, type Stage } from '../../domain/stages'
import { waitIfFollowing } from '../access/enter-study'
import { countOf, execute, query, sql, type Sql } from '../db/database'
import { isPublished } from '../db/staging'
import { recordEvent } from '../store/events'
import { hasOwnAnswersLeft, releaseHolds, releaseIdleHolds } from '../store/holds'
import { isBlindTo, isLabelled, whoIs } from '../store/rounds'
import type { MemberScope, Scope } from '../store/scope'

export const stageOf = (member: MemberScope['member']): Stage => member.stage as Stage

async function newestItem({ tx, study }: Scope): Promise<number> {
  const [row] = await query<{ id: number }>(
    tx,
    sql`SELECT id FROM "TwinSet" t WHERE "studyId" = ${study.id} ${isPublished(study)} ORDER BY id DESC LIMIT 1`,
  )
  return row?.id ?? 0
}

/** A review that an amendment reopened, or that came in a file under a name that is linked to them, is one too. */
const hasReviewed = async ({ tx, member }: MemberScope): Promise<boolean> =>
  member.reviewed + member.mixed > 0 ||
  !!(await tx.assignment.findFirst({
    where: { memberId: member.id, kind: 'review', version: { gt: 0 } },
    select: { id: true },
  }))

/** Whether the system, status and human labels of the twin set `t` are the caller's to see. */
export const isSeenBy = ({ member }: Scope): Sql =>
  member ? sql`(t.id <= ${member.unblindedThrough}::int AND NOT (${isBlindTo(whoIs(member))}))` : sql`true`

export const sees = async (scope: Scope, item: number): Promise<boolean> =>
  (await countOf(scope.tx, sql`FROM "TwinSet" t WHERE t.id = ${item} AND ${isSeenBy(scope)}`)) > 0

/** The twin sets that were outside the sample when the caller was unblinded, and are in it now or have human labels. */
export async function unseenSince(scope: MemberScope): Promise<{ id: number; isSampled: boolean }[]> {
  const { tx, study, member } = scope
  if (member.unblindedBelow === 1) return []
  const isSampled = sql`t.draw < ${shareOf(study.settings.review)}::float8`
  return query(
    tx,
    sql`SELECT t.id, ${isSampled} AS "isSampled" FROM "TwinSet" t WHERE "studyId" = ${study.id} AND t.draw >= ${member.unblindedBelow}::float8
      AND NOT ${isSeenBy(scope)} AND (${isSampled} OR ${isLabelled(study)})`,
  )
}

const isBlindToAny = async (scope: MemberScope): Promise<boolean> =>
  (await newestItem(scope)) > scope.member.unblindedThrough || (await unseenSince(scope)).length > 0

export async function sightOf(scope: Scope): Promise<Sight> {
  const { member } = scope
  if (!member) return FULL_SIGHT
  const person = {
    stage: stageOf(member),
    through: member.unblindedThrough,
    // A participant never finishes, and is shown no more before their first review than after it.
    hasReviewed: member.seat !== null || (await hasReviewed({ ...scope, member })),
  }
  return sightAt(person, await isBlindToAny({ ...scope, member }))
}

async function moveTo(
  scope: MemberScope,
  data: { stage: Stage; unblindedThrough?: number; unblindedBelow?: number },
): Promise<void> {
  const { tx, member } = scope
  Object.assign(
    member,
    await tx.member.update({
      where: { id: member.id },
      data: { ...data, free: 0 },
      select: { stage: true, unblindedThrough: true, unblindedBelow: true, free: true },
    }),
  )
  await tx.assignment.updateMany({
    where: { memberId: member.id, kind: { not: 'dispute' }, version: { gt: 0 }, locked: false },
    data: { locked: true },
  })
  await releaseHolds(
    scope,
    sql`a."memberId" = ${member.id} ${data.stage === 'finished' ? sql`AND a.kind <> 'dispute'` : sql``}`,
  )
}

/** Their reviews are final, and they are handed no more in this round. */
export async function finish(scope: Scope, by_way_of: EventData['finished']['by_way_of']): Promise<void> {
  const { member } = scope
  if (member?.stage !== 'reviewing') return
  waitIfFollowing(scope)

  await moveTo({ ...scope, member }, { stage: 'finished' })
  await recordEvent(scope, { type: 'finished', by_way_of })
}

/** For a request that asks for something else, and so must not give answers up unasked. */
export async function finishIfDone(scope: MemberScope, by_way_of: EventData['finished']['by_way_of']): Promise<void> {
  if (scope.member.stage === 'reviewing') await releaseIdleHolds(scope)
  if (!scope.study.closed && (await hasOwnAnswersLeft(scope)))
    throw new Problem('too_late', 'You have answers left to review. Review them first, or finish without them.')
  await finish(scope, by_way_of)
}

/**
 * It covers the answers that are up for review now, and any outside the sample that have human labels. The command line is
 * not blind to begin with.
 */
export async function unblind(scope: Scope, by_way_of: EventData['unblinded']['by_way_of']): Promise<void> {
  const { tx, study, member } = scope
  if (!member || (member.stage === 'unblinded' && !(await isBlindToAny({ ...scope, member })))) return
  const [through, below] = [Math.max(await newestItem(scope), member.unblindedThrough), shareOf(study.settings.review)]
  const countSeen = (): Promise<number> =>
    countOf(
      tx,
      sql`FROM "Answer" a JOIN "TwinSet" t ON t.id = a."twinSetId" WHERE t."studyId" = ${study.id} AND ${isSeenBy(scope)}`,
    )
  const before = await countSeen()
  if (below < 1)
    await execute(
      tx,
      sql`UPDATE "TwinSet" t SET unblinded = unblinded || ${member.id}::int WHERE "studyId" = ${study.id} AND t.draw >= ${below}::float8
        AND NOT ${member.id}::int = ANY(unblinded) AND (${isSeenBy(scope)} OR ${isLabelled(study)})`,
    )
  await moveTo({ ...scope, member }, { stage: 'unblinded', unblindedThrough: through, unblindedBelow: below })
  await recordEvent(scope, { type: 'unblinded', answers: (await countSeen()) - before, by_way_of })
}

/** For someone who was shown these answers' labels in practice. It moves them to no stage. */
export async function bar(scope: MemberScope, items: number[]): Promise<void> {
  const { tx, member } = scope
  const where = { id: { in: items }, NOT: { unblinded: { has: member.id } } }
  const { count } = await tx.twinSet.updateMany({ where, data: { unblinded: { push: member.id } } })
  if (count === 0) return
  await releaseHolds(scope, sql`a."memberId" = ${member.id} AND a."twinSetId" = ANY(${items}::int[])`)
  await tx.member.update({ where: { id: member.id }, data: { freeCountedAt: null } })
  await recordEvent(scope, { type: 'unblinded', answers: count, by_way_of: 'practice' })
}

/**
 * For a script that asks for results. Once nothing is left to review or resolve it has nothing to lose by being unblinded.
 * It is finished before that is looked into, since the answer says whether a dispute is open.
 */
export async function unblindIfDone(scope: Scope): Promise<void> {
  const has = async (which: object): Promise<boolean> =>
    !!(await scope.tx.twinSet.findFirst({ where: { studyId: scope.study.id, ...which }, select: { id: true } }))
  const { isBlind, seesDisputes } = await sightOf(scope)
  if (!isBlind || (await has({ wanted: { gt: 0 } }))) return
  if (!seesDisputes) await finish(scope, 'report')
  if (!(await has({ dispute: { not: null } }))) await unblind(scope, 'report')
}
