import { secondsToReview, type Drawn } from '../../domain/budget'
import { ensure } from '../../domain/collections'
import { mean, ratio } from '../../domain/numbers'
import { drawOf } from '../../domain/sample'
import { clusterOf, isFailed } from '../../domain/study'
import { query, sql } from '../db/database'
import { rareEvents } from './events'
import { loadItems } from './items'
import { seedOf } from './order'
import { outlineOf } from './outline'
import type { Scope } from './scope'

/** By question, what the outline leaves as it is: its cluster's draw, and how many of its twin sets people would review. */
const counted = new WeakMap<object, { draw: number; id: number; items: number }[]>()

async function questionsOf(scope: Scope): Promise<{ draw: number; id: number; items: number }[]> {
  const { tx, study } = scope
  const outline = await outlineOf(scope)
  if (counted.has(outline)) return counted.get(outline)!
  const rows = await query<{ id: number; row: string; items: number }>(
    tx,
    sql`SELECT q.id, q.row, (SELECT count(*)::int FROM "TwinSet" t WHERE t."questionId" = q.id AND NOT starts_with(t.reading, '{"shown":""')
        AND EXISTS (SELECT FROM "Answer" WHERE "twinSetId" = t.id)) AS items FROM "Question" q WHERE "studyId" = ${study.id} AND NOT excluded`,
  )
  const seed = seedOf(study)
  const questions = rows.map(({ id, row, items }) => ({ id, items, draw: drawOf(seed, clusterOf(JSON.parse(row))) }))
  return counted.set(outline, questions).get(outline)!
}

/** The study's clusters, in order of draw. */
export async function drawnClusters(scope: Scope): Promise<Drawn[]> {
  const { tx, study } = scope
  const open = await query<{ id: number }>(
    tx,
    sql`SELECT DISTINCT "questionId" AS id FROM "TwinSet" WHERE "studyId" = ${study.id} AND wanted > 0`,
  )
  const [unfinished, clusters] = [new Set(open.map(({ id }) => id)), new Map<number, Drawn>()]
  for (const { id, draw, items } of await questionsOf(scope)) {
    const cluster = ensure(clusters, draw, () => ({ draw, questions: 0, reviews: 0, isFinished: true }))
    cluster.questions++
    cluster.reviews += items * study.settings.review.reviewers
    cluster.isFinished &&= !unfinished.has(id)
  }
  return [...clusters.values()].sort((a, b) => a.draw - b.draw)
}

const FEWEST_TIMED = 10

/** The seconds that a review takes: at the team's pace, or until there is one, by the length of some answers. */
export async function paceOf(scope: Scope): Promise<{ seconds: number; isMeasured: boolean }> {
  const { tx, study } = scope
  const { _sum } = await tx.member.aggregate({ where: { studyId: study.id }, _sum: { activeMs: true, timed: true } })
  const measured = ratio((_sum.activeMs ?? 0) / 1000, _sum.timed ?? 0)
  if (measured && _sum.timed! >= FEWEST_TIMED) return { seconds: measured, isMeasured: true }
  const some = await loadItems(
    scope,
    sql`t.id = ANY(array(SELECT id FROM "TwinSet" WHERE "studyId" = ${study.id} ORDER BY key LIMIT 100))`,
  )
  const times = some.flatMap(({ reading, checks }) => (isFailed(reading) ? [] : secondsToReview(reading, checks)))
  return { seconds: mean(times) ?? 60, isMeasured: false }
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
