import type { Input, Reply } from '../../contracts/routes'
import { unique } from '../../domain/collections'
import type { Person } from '../access/actor'
import { writeStudy } from '../access/scope'
import { execute, often, query, sql } from '../db/database'
import type { Assignment } from '../db/generated/client'
import { resolvedCounts } from '../sight/members'
import { disputeOf, isDisputeFor } from '../sight/open-disputes'
import { finish, stageOf } from '../sight/stage'
import { isConsensusDue, surveyDisputes } from '../sight/survey-disputes'
import { teamOf } from '../sight/team'
import { FULL, LOW, releaseHolds, releaseIdleHolds } from '../store/holds'
import { itemsWithIds, type Item } from '../store/items'
import { fixProtocol } from '../store/protocol'
import type { ResolutionBody, Turn } from '../store/read-items'
import { isClosed, type MemberScope } from '../store/scope'
import { disputeView } from './dispute-view'
import { putOff, recuse } from './pass-on'

async function hold(scope: MemberScope, sets: Item[]): Promise<void> {
  const { tx, study, member } = scope
  for (const set of sets) {
    await execute(
      tx,
      often(sql`INSERT INTO "Assignment" (id, "studyId", "twinSetId", "memberId", kind, state, position)
      VALUES (gen_random_uuid(), ${study.id}, ${set.id}, ${member.id}, 'dispute', 'held', ${++member.handed})
      ON CONFLICT ("twinSetId", "memberId", kind) DO UPDATE SET state = 'held', later = false, position = excluded.position`),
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

async function holdsOf(scope: MemberScope): Promise<{ set: Item; turn: Turn }[]> {
  const held = await query<Assignment>(
    scope.tx,
    often(
      sql`SELECT * FROM "Assignment" WHERE "memberId" = ${scope.member.id} AND state = 'held' AND kind = 'dispute' ORDER BY later, position`,
    ),
  )
  const sets = held.length
    ? await itemsWithIds(
        scope,
        held.map((one) => one.twinSetId!),
      )
    : []
  return held.map((turn) => ({
    set: sets.find((set) => set.id === turn.twinSetId)!,
    turn: { ...turn, submissions: [] },
  }))
}

async function latestReasons({ tx, member }: MemberScope): Promise<string[]> {
  const rows = await query<{ body: string }>(
    tx,
    often(sql`SELECT r.body FROM (SELECT "twinSetId" FROM "Assignment" WHERE "memberId" = ${member.id} AND state = 'submitted' AND kind = 'dispute'
      ORDER BY "submittedAt" DESC LIMIT 40) a JOIN "Resolution" r USING ("twinSetId") WHERE r.by = ARRAY[${member.id}::int] ORDER BY r.id DESC`),
  )
  return unique(rows.map(({ body }) => (JSON.parse(body) as ResolutionBody).reason))
}

/** A script goes on to the disputes on its own answers, which finishes it. A page asks first. */
export async function fillDisputes(scope: MemberScope, mayFinish = scope.via === 'token'): Promise<Reply<'disputes'>> {
  const { tx, study, member } = scope
  const done = (await resolvedCounts(scope, [member.id])).get(member.id) ?? 0
  if (isClosed(scope))
    return {
      disputes: [],
      reasons: [],
      progress: {
        done,
        left: 0,
        waiting: 0,
        seconds_left: null,
        closed: true,
        stage: stageOf(member),
        has_reviewed: member.reviewed > 0,
      },
    }

  let team = await teamOf(scope)
  let survey = await surveyDisputes(scope, team)
  if (survey.available.length < LOW && (await releaseIdleHolds(scope)) > 0)
    survey = await surveyDisputes(scope, (team = await teamOf(scope)))
  // Hearing that there is no dispute would tell them as much as being handed one.
  if (mayFinish && member.stage === 'reviewing' && (await isConsensusDue(scope, team))) {
    await finish(scope, 'dispute')
    survey = await surveyDisputes(scope, team)
  }

  let holds = await holdsOf(scope)
  // A hold lapses when the other side of a consensus gives up, or someone better placed joins.
  const rules = study.settings.review
  const isWithheld = (set: Item): boolean =>
    member.stage === 'reviewing' && disputeOf(set, rules).reviewers.includes(member.id)
  const lapsed = holds
    .filter(({ set }) => !isDisputeFor(member.id, set, team, rules) || isWithheld(set))
    .map(({ turn }) => turn.id)
  if (lapsed.length > 0) await releaseHolds(scope, sql`a.id = ANY(${lapsed}::uuid[])`)
  const ready = holds.filter(({ turn }) => !turn.later && !lapsed.includes(turn.id)).length
  // In a consensus both may hold a dispute, but each starts with those that the other does not.
  const holders = (set: Item): number => disputeOf(set, rules).holders.length
  const taken = ready < LOW ? survey.available.toSorted((a, b) => holders(a) - holders(b)).slice(0, FULL - ready) : []
  if (taken.length > 0) await hold(scope, taken)

  if (taken.length > 0 || lapsed.length > 0) holds = await holdsOf(scope)

  await execute(
    tx,
    often(sql`UPDATE "Member" SET "activeAt" = now(), handed = ${member.handed} WHERE id = ${member.id}`),
  )
  const disputes = holds.slice(0, FULL).filter(({ turn }) => !turn.later || survey.available.length === taken.length)
  const progress = {
    done,
    left: Math.max(survey.left, holds.length),
    waiting: survey.waiting,
    seconds_left: null,
    closed: false,
    stage: stageOf(member),
    has_reviewed: member.reviewed > 0,
  }
  return {
    disputes: disputes.map(({ set, turn }) => disputeView(scope, set, turn)),
    progress,
    reasons: await latestReasons(scope),
  }
}

export const takeDisputes = (actor: Person, { name, stay }: Input<'disputes'>): Promise<Reply<'disputes'>> =>
  writeStudy(actor, name, 'resolve', (scope) => fillDisputes(scope, !stay))

export const resolveLater = (actor: Person, { id }: Input<'resolveLater'>): Promise<Reply<'disputes'>> =>
  writeStudy(actor, { assignment: id }, 'resolve', (scope) =>
    putOff(scope, id, 'dispute').then(() => fillDisputes(scope)),
  )

export const recuseDispute = (actor: Person, { id, reason }: Input<'recuseDispute'>): Promise<Reply<'disputes'>> =>
  writeStudy(actor, { assignment: id }, 'resolve', (scope) =>
    recuse(scope, id, 'dispute', reason).then(() => fillDisputes(scope)),
  )
