import { query, sql, type Sql } from '../db/database'
import type { Scope } from './scope'

/** About a tenth of a second's work, in twin sets. */
export const STEP = 150

/** The transaction is undone, these questions follow their study's change, and it runs again. */
export class Overdue extends Error {
  constructor(
    readonly study: string,
    readonly questions: number[],
  ) {
    super()
  }
}

/** Whatever reads twin sets for someone's work asks this, so that nobody meets a change that is half made. */
export async function requireFollowed({ tx, study }: Scope, questions: Sql): Promise<void> {
  if (!study.following) return
  const due = await query<{ questionId: number }>(
    tx,
    sql`SELECT "questionId" FROM "Due" WHERE "studyId" = ${study.id} AND "questionId" = ANY(${questions})
        LIMIT ${study.following.step}`,
  )
  if (due.length > 0)
    throw new Overdue(
      study.name,
      due.map((row) => row.questionId),
    )
}
