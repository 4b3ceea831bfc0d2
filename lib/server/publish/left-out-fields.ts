import { describeLeftOut, unknownFieldsIn } from '../../folder/private'
import type { Actor } from '../access/actor'
import { readStudy } from '../access/scope'
import { db, readAll, sql, type Sql } from '../db/database'
import { rareEvents } from '../store/events'

/** No import adds to them any more, so a study is looked into once. */
const found = new Map<string, string[]>()

/** Names the unknown fields of human reviews and adjudications that version 0.1.0 stored, and that no export has. */
export async function leftOutFields(actor: Actor, name: string): Promise<string[]> {
  const { study, imports } = await readStudy(actor, name, 'export', async (scope) => ({
    study: scope.study,
    imports: await rareEvents(scope, 'imported'),
  }))
  if (!imports.some(({ files }) => files.some((file) => file.names_people && !('whole' in file)))) return []
  if (!found.has(study.secret)) {
    const rows = async (select: Sql): Promise<object[]> =>
      (await readAll<{ id: number; body: string }>(db(), select)).map(({ body }) => JSON.parse(body))
    const isImported = sql`t.body LIKE '%"via":"import"%'`
    const reviews = await rows(
      sql`SELECT t.id, t.body FROM "Review" t JOIN "Assignment" a ON a.id = t."assignmentId" WHERE a."studyId" = ${study.id} AND ${isImported}`,
    )
    const adjudications = await rows(
      sql`SELECT t.id, t.body FROM "Resolution" t JOIN "TwinSet" s ON s.id = t."twinSetId" WHERE s."studyId" = ${study.id} AND ${isImported}`,
    )
    const retired = await rows(
      sql`SELECT id, row AS body FROM "Retired" t WHERE "studyId" = ${study.id} AND kind IN ('reviews', 'adjudications')`,
    )
    const fields = unknownFieldsIn({ reviews: [...reviews, ...retired], adjudications, retired: [] })
    found.set(study.secret, describeLeftOut(fields.filter((field) => field !== 'shown_reason')))
  }
  return found.get(study.secret)!
}
