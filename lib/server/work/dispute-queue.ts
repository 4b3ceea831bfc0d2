import type { Input, Reply } from '../../contracts/routes'
import type { Team } from '../../domain/allocation/routing'
import type { Person } from '../access/actor'
import { writeStudy } from '../access/scope'
import { execute, often, sql } from '../db/database'
import { countResolved } from '../sight/members'
import { disputeOf, isDisputeFor } from '../sight/open-disputes'
import { finish, stageOf } from '../sight/stage'
import { isConsensusDue, surveyDisputes } from '../sight/survey-disputes'
import { teamOf } from '../sight/team'
import { FULL, LOW, releaseHolds, releaseIdleHolds } from '../store/holds'
import { loadItems, type Item } from '../store/items'
import { fixProtocol } from '../store/protocol'
import type { Turn } from '../store/read-items'
import { isClosed, type MemberScope } from '../store/scope'
import { latestReasons, tallies, tallyAfter, type Sent, type Tally } from './dispute-tally'
import { disputeView } from './dispute-view'
import { putOff, recuse } from './pass-on'

async function hold(scope: MemberScope, sets: Item[]): Promise<void> {
  const { tx, study, member } = scope
  for (const set of sets) {
    await execute(
      tx,
      often(sql`INSERT INTO "Assignment" (id, "studyId", "twinSetId", "memberId", kind, state, position)
      VALUES (gen_random_uuid(), ${study.id}, ${set.id}, ${member.id}, 'dispute', 'held', ${++member.handed})
      ON CONFLICT ("twinSetId", "memberId", kind) DO UPDATE SET state = 'held', later = false, locked = false, position = excluded.position`),
    )
    const { reviewers, holders } = disputeOf(set, study.settings.review)
    if (!reviewers.includes(member.id) && holders.length > 0)
      await releaseHolds(scope, sql`a."twinSetId" = ${set.id} AND a.kind = 'dispute' AND a."memberId" <> ${member.id}`)
  }
  const ids = sets.map((set) => set.id)
  await execute(
    tx,
    sql`WITH locked AS (UPDATE "Assignment" SET locked = true WHERE "twinSetId" = ANY(${ids}::int[]) AND kind = 'review' AND state = 'submitted'),
      copies AS (UPDATE "Assignment" SET locked = true, state = CASE state WHEN 'submitted' THEN state ELSE 'recused' END
        WHERE "memberId" = ${member.id} AND "practiceId" IN (SELECT id FROM "Practice" WHERE "twinSetId" = ANY(${ids}::int[])))
    UPDATE "TwinSet" SET "handedOut" = true WHERE id = ANY(${ids}::int[])`,
  )
  if (study.protocol === null) await fixProtocol(scope)
}

interface Hold {
  set: Item
  turn: Turn
}

async function holdsOf(scope: MemberScope): Promise<Hold[]> {
  const { id } = scope.member
  const held = sql`array(SELECT "twinSetId" FROM "Assignment" WHERE "memberId" = ${id} AND state = 'held' AND kind = 'dispute' ORDER BY later, position)`
  const sets = await loadItems(scope, sql`t.id = ANY(${held}) ORDER BY array_position(${held}, t.id)`, often)
  return sets.map((set) => ({ set, turn: set.turns.find((one) => one.memberId === id && one.kind === 'dispute')! }))
}

/** A hold lapses when the other side of a consensus gives up, or someone better placed joins. */
function hasLapsed({ study, member }: MemberScope, { set }: Hold, team: Team): boolean {
  const rules = study.settings.review
  const isWithheld = member.stage === 'reviewing' && disputeOf(set, rules).reviewers.includes(member.id)
  return isWithheld || !isDisputeFor(member.id, set, team, rules)
}

const countReady = (holds: Hold[]): number => holds.filter(({ turn }) => !turn.later).length

interface Desk {
  holds: Hold[]
  tally: Tally
  isExhausted: boolean
}

