import type { Input, Reply } from '../../contracts/routes'
import { Problem } from '../../domain/problem'
import type { Actor } from '../access/actor'
import { manageStudy } from '../access/scope'
import { query, sql } from '../db/database'
import { sightOf } from '../sight/stage'
import { recordEvent } from '../store/events'
import { decisionsOf, loadItems, type Item } from '../store/items'
import type { PracticeBody } from '../store/practice-answers'
import type { Scope } from '../store/scope'

/**
 * Answers that have all their reviews, spread over the questions, and as cover only beside answers that wait and from other
 * systems first. For an owner who is still reviewing, which and how many must not depend on disputes.
 */
async function choose(scope: Scope, { as, count }: Input<'mixIn'>): Promise<Item[]> {
  const { tx, study } = scope
  const waiting = sql`FROM "TwinSet" w WHERE w."studyId" = ${study.id} AND w.wanted > 0`
  const systems = sql`SELECT DISTINCT system FROM "Answer" WHERE "twinSetId" IN (SELECT id ${waiting})`
  const isAlike = sql`EXISTS (SELECT FROM "Answer" WHERE "twinSetId" = t.id AND system IN (SELECT * FROM systems))`
  const rows = await query<{ id: number }>(
    tx,
    sql`WITH systems AS MATERIALIZED (${systems})
        SELECT t.id FROM "TwinSet" t WHERE t."studyId" = ${study.id} AND t.wanted = 0
          AND EXISTS (SELECT FROM "Answer" WHERE "twinSetId" = t.id)
          AND (SELECT count(*) FROM "Assignment" WHERE "twinSetId" = t.id AND kind = 'review' AND state = 'submitted') >= ${study.settings.review.reviewers}::int
          AND NOT EXISTS (SELECT FROM "Practice" WHERE "twinSetId" = t.id AND NOT removed)
          ${(await sightOf(scope)).seesDisputes ? sql`AND t.dispute IS NULL` : sql``}
          ${as === 'cover' ? sql`AND t."questionId" IN (SELECT "questionId" ${waiting})` : sql``}
        ORDER BY row_number() OVER (PARTITION BY t."questionId" ORDER BY ${isAlike}, random()), random() LIMIT ${count}::int`,
  )
  return loadItems(scope, sql`t.id = ANY(${rows.map(({ id }) => id)}::int[])`)
}

/** What has been handed out stays in the queues, and its labels are kept. */
async function withdraw({ tx, study }: Scope, use: string): Promise<void> {
  await tx.practice.updateMany({
    where: { use, decided: true, question: { studyId: study.id } },
    data: { removed: true },
  })
}

/** Replaces the decided answers that are mixed in for this purpose. A count of 0 stops it. */
export const mixDecided = (actor: Actor, input: Input<'mixIn'>): Promise<Reply<'mixIn'>> =>
  manageStudy(actor, input.name, async (scope) => {
    await withdraw(scope, input.as)
    const sets = await choose(scope, input)
    if (input.count > 0 && sets.length === 0)
      throw new Problem(
        'invalid',
        input.as === 'cover'
          ? 'No question that is waiting for reviews has a decided answer.'
          : 'No answer is decided yet. Write attention checks with their right labels instead.',
      )
    const data = sets.map((set) => {
      const known = decisionsOf(set, scope.study.settings.review).filter(
        ({ check, label }) => label !== null && check.options.includes(label),
      )
      const labels = Object.fromEntries(known.map(({ check, label }) => [check.id, label!]))
      const body: PracticeBody = {
        reading: set.reading,
        key: { checks: known.map(({ check }) => check), labels, remarks: {} },
      }
      return { questionId: set.questionId, twinSetId: set.id, use: input.as, decided: true, body: JSON.stringify(body) }
    })
    await scope.tx.practice.createMany({ data })
    await recordEvent(scope, { type: 'mixed_in', as: input.as, answers: sets.length })
    return { answers: sets.length }
  })
