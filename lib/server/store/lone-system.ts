import { countOf, sql } from '../db/database'
import type { Scope } from './scope'

/** Whether all that is left to review comes from one system, once `without` has gone. */
export async function hasLoneSystem({ tx, study }: Scope, without = ''): Promise<boolean> {
  const waiting = sql`SELECT DISTINCT a.system FROM "Answer" a JOIN "TwinSet" t ON t.id = a."twinSetId" WHERE t."studyId" = ${study.id} AND t.wanted > 0 AND a.system <> ${without} LIMIT 2`
  return (await countOf(tx, sql`FROM (${waiting}) systems`)) === 1
}
