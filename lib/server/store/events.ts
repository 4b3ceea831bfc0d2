import type { EventData, EventType, Happening } from '../../domain/events'
import { execute, query, sql, type Sql } from '../db/database'
import type { Scope } from './scope'

/** For an operation that writes its change and its event in one statement. */
export function eventInsert(
  { study, member, via, keepsOutcomes = false, keepsRows = false }: Scope,
  { type, ...data }: Happening,
  twinSetId: number | null = null,
): Sql {
  return sql`INSERT INTO "Event" ("studyId", type, by, via, "twinSetId", "keepsOutcomes", "keepsRows", data)
    VALUES (${study.id}, ${type}, ${member?.pseudonym ?? null}, ${via}, ${twinSetId}, ${keepsOutcomes}, ${keepsRows}, ${JSON.stringify(data)})`
}

export async function recordEvent(scope: Scope, happening: Happening, twinSetId: number | null = null): Promise<void> {
  await execute(scope.tx, eventInsert(scope, happening, twinSetId))
}

/** The events of one type other than `reviewed`, oldest first. */
export async function rareEvents<T extends Exclude<EventType, 'reviewed'>>(
  { tx, study }: Scope,
  type: T,
): Promise<(EventData[T] & { id: number; by: string | null; createdAt: Date })[]> {
  const rows = await query<{ id: number; by: string | null; createdAt: Date; data: string }>(
    tx,
    sql`SELECT id, by, "createdAt", data FROM "Event" WHERE "studyId" = ${study.id} AND type <> 'reviewed' AND type = ${type} ORDER BY id`,
  )
  return rows.map(({ data, ...row }) => ({ ...JSON.parse(data), ...row }))
}

/** Looks only at events other than `reviewed`. Asked for a plain maximum, the database would walk back through those too. */
export async function lastRareEventId(
  { tx, study }: Scope,
  among: Exclude<EventType, 'reviewed'>[],
  filter = sql``,
): Promise<number> {
  const [row] = await query<{ id: number }>(
    tx,
    sql`SELECT coalesce(max(id + 0), 0) AS id FROM "Event" WHERE "studyId" = ${study.id} AND type <> 'reviewed' AND type = ANY(${among}::text[]) ${filter}`,
  )
  return row!.id
}

export async function lastEventId({ tx, study }: Scope, among?: EventType[]): Promise<number> {
  const ofType = among ? sql`AND type = ANY(${among}::text[])` : sql``
  const [row] = await query<{ id: number }>(
    tx,
    sql`SELECT id FROM "Event" WHERE "studyId" = ${study.id} ${ofType} ORDER BY id DESC LIMIT 1`,
  )
  return row?.id ?? 0
}
