import type { DoubtfulWord, FlagView, MemberView } from '../../contracts/pages'
import { routeOf, type Route } from '../../domain/allocation/routing'
import { ratio, sum } from '../../domain/numbers'
import { can, isReviewing } from '../../domain/permissions'
import type { Question } from '../../domain/study'
import { nextSteps, type OwnWork, type Step } from '../../present/next-steps'
import type { Person } from '../access/actor'
import { readStudy, writeStudy } from '../access/scope'
import { countOf, query, sql, type Sql } from '../db/database'
import { disputed, disputeOf, isNewToAnAdjudicator, openDisputes, teamOf } from '../sight/open-disputes'
import { surveyDisputes } from '../sight/survey-disputes'
import { withheldSets } from '../sight/withheld'
import { refreshFree, secondsFor } from '../store/answers-left'
import { rareEvents } from '../store/events'
import { releaseIdleHolds } from '../store/holds'
import { hasLoneSystem } from '../store/lone-system'
import { membersOf } from '../store/members'
import { outlineOf } from '../store/outline'
import { isClosed, type MemberScope } from '../store/scope'
import { doubtfulWords } from './doubtful-words'

export interface StudyProgress {
  answers: number
  withoutFacts: number
  reviewsDone: number
  reviewsWanted: number
  stranded: number
  hasGivenUp: boolean
  disputes: Record<Route, number>
  resolved: number
  /** The reviewing left to do, over all reviewers, at their pace so far. */
  secondsLeft: number | null
  isLoneSystem: boolean
  invitations: number
  members: MemberView[]
  flags: FlagView[]
  doubtful: DoubtfulWord[]
}

export interface Overview {
  steps: Step[]
  own: OwnWork & { resolved: number; secondsLeft: number | null }
  /** For owners. */
  progress: StudyProgress | null
}

async function ownWork(scope: MemberScope): Promise<Overview['own']> {
  const { tx, member } = scope
  const mayReview = can(member.roles, 'review')
  const mine = (kind: string, state: string): Promise<number> =>
    tx.assignment.count({ where: { memberId: member.id, kind, state } })
  async function left(): Promise<number> {
    if (!mayReview) return 0
    await refreshFree(scope)
    return member.free + (await mine('review', 'held'))
  }
  if (isReviewing(member) ? (await left()) === 0 : member.roles.includes('adjudicator')) await releaseIdleHolds(scope)
  const reviewsLeft = await left()
  await tx.member.update({ where: { id: member.id }, data: { free: member.free, freeCountedAt: member.freeCountedAt } })
  const survey = await surveyDisputes(scope, await teamOf(scope))
  return {
    mayReview,
    isReviewing: isReviewing(member),
    reviewsLeft,
    disputesLeft: survey.left - (can(member.roles, 'manage') ? 0 : survey.unrevealed),
    disputesWaiting: survey.waiting,
    reviewed: member.reviewed,
    resolved: await mine('dispute', 'submitted'),
    secondsLeft: secondsFor(member, reviewsLeft),
  }
}

const isNotAmong = (id: Sql, ids: number[]): Sql =>
  sql`NOT EXISTS (SELECT FROM unnest(${ids}::int[]) other WHERE other = ${id})`

async function progressOf(scope: MemberScope): Promise<StudyProgress> {
  const { tx, study } = scope
  const team = await teamOf(scope)
  const reviewers = sql`${team.reviewers}::int[]`
  const isTouched = sql`t.unblinded <> '{}' OR EXISTS (SELECT FROM "Assignment" WHERE "twinSetId" = t.id AND "memberId" = ANY(${reviewers}))`
  const spent = sql`CASE WHEN NOT (${isTouched}) THEN 0 ELSE (SELECT count(*) FROM (
      SELECT "memberId" FROM "Assignment" WHERE "twinSetId" = t.id AND (kind = 'dispute' OR state NOT IN ('held', 'released'))
      UNION SELECT unnest(t.unblinded)) people WHERE "memberId" = ANY(${reviewers})) END`
  const [totals] = await query<{ wanted: number; stranded: number }>(
    tx,
    sql`SELECT coalesce(sum(wanted), 0)::int AS wanted, (count(*) FILTER (WHERE wanted > cardinality(${reviewers}) - ${spent}))::int AS stranded
        FROM "TwinSet" t WHERE "studyId" = ${study.id} AND wanted > 0`,
  )
  const shown = isNotAmong(sql`t.id`, [...(await withheldSets(scope))])
  const adjudicator = await countOf(tx, sql`${disputed(scope)} AND ${shown} AND ${isNewToAnAdjudicator(team)}`)
  const disputes = { adjudicator, reviewer: 0, consensus: 0, after_review: 0, third_person: 0 }
  for await (const page of openDisputes(scope, 2000, sql`${shown} AND NOT ${isNewToAnAdjudicator(team)}`))
    for (const set of page) disputes[routeOf(disputeOf(set, study.settings.review), team)]++

  const people = await tx.member.findMany({ where: { studyId: study.id } })
  const pace = ratio(sum(people.map(({ activeMs }) => activeMs)) / 1000, sum(people.map(({ timed }) => timed)))
  const flags = await tx.flag.findMany({
    where: { question: { studyId: study.id }, closed: false },
    include: { question: true, member: { include: { user: true } } },
    orderBy: { id: 'asc' },
  })
  const outline = await outlineOf(scope)
  const live = isNotAmong(sql`"twinSetId"`, outline.retiredSets)
  return {
    answers: outline.answers,
    reviewsDone: await countOf(
      tx,
      sql`FROM "Assignment" WHERE "studyId" = ${study.id} AND kind = 'review' AND state = 'submitted' AND ${live}`,
    ),
    withoutFacts: study.protocol || !totals!.wanted ? 0 : outline.withoutFacts,
    reviewsWanted: totals!.wanted,
    stranded: totals!.stranded,
    hasGivenUp: (await rareEvents(scope, 'recused')).length + (await rareEvents(scope, 'unblinded')).length > 0,
    disputes,
    resolved: await countOf(
      tx,
      sql`FROM "TwinSet" t WHERE t."studyId" = ${study.id} AND t.dispute IS NULL AND t.id IN (SELECT "twinSetId" FROM "Resolution" WHERE stage = 'final' AND ${live})`,
    ),
    secondsLeft: pace === null ? null : pace * totals!.wanted,
    isLoneSystem: (await rareEvents(scope, 'lone_system')).length > 0 && (await hasLoneSystem(scope)),
    invitations: await tx.link.count({
      where: { studyId: study.id, kind: 'invitation', expiresAt: { gt: new Date() } },
    }),
    members: (await membersOf(scope)).filter(({ roles, reviewed }) => roles.length > 0 || reviewed > 0),
    flags: flags.map(({ id, reason, question, member }) => ({
      id,
      reason,
      question: (JSON.parse(question.row) as Question).question,
      who: member.user!.name,
    })),
    doubtful: await doubtfulWords(scope),
  }
}

export async function readOverview(actor: Person, name: string): Promise<Overview> {
  const { own, closed, isOwner } = await writeStudy(actor, name, 'visit', async (scope) => ({
    own: await ownWork(scope),
    closed: isClosed(scope),
    isOwner: can(scope.member.roles, 'manage'),
  }))
  const progress = isOwner ? await readStudy(actor, name, 'manage', progressOf) : null
  const state = progress
    ? { ...progress, doubtfulWords: progress.doubtful.length, flags: progress.flags.length }
    : undefined
  return { steps: nextSteps(own, closed, state), own, progress }
}
