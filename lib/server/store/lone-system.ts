import { countOf, sql } from '../db/database'
import type { Scope } from './scope'

/** Whether all that is left to review comes from one system. */
export async function hasLoneSystem({ tx, study }: Scope): Promise<boolean> {
  const waiting = sql`SELECT DISTINCT a.system FROM "Answer" a JOIN "TwinSet" t ON t.id = a."twinSetId" WHERE t."studyId" = ${study.id} AND t.wanted > 0 LIMIT 2`
  return (await countOf(tx, sql`FROM (${waiting}) systems`)) === 1
}
