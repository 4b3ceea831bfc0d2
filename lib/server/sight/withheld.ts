// An owner who watched the totals move as they reviewed would learn each answer's system, and whether the other
// reviewer agreed, in time to revise. So until they finish, totals are made without their revisable reviews.
import { query, sql } from '../db/database'
import { hasAnswersLeft } from '../store/holds'
import { isClosed, type Scope } from '../store/scope'
import type { StoredSet, StoredStudy } from '../store/stored-study'

/** The ids of the twin sets on which the caller's review is to be left out. */
export async function withheldSets(scope: Scope): Promise<Set<number>> {
  const { tx, study, member } = scope
  if (!member?.reviewed || isClosed(scope)) return new Set()
  const rows = await query<{ twinSetId: number }>(
    tx,
    sql`SELECT "twinSetId" FROM "Assignment" WHERE "memberId" = ${member.id} AND state = 'submitted' AND kind = 'review' AND NOT locked
        AND (SELECT ${hasAnswersLeft(study)} FROM "Member" m WHERE m.id = ${member.id})`,
  )
  return new Set(rows.map((row) => row.twinSetId))
}

export function withoutReviews(stored: StoredStudy, memberId: number, ids: Set<number>): StoredStudy {
  const without = (set: StoredSet): StoredSet => ({
    ...set,
    reviews: set.reviews.filter((review) => review.memberId !== memberId),
  })
  const sets = new Map(stored.sets.filter(({ id }) => ids.has(id)).map((set) => [set, without(set)]))
  return {
    ...stored,
    answers: stored.answers.map((answer) => ({ ...answer, set: sets.get(answer.set) ?? answer.set })),
  }
}
