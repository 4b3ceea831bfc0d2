// An owner who watched the totals move as they reviewed would learn each answer's system, and whether the other
// reviewer agreed, in time to revise. So until they finish, totals are made without their revisable reviews.
import { query, sql } from '../db/database'
import { hasAnswersLeft } from '../store/holds'
import { isClosed, type Scope } from '../store/scope'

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