async function topUp(scope: MemberScope, mayFinish: boolean, reasons?: string[]): Promise<Desk> {
  const { study, member } = scope
  let team = await teamOf(scope)
  let survey = await surveyDisputes(scope, team)
  if (survey.available.length < LOW && (await releaseIdleHolds(scope)) > 0)
    survey = await surveyDisputes(scope, (team = await teamOf(scope)))
  // Hearing that there is no dispute would tell them as much as being handed one.
  if (mayFinish && member.stage === 'reviewing' && (await isConsensusDue(scope, team))) {
    await finish(scope, 'dispute')
    survey = await surveyDisputes(scope, team)
  }

  const had = await holdsOf(scope)
  const lapsed = had.filter((one) => hasLapsed(scope, one, team))
  if (lapsed.length > 0) await releaseHolds(scope, sql`a.id = ANY(${lapsed.map(({ turn }) => turn.id)}::uuid[])`)
  const ready = countReady(had) - countReady(lapsed)
  // In a consensus both may hold a dispute, but each starts with those that the other does not.
  const holders = (set: Item): number => disputeOf(set, study.settings.review).holders.length
  const taken = ready < LOW ? survey.available.toSorted((a, b) => holders(a) - holders(b)).slice(0, FULL - ready) : []
  if (taken.length > 0) await hold(scope, taken)
  const { left, waiting } = survey
  return {
    holds: taken.length + lapsed.length > 0 ? await holdsOf(scope) : had,
    tally: { team, left, waiting, done: await countResolved(scope), reasons: reasons ?? (await latestReasons(scope)) },
    isExhausted: survey.available.length === taken.length,
  }
}

async function deskOf(scope: MemberScope, mayFinish: boolean, sent?: Sent): Promise<Desk> {
  const tally = sent && tallyAfter(scope, sent)
  const holds = tally ? await holdsOf(scope) : []
  const isEnough = tally && countReady(holds) >= LOW && !holds.some((one) => hasLapsed(scope, one, tally.team))
  return isEnough ? { holds, tally, isExhausted: false } : topUp(scope, mayFinish, tally?.reasons)
}

/** A script goes on to the disputes on its own answers, which finishes it. A page asks first. */
export async function fillDisputes(
  scope: MemberScope,
  { mayFinish = scope.via === 'token', sent }: { mayFinish?: boolean; sent?: Sent } = {},
): Promise<Reply<'disputes'>> {
  const { tx, member } = scope
  const closed = isClosed(scope)
  const progressOf = (done: number, left: number, waiting: number): Reply<'disputes'>['progress'] => ({
    ...{ done, left, waiting, closed, seconds_left: null },
    ...{ stage: stageOf(member), has_reviewed: member.reviewed > 0 },
  })
  if (closed) return { disputes: [], reasons: [], progress: progressOf(await countResolved(scope), 0, 0) }

  const { holds, tally, isExhausted } = await deskOf(scope, mayFinish, sent)
  member.activeAt = new Date()
  await execute(
    tx,
    often(
      sql`UPDATE "Member" SET "activeAt" = ${member.activeAt.toISOString()}::timestamptz, handed = ${member.handed} WHERE id = ${member.id}`,
    ),
  )
  tallies.set(scope, tally)
  const shown = holds.slice(0, FULL).filter(({ turn }) => isExhausted || !turn.later)
  return {
    disputes: shown.map(({ set, turn }) => disputeView(scope, set, turn)),
    progress: progressOf(tally.done, Math.max(tally.left, holds.length), tally.waiting),
    reasons: tally.reasons,
  }
}

export const takeDisputes = (actor: Person, { name, stay }: Input<'disputes'>): Promise<Reply<'disputes'>> =>
  writeStudy(actor, name, 'resolve', (scope) => fillDisputes(scope, { mayFinish: !stay }))

export const resolveLater = (actor: Person, { id }: Input<'resolveLater'>): Promise<Reply<'disputes'>> =>
  writeStudy(actor, { assignment: id }, 'resolve', (scope) =>
    putOff(scope, id, 'dispute').then(() => fillDisputes(scope)),
  )

export const recuseDispute = (actor: Person, { id, reason }: Input<'recuseDispute'>): Promise<Reply<'disputes'>> =>
  writeStudy(actor, { assignment: id }, 'resolve', (scope) =>
    recuse(scope, id, 'dispute', reason).then(() => fillDisputes(scope)),
  )
