import { secondsToReview, type Drawn } from '../../domain/budget'
import { hasPairs } from '../../domain/checks'
import { ensure, groupBy } from '../../domain/collections'
import { mean, ratio } from '../../domain/numbers'
import { drawOf } from '../../domain/sample'
import { clusterOf } from '../../domain/study'
import { query, sql } from '../db/database'
import { rareEvents } from './events'
import { loadItems } from './items'
import { included } from './load-question'
import { seedOf } from './order'
import { IS_LIVE } from './read-items'
import type { Scope } from './scope'
import { keptByShape } from './shape'

/** How many twin sets of each question people would review, were there no sample. */
async function itemsByQuestion(scope: Scope): Promise<Map<number, number>> {
  const inStudy = sql`t."studyId" = ${scope.study.id} AND ${IS_LIVE}`
  // With pairs it depends on each one's checks, and without them only on whether it failed.
  if (hasPairs(scope.study.settings.rubric)) {
    const asked = (await loadItems(scope, inStudy)).filter(({ needsReview }) => needsReview)
    return new Map(
      Array.from(
        groupBy(asked, ({ questionId }) => questionId),
        ([id, { length }]) => [id, length],
      ),
    )
  }
  const rows = await query<{ id: number; items: number }>(
    scope.tx,
    sql`SELECT "questionId" AS id, count(*)::int AS items FROM "TwinSet" t WHERE ${inStudy} AND NOT starts_with(reading, '{"shown":""') GROUP BY 1`,
  )
  return new Map(rows.map(({ id, items }) => [id, items]))
}

interface Survey {
  questions: { id: number; draw: number; items: number }[]
  /** For a review, by the length of some answers. */
  seconds: number
}

const surveyOf = keptByShape('survey', async (scope): Promise<Survey> => {
  const { tx, study } = scope
  const [seed, items] = [seedOf(study), await itemsByQuestion(scope)]
  const rows = await tx.question.findMany({ ...included(scope), select: { id: true, row: true } })
  const some = await loadItems(
    scope,
    sql`t.id = ANY(array(SELECT id FROM "TwinSet" WHERE "studyId" = ${study.id} ORDER BY key LIMIT 200))`,
  )
  const times = some.flatMap(({ reading, checks, needsReview }) =>
    needsReview ? secondsToReview(reading, checks) : [],
  )
  return {
    questions: rows.map(({ id, row }) => ({
      id,
      items: items.get(id) ?? 0,
      draw: drawOf(seed, clusterOf(JSON.parse(row))),
    })),
    // Added in the rows' order, its last digits would depend on that order.
    seconds: mean(times.sort((a, b) => a - b)) ?? 60,
  }
})

/** The study's clusters, in order of draw. */
export async function drawnClusters(scope: Scope): Promise<Drawn[]> {
  const { tx, study } = scope
  const open = await query<{ id: number }>(
    tx,
    sql`SELECT DISTINCT "questionId" AS id FROM "TwinSet" WHERE "studyId" = ${study.id} AND wanted > 0`,
  )
  const [unfinished, clusters] = [new Set(open.map(({ id }) => id)), new Map<number, Drawn>()]
  for (const { id, draw, items } of (await surveyOf(scope)).questions) {
    const cluster = ensure(clusters, draw, () => ({ draw, questions: 0, reviews: 0, isFinished: true }))
    cluster.questions++
    cluster.reviews += items * study.settings.review.reviewers
    cluster.isFinished &&= !unfinished.has(id)
  }
  return [...clusters.values()].sort((a, b) => a.draw - b.draw)
}

/** The team's mean seconds for a review, and how many that is over. */
export async function measuredPace({ tx, study }: Scope): Promise<[seconds: number | null, reviews: number]> {
  const { _sum } = await tx.member.aggregate({ where: { studyId: study.id }, _sum: { activeMs: true, timed: true } })
  return [ratio((_sum.activeMs ?? 0) / 1000, _sum.timed ?? 0), _sum.timed ?? 0]
}

const FEWEST_TIMED = 10

/** The seconds that a review takes: at the team's pace, or until there is one, by the length of some answers. */
export async function paceOf(scope: Scope): Promise<{ seconds: number; isMeasured: boolean }> {
  const [measured, timed] = await measuredPace(scope)
  const isMeasured = !!measured && timed >= FEWEST_TIMED
  return { seconds: isMeasured ? measured : (await surveyOf(scope)).seconds, isMeasured }
}

/** When human labels left the app, oldest first. */
export async function labelExports(scope: Scope): Promise<Date[]> {
  const events = [...(await rareEvents(scope, 'exported')), ...(await rareEvents(scope, 'release_downloaded'))]
  return events
    .filter(({ human_labels }) => human_labels !== false)
    .sort((a, b) => a.id - b.id)
    .map(({ createdAt }) => createdAt)
}

/** Whether anyone has been able to see results by human labels. */
export const hasBeenLookedAt = async (scope: Scope): Promise<boolean> =>
  (await rareEvents(scope, 'unblinded')).some(({ by_way_of }) => by_way_of !== 'practice') ||
  (await labelExports(scope)).length > 0
