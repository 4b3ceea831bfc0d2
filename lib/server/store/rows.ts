import sql, { raw } from 'sql-template-tag'
import { setTimeout } from 'node:timers/promises'
import { chunks } from '../../domain/collections'
import { count } from '../../present/wording'
import { execute, query, type Db, type Table } from '../db/database'
import { inserterFor } from '../db/insertion'
import { reportProgress } from '../jobs/progress'

const BATCH = 1000
const STORING: Partial<Record<Table, string>> = {
  TwinSet: 'shown texts',
  Answer: 'answers',
  Review: 'reviews',
  JudgeReview: 'judges’ reviews',
}

/** Several times faster than `createMany`. Every row has the same fields. */
export async function insertRows<Item extends object>(
  tx: Db,
  table: Table,
  items: Item[],
  rowOf: (item: Item, at: number) => object = (item) => item,
): Promise<void> {
  if (items.length === 0) return
  const insertion = await inserterFor(tx, table)
  let previous: Promise<unknown> | undefined
  for (let done = 0; done < items.length; done += BATCH) {
    // Each batch is made while the database, on another thread, stores the one before. That has to get on its way first.
    if (previous) await Promise.race([previous, setTimeout(5)])
    const insert = insertion(items.slice(done, done + BATCH).map((item, at) => rowOf(item, done + at)))
    await previous
    if (items.length > BATCH && table in STORING)
      await reportProgress(`Storing ${STORING[table]}: ${count(done)} of ${count(items.length)}`)
    previous = Promise.resolve(execute(tx, insert))
  }
  await previous
}

/** Sets the given fields of the rows with these ids. */
export async function updateRows(tx: Db, table: Table, rows: { id: number }[]): Promise<void> {
  const name = raw(`"${table}"`)
  for (const batch of chunks(rows, BATCH)) {
    const columns = Object.keys(batch[0]!).filter((column) => column !== 'id')
    await execute(
      tx,
      sql`UPDATE ${name} old SET ${raw(columns.map((column) => `"${column}" = given."${column}"`).join(', '))}
          FROM json_populate_recordset(NULL::${name}, ${JSON.stringify(batch)}::text::json) given
          WHERE old.id = given.id AND old.id = ANY(${batch.map((row) => row.id)}::int[])`,
    )
  }
}

/** Ids for rows that others must refer to before they are inserted. */
export async function reserveIds(tx: Db, table: Table, wanted: number): Promise<number[]> {
  const sequence = sql`(SELECT pg_get_serial_sequence(${`"${table}"`}, 'id')::regclass)`
  const [row] = await query<{ ids: number[] }>(
    tx,
    sql`SELECT array(SELECT nextval(${sequence})::int FROM generate_series(1, ${wanted}::int)) AS ids`,
  )
  return row!.ids
}
