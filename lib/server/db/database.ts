import type { PrismaPg } from '@prisma/adapter-pg'
import { setTimeout } from 'node:timers/promises'
import sql, { raw, type Sql } from 'sql-template-tag'
import { chunks, ensure } from '../../domain/collections'
import { count } from '../../domain/wording'
import { sha256 } from '../../folder/files'
import { reportProgress } from '../progress'
import type { Prisma, PrismaClient } from './generated/client'

export { sql, type Sql }
export type Db = Prisma.TransactionClient

interface Database {
  client: PrismaClient
  driver: PrismaPg
  isEmbedded: boolean
}

// The launcher opens the database, and Next's separately bundled pages and routes find it here.
const shared = globalThis as { secondreadDatabase?: Database }

export function setDatabase(database: Database): void {
  shared.secondreadDatabase = database
}

export function database(): Database {
  if (!shared.secondreadDatabase) throw new Error('No database is open. Start the app with "secondread serve".')
  return shared.secondreadDatabase
}

export const db = (): PrismaClient => database().client

export const query = <Row>(tx: Db, statement: Sql): Promise<Row[]> =>
  tx.$queryRawUnsafe<Row[]>(statement.text, ...statement.values)
export const execute = (tx: Db, statement: Sql): Promise<number> =>
  tx.$executeRawUnsafe(statement.text, ...statement.values)

const OFTEN = '/* often */ '

/** Marks a statement that every review runs, so that it is planned once per connection. Planning costs more than running it. */
export const often = (statement: Sql): Sql => sql`${raw(OFTEN)}${statement}`

const names = new Map<string, string>()
export const statementName = ({ sql: text }: { sql: string }): string =>
  text.startsWith(OFTEN) ? ensure(names, text, () => sha256(text).slice(0, 32)) : ''

export async function countOf(tx: Db, from: Sql): Promise<number> {
  const [row] = await query<{ count: number }>(tx, sql`SELECT count(*)::int AS count ${from}`)
  return row!.count
}

const PAGE = 1000

/** Reads the rows `t` that a statement selects a page at a time, in order of id, so that no one reply is large or slow. */
export async function readAll<Row extends { id: number }>(
  tx: Db,
  select: Sql,
  keeps: (row: Row) => boolean = () => true,
): Promise<Row[]> {
  const rows: Row[] = []
  for (let after = 0; ;) {
    const page = await query<Row>(tx, sql`${select} AND t.id > ${after} ORDER BY t.id LIMIT ${PAGE}`)
    rows.push(...page.filter(keeps))
    if (page.length < PAGE) return rows
    after = page.at(-1)!.id
  }
}

type Table = Prisma.ModelName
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
  const name = raw(`"${table}"`)
  let previous: Promise<unknown> | undefined
  for (let done = 0; done < items.length; done += BATCH) {
    // Each batch is made while the database, on another thread, stores the one before. That has to get on its way first.
    if (previous) await Promise.race([previous, setTimeout(5)])
    const batch = items.slice(done, done + BATCH).map((item, at) => rowOf(item, done + at))
    const columns = raw(
      Object.keys(batch[0]!)
        .map((column) => `"${column}"`)
        .join(),
    )
    const insert = sql`INSERT INTO ${name} (${columns}) SELECT ${columns} FROM json_populate_recordset(NULL::${name}, ${JSON.stringify(batch)}::text::json)`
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

export const isReachable = (): Promise<boolean> =>
  query(db(), sql`SELECT 1`).then(
    () => true,
    () => false,
  )
