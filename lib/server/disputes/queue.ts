import { randomUUID } from 'node:crypto'
import type { Input, Reply } from '../../contracts/routes'
import { routeOf, type Team } from '../../domain/allocation/routing'
import { unique } from '../../domain/collections'
import type { Person } from '../access/actor'
import { isClosed, writeStudy, type MemberScope } from '../access/scope'
import { FULL, LOW, releaseHolds, releaseIdleHolds } from '../allocation/holds'
import { putOff, recuse } from '../allocation/set-aside'
import {
  loadTwinSets,
  submittedReviews,
  type ResolutionBody,
  type Turn,
  type TwinSetRecord,
} from '../allocation/twin-sets'
import { countOf, query, sql } from '../db/database'
import { fixProtocol } from '../studies/protocol'
import { disputed, disputeOf, holdersOf, isNewToAnAdjudicator, isTurnOf, openDisputes, teamOf } from './open-disputes'
import { disputeView } from './view'

const PAGE = 100

export interface DisputeSurvey {
  /** Disputes that the member could take now, and does not hold. */
  available: TwinSetRecord[]
  /** Theirs to resolve, held ones included. Beyond the first page it is an estimate from that page. */
  left: number
  /** Theirs to settle by consensus, once the other reviewer has replied. */
  waiting: number
  /** Those of `left` on which they can still revise their own review. Told this, they could revise until it fell. */
  unrevealed: number
}

export async function surveyDisputes(scope: MemberScope, team: Team): Promise<DisputeSurvey> {
  const { tx, study, member } = scope
  const rules = study.settings.review
  const survey: DisputeSurvey = { available: [], left: 0, waiting: 0, unrevealed: 0 }
  const which = team.adjudicators.includes(member.id) ? sql`true` : sql`NOT ${isNewToAnAdjudicator(team)}`
  let seen = 0
  for await (const page of openDisputes(scope, PAGE, which)) {
    seen += page.length
    for (const set of page) {
      const dispute = disputeOf(set, rules)
      const isRevisable = submittedReviews(set).some((turn) => turn.memberId === member.id && !turn.locked)
      if (isTurnOf(member.id, set, team, rules)) {
        survey.left++
        if (isRevisable) survey.unrevealed++
        if (!holdersOf(set).includes(member.id)) survey.available.push(set)
      } else if (
        !isRevisable &&
        dispute.reviewers.includes(member.id) &&
        ['consensus', 'after_review'].includes(routeOf(dispute, team))
      )
        survey.waiting++
    }
    if (page.length === PAGE && survey.available.length >= FULL) {
      const scale = (await countOf(tx, sql`${disputed(scope)} AND ${which}`)) / seen
      return {
        ...survey,
        left: Math.round(survey.left * scale),
        waiting: Math.round(survey.waiting * scale),
        unrevealed: Math.round(survey.unrevealed * scale),
      }
    }
  }
  return survey
}

async function hold(scope: MemberScope, sets: TwinSetRecord[]): Promise<void> {
  const { tx, study, member } = scope
  for (const set of sets) {
    const key = { twinSetId: set.id, memberId: member.id, kind: 'dispute' }
    const held = { state: 'held', later: false, position: ++member.handed }
    await tx.assignment.upsert({
      where: { twinSetId_memberId_kind: key },
      create: { id: randomUUID(), studyId: study.id, ...key, ...held },
      update: held,
    })
    const isThirdPerson = !disputeOf(set, study.settings.review).reviewers.includes(member.id)
    if (isThirdPerson && holdersOf(set).length > 0)
      await releaseHolds(scope, sql`a."twinSetId" = ${set.id} AND a.kind = 'dispute' AND a."memberId" <> ${member.id}`)
  }
  const ids = sets.map((set) => set.id)
  await tx.assignment.updateMany({
    where: { twinSetId: { in: ids }, kind: 'review', state: 'submitted' },
    data: { locked: true },
  })
  await tx.twinSet.updateMany({ where: { id: { in: ids } }, data: { handedOut: true } })
  if (study.protocol === null) await fixProtocol(scope)
}

