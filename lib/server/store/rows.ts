import sql, { raw } from 'sql-template-tag'
import { setTimeout } from 'node:timers/promises'
import { chunks } from '../../domain/collections'
import { count } from '../../present/wording'
import { db, execute, idsOf, type Db, type Table } from '../db/database'
import { inserterFor } from '../db/insertion'
import { givenUp, guardOf } from '../db/staging'
import { reportProgress } from '../jobs/progress'

const MANY = 1000
const STORING: Partial<Record<Table, string>> = {
  TwinSet: 'shown texts',
  Answer: 'answers',

  JudgeReview: 'judges’ reviews',
}

/** Rows go in batches that take the database about a twentieth of a second. Each costs as much as some text does. */
const BATCH_CHARACTERS = 3_000_000
const ROW_CHARACTERS = 600

/** Several times faster than `createMany`. Every row has the same fields. */
export async function insertRows<Item extends object>(
  tx: Db,
  table: Table,
  items: Item[],
  rowOf: (item: Item, at: number) => object = (item) => item,
): Promise<void> {
  if (items.length === 0) return
  const guard = guardOf(tx)
  const insertion = await inserterFor(tx, table, guard)
  let previous: Promise<unknown> | undefined
  for (let done = 0; done < items.length;) {
    // Each batch is made while the database, on another thread, stores the one before. That has to get on its way first.
    if (previous) await Promise.race([previous, setTimeout(5)])
    const rows: object[] = []
    for (let at = done, size = 0; at < items.length && size < BATCH_CHARACTERS; at++) {
      rows.push(rowOf(items[at]!, at))
      size += ROW_CHARACTERS
      for (const value of Object.values(rows.at(-1)!)) if (typeof value === 'string') size += value.length
    }
    const insert = insertion(rows)
    await previous
    if (items.length > MANY && table in STORING)
      await reportProgress(`Storing ${STORING[table]}: ${count(done)} of ${count(items.length)}`)
    previous = execute(guard ? db() : tx, insert).then((inserted) => inserted || Promise.reject(givenUp()))
    done += rows.length
  }
  await previous
}

/** Sets the given fields of the rows with these ids. */
export async function updateRows(tx: Db, table: Table, rows: { id: number }[]): Promise<void> {
  const name = raw(`"${table}"`)
  for (const batch of chunks(rows, MANY)) {
    const columns = Object.keys(batch[0]!).filter((column) => column !== 'id')
    await execute(
      tx,
      sql`UPDATE ${name} old SET ${raw(columns.map((column) => `"${column}" = given."${column}"`).join(', '))}
          FROM json_populate_recordset(NULL::${name}, ${JSON.stringify(batch)}::text::json) given
          WHERE old.id = given.id AND old.id = ANY(${batch.map((row) => row.id)}::int[])`,
    )
  }
}

/**
 * Ids for rows that others must refer to before they are inserted. Among staged inserts this alone waits for the disk, and
 * so writes their log in one piece, which costs a third of what writing it page by page does.
 */
export function reserveIds(tx: Db, table: Table, wanted: number): Promise<number[]> {
  const sequence = sql`(SELECT pg_get_serial_sequence(${`"${table}"`}, 'id')::regclass)`
  return idsOf(tx, sql`SELECT nextval(${sequence})::int FROM generate_series(1, ${wanted}::int)`)
}
