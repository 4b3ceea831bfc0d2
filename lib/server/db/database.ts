import type { PrismaPg } from '@prisma/adapter-pg'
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
export async function readAll<Row extends { id: number }>(tx: Db, select: Sql): Promise<Row[]> {
  const rows: Row[] = []
  for (;;) {
    const page = await query<Row>(tx, sql`${select} AND t.id > ${rows.at(-1)?.id ?? 0} ORDER BY t.id LIMIT ${PAGE}`)
    rows.push(...page)
    if (page.length < PAGE) return rows
  }
}

type Table = Prisma.ModelName
const BATCH = 2000
const STORING: Partial<Record<Table, string>> = {
  TwinSet: 'shown texts',
  Answer: 'answers',
  Review: 'reviews',
  JudgeReview: 'judges’ reviews',
}

/** Several times faster than `createMany`. Every row has the same fields. */
export async function insertRows(tx: Db, table: Table, rows: object[]): Promise<void> {
  const name = raw(`"${table}"`)
  let done = 0
  for (const batch of chunks(rows, BATCH)) {
    if (rows.length > BATCH && table in STORING)
      await reportProgress(`Storing ${STORING[table]}: ${count(done++ * BATCH)} of ${count(rows.length)}`)
    const columns = raw(
      Object.keys(batch[0]!)
        .map((column) => `"${column}"`)
        .join(', '),
    )
    await execute(
      tx,
      sql`INSERT INTO ${name} (${columns}) SELECT ${columns} FROM json_populate_recordset(NULL::${name}, ${JSON.stringify(batch)}::text::json)`,
    )
  }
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

/** The embedded database has no autovacuum, and without statistics the queue's query scans. */
export async function tidy(): Promise<void> {
  const tables = '"Study", "Member", "Question", "TwinSet", "Assignment", "Review", "Resolution"'
  await db().$executeRawUnsafe(`${database().isEmbedded ? 'VACUUM ANALYZE' : 'ANALYZE'} ${tables}`)
}

export const isReachable = (): Promise<boolean> =>
  query(db(), sql`SELECT 1`).then(
    () => true,
    () => false,
  )
