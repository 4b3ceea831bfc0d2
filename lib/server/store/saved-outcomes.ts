// An outcome table is saved, so that after a start, or on another server, it only has to catch up.
import v8 from 'node:v8'
import zlib from 'node:zlib'
import { promisify } from 'node:util'
import { database, db, execute, query, sql } from '../db/database'
import { codeOf } from '../db/failures'
import { log } from '../log'
import type { KeptOutcomes } from './outcomes'
import { LABELLING, RESHAPING } from './shape'

/** A table that could not be saved is only made again, so this does not fail. */
export async function saveOutcomes(studyId: number, kept: KeptOutcomes): Promise<void> {
  const { event } = kept
  const data = await promisify(zlib.gzip)(v8.serialize(kept), { level: 1, chunkSize: 2 ** 20 })
  await execute(
    db(),
    sql`INSERT INTO "Outcomes" AS o SELECT id, ${database().build}, ${event}::int, ${data}::bytea FROM "Study" WHERE id = ${studyId} FOR KEY SHARE
        ON CONFLICT ("studyId") DO UPDATE SET build = excluded.build, event = excluded.event, data = excluded.data
        WHERE o.event < excluded.event OR o.build <> excluded.build`,
  ).catch((error: unknown) => log.warn({ code: codeOf(error) }, 'Could not save an outcome table'))
}

/** Gives nothing unless it takes in this event. */
export async function loadOutcomes(studyId: number, event: number): Promise<KeptOutcomes | undefined> {
  const [row] = await query<{ data: Uint8Array }>(
    db(),
    sql`SELECT data FROM "Outcomes" WHERE "studyId" = ${studyId} AND build = ${database().build} AND event >= ${event}`,
  )
  return row && v8.deserialize(await promisify(zlib.gunzip)(row.data, { chunkSize: 2 ** 22 }))
}

/** A smaller table is made again before anyone notices. */
const LARGE_BYTES = 50_000
const FAR_BEHIND = 1000
/** One change is often followed by another. */
const QUIET = '1 minute'

/** The large studies whose saved table would keep the next reader waiting. */
export function staleOutcomes(): Promise<{ id: number; name: string }[]> {
  const since = sql`FROM "Event" WHERE "studyId" = s.id AND id > o.event`
  return query(
    db(),
    sql`SELECT s.id, s.name FROM "Outcomes" o JOIN "Study" s ON s.id = o."studyId"
        WHERE length(o.data) > ${LARGE_BYTES} AND NOT s.archived AND s.staging IS NULL AND s.following IS NULL
          AND (coalesce((SELECT max("createdAt") ${since} AND type <> 'reviewed' AND type = ANY(${RESHAPING}::text[]) AND NOT "keepsOutcomes") < now() - ${QUIET}::interval,
            EXISTS (SELECT ${since} AND type = ANY(${LABELLING}::text[]) OFFSET ${FAR_BEHIND})))`,
  )
}
