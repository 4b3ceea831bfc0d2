// Twins count once, and answers that are retired or outside the sample not at all.
import { shareOf } from '../../domain/sample'
import { countOf, idsOf, query, sql, type Sql } from '../db/database'
import { isPublished } from '../db/staging'
import { IS_LIVE } from './read-items'
import type { Scope } from './scope'
import { keptByShape } from './shape'

const isUpForReview = ({ study }: Scope): Sql => sql`t.draw < ${shareOf(study.settings.review)}::float8 AND ${IS_LIVE}`

const setsOf = ({ study }: Scope): Sql => sql`FROM "TwinSet" t WHERE t."studyId" = ${study.id} ${isPublished(study)}`

/** The twin sets that were worked on and count no longer. */
const idleSets = keptByShape('idle', (scope): Promise<number[]> =>
  idsOf(
    scope.tx,
    sql`SELECT id FROM (SELECT t.id ${setsOf(scope)} AND t.draw >= ${shareOf(scope.study.settings.review)}::float8
          UNION SELECT t.id ${setsOf(scope)} AND NOT ${IS_LIVE}) t
        WHERE EXISTS (SELECT FROM "Assignment" WHERE "twinSetId" = t.id OFFSET 0)`,
  ),
)

export async function countReviewsDone(scope: Scope): Promise<number> {
  const { tx, study } = scope
  const submitted = sql`FROM "Assignment" WHERE "studyId" = ${study.id} AND kind = 'review' AND state = 'submitted'`
  const published = study.staging ? sql`AND "twinSetId" <= ${study.staging.marks.TwinSet}` : sql``
  const ids = await idleSets(scope)
  const uncounted = ids.length && (await countOf(tx, sql`${submitted} AND "twinSetId" = ANY(${ids}::int[])`))
  return (await countOf(tx, sql`${submitted} ${published}`)) - uncounted
}

export async function countReviewsWanted(scope: Scope): Promise<number> {
  const [row] = await query<{ wanted: number }>(
    scope.tx,
    sql`SELECT coalesce(sum(wanted), 0)::int AS wanted ${setsOf(scope)}`,
  )
  return row!.wanted
}

export const countResolvedSets = (scope: Scope): Promise<number> =>
  countOf(
    scope.tx,
    sql`${setsOf(scope)} AND t.dispute IS NULL AND t.id IN (SELECT "twinSetId" FROM "Resolution" WHERE stage = 'final') AND ${isUpForReview(scope)}`,
  )