async function holdsOf(scope: MemberScope): Promise<{ set: TwinSetRecord; turn: Turn }[]> {
  const where = { memberId: scope.member.id, state: 'held', kind: 'dispute' }
  const held = await scope.tx.assignment.findMany({ where, orderBy: [{ later: 'asc' }, { position: 'asc' }] })
  const sets = held.length ? await loadTwinSets(scope, sql`t.id = ANY(${held.map((one) => one.twinSetId)}::int[])`) : []
  return held.map((turn) => ({
    set: sets.find((set) => set.id === turn.twinSetId)!,
    turn: { ...turn, submissions: [] },
  }))
}

async function latestReasons({ tx, member }: MemberScope): Promise<string[]> {
  const rows = await query<{ body: string }>(
    tx,
    sql`SELECT r.body FROM (SELECT "twinSetId" FROM "Assignment" WHERE "memberId" = ${member.id} AND state = 'submitted' AND kind = 'dispute'
          ORDER BY "submittedAt" DESC LIMIT 40) a JOIN "Resolution" r USING ("twinSetId") WHERE r.by = ARRAY[${member.id}::int] ORDER BY r.id DESC`,
  )
  return unique(rows.map(({ body }) => (JSON.parse(body) as ResolutionBody).reason))
}

export async function fillDisputes(scope: MemberScope): Promise<Reply<'disputes'>> {
  const { tx, study, member } = scope
  const done = await tx.assignment.count({ where: { memberId: member.id, state: 'submitted', kind: 'dispute' } })
  if (isClosed(scope))
    return { disputes: [], reasons: [], progress: { done, left: 0, waiting: 0, seconds_left: null, closed: true } }

  let team = await teamOf(scope)
  let survey = await surveyDisputes(scope, team)
  if (survey.available.length < LOW && (await releaseIdleHolds(scope)) > 0)
    survey = await surveyDisputes(scope, (team = await teamOf(scope)))

  let holds = await holdsOf(scope)
  // A hold lapses when the other side of a consensus gives up, or someone better placed joins.
  const lapsed = holds
    .filter(({ set }) => !isTurnOf(member.id, set, team, study.settings.review))
    .map(({ turn }) => turn.id)
  if (lapsed.length > 0) await releaseHolds(scope, sql`a.id = ANY(${lapsed}::uuid[])`)
  const ready = holds.filter(({ turn }) => !turn.later && !lapsed.includes(turn.id)).length
  // In a consensus both may hold a dispute, but each starts with those that the other does not.
  const taken =
    ready < LOW
      ? survey.available.toSorted((a, b) => holdersOf(a).length - holdersOf(b).length).slice(0, FULL - ready)
      : []
  if (taken.length > 0) await hold(scope, taken)
  // The reply counts all of their consensus disputes, which hands them all out in effect.
  if (survey.unrevealed > 0)
    await tx.assignment.updateMany({
      where: { memberId: member.id, kind: 'review', state: 'submitted', twinSet: { dispute: { not: null } } },
      data: { locked: true },
    })
  if (taken.length > 0 || lapsed.length > 0) holds = await holdsOf(scope)

  await tx.member.update({ where: { id: member.id }, data: { activeAt: new Date(), handed: member.handed } })
  const disputes = holds.slice(0, FULL).filter(({ turn }) => !turn.later || survey.available.length === taken.length)
  const progress = {
    done,
    left: Math.max(survey.left, holds.length),
    waiting: survey.waiting,
    seconds_left: null,
    closed: false,
  }
  return {
    disputes: disputes.map(({ set, turn }) => disputeView(scope, set, turn)),
    progress,
    reasons: await latestReasons(scope),
  }
}

export const takeDisputes = (actor: Person, { name }: Input<'disputes'>): Promise<Reply<'disputes'>> =>
  writeStudy(actor, name, 'resolve', fillDisputes)

export const resolveLater = (actor: Person, { id }: Input<'resolveLater'>): Promise<Reply<'disputes'>> =>
  writeStudy(actor, { assignment: id }, 'resolve', (scope) =>
    putOff(scope, id, 'dispute').then(() => fillDisputes(scope)),
  )

export const recuseDispute = (actor: Person, { id, reason }: Input<'recuseDispute'>): Promise<Reply<'disputes'>> =>
  writeStudy(actor, { assignment: id }, 'resolve', (scope) =>
    recuse(scope, id, 'dispute', reason).then(() => fillDisputes(scope)),
  )
