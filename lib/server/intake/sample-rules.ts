import { indexBy, sameValue, unique } from '../../domain/collections'
import { Problem } from '../../domain/problem'
import { clusterOf, reviewKey, type Question } from '../../domain/study'
import type { ParsedFolder } from '../../folder/parse'
import { listOf } from '../../present/wording'
import { query, sql } from '../db/database'
import { rareEvents } from '../store/events'
import { ownSeed } from '../store/order'
import { UNBLINDED } from '../store/rounds'
import { hasBeenLookedAt, labelExports } from '../store/sample'
import type { Scope } from '../store/scope'
import type { StoredStudy } from '../store/stored-study'

/** Of the systems that the files' judges label, those with a human label that someone has been unblinded to, or that has been exported. */
export async function seenSystems(scope: Scope, { reviews }: ParsedFolder): Promise<string[]> {
  const judged = unique(reviews.flatMap(({ kind, system }) => (kind === 'model' ? system : [])))
  if (judged.length === 0 || !(await hasBeenLookedAt(scope))) return []
  const exported = ((await labelExports(scope)).at(-1) ?? new Date(0)).toISOString()
  const rows = await query<{ system: string }>(
    scope.tx,
    sql`SELECT DISTINCT answer.system FROM "Assignment" a JOIN "Review" r ON r."assignmentId" = a.id
        JOIN "TwinSet" t ON t.id = a."twinSetId" JOIN "Answer" answer ON answer."twinSetId" = t.id
      WHERE answer."studyId" = ${scope.study.id} AND answer.system = ANY(${judged}::text[])
        AND (r."createdAt" <= ${exported}::timestamptz OR ${UNBLINDED} <> '{}')`,
  )
  return rows.map(({ system }) => system)
}

/** Marks the judges' reviews that come too late for an estimate, and gives how many are new. One that is stored stays as it was. */
export function markLate(stored: StoredStudy, { reviews }: ParsedFolder, systems: string[]): number {
  if (systems.length === 0) return 0
  const known = indexBy(
    stored.answers.flatMap(({ judges }) => judges),
    reviewKey,
  )
  let marked = 0
  for (const review of reviews.filter(({ kind, system }) => kind === 'model' && systems.includes(system))) {
    const before = known.get(reviewKey(review))
    const isKnown = !!before && sameValue({ ...before, late: true }, { ...review, late: true })
    if (!isKnown || before.late) review.late = true
    if (!isKnown) marked++
  }
  return marked
}

/** Whether anyone could know which clusters the sample has. */
export async function isSampleKnown(scope: Scope): Promise<boolean> {
  const { settings, protocol } = scope.study
  if (!settings.review.sample) return false
  if (protocol !== null || settings.review.sample.seed !== ownSeed(scope.study)) return true
  return (await hasBeenLookedAt(scope)) || (await rareEvents(scope, 'exported')).some(({ by }) => by === null)
}

/** Another cluster is another draw. */
export function refuseRedraw(stored: StoredStudy, changed: { question: Question }[]): void {
  const before = new Map(stored.questions.map(({ question }) => [question.id, clusterOf(question)]))
  const moved = changed.flatMap(({ question }) => (before.get(question.id) === clusterOf(question) ? [] : question.id))
  if (moved.length > 0)
    throw new Problem(
      'invalid',
      `The sample is drawn by cluster, so the cluster of ${listOf(moved)} can no longer change: that would draw again.`,
    )
}
