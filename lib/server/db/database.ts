import sql, { raw, type Sql } from 'sql-template-tag'
import type { PrismaPg } from '@prisma/adapter-pg'
import { ensure } from '../../domain/collections'
import { sha256 } from '../../folder/files'
import type { Prisma, PrismaClient } from './generated/client'
import { forDriver, rowsIn, type Connection } from './statements'

export { sql, type Sql }
export type Db = Prisma.TransactionClient

export interface About {
  isEmbedded: boolean
  schema: string
  /** Differs between any two programs that may work things out differently. */
  build: string
}

interface Database extends About {
  client: PrismaClient
  driver: PrismaPg
  connections: WeakMap<Db, Connection>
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

export function connectionOf(tx: Db): Connection {
  const connection = database().connections.get(tx)
  if (!connection) throw new Error('The transaction has ended.')
  return connection
}

export const query = async <Row>(tx: Db, statement: Sql): Promise<Row[]> =>
  rowsIn(await connectionOf(tx).queryRaw(forDriver(statement)))
export const execute = async (tx: Db, statement: Sql): Promise<number> =>
  connectionOf(tx).executeRaw(forDriver(statement))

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

/** The one column that a statement selects, which is of whole numbers. */
export async function idsOf(tx: Db, select: Sql): Promise<number[]> {
  const [row] = await query<{ ids: number[] }>(tx, sql`SELECT array(${select}) AS ids`)
  return row!.ids
}

const PAGE = 1000

/** Reads the rows `t` that a statement selects a page at a time, in order of id, so that no one reply is large or slow. */
export async function* pagesOf<Row extends { id: number }>(tx: Db, select: Sql): AsyncGenerator<Row[]> {
  for (let after = 0; ;) {
    const page = await query<Row>(tx, sql`${select} AND t.id > ${after} ORDER BY t.id LIMIT ${PAGE}`)
    yield page
    if (page.length < PAGE) return
    after = page.at(-1)!.id
  }
}

export async function readAll<Row extends { id: number }>(
  tx: Db,
  select: Sql,
  keeps: (row: Row) => boolean = () => true,
): Promise<Row[]> {
  const rows: Row[] = []
  for await (const page of pagesOf<Row>(tx, select)) rows.push(...page.filter(keeps))
  return rows
}

const SCANNED = 20_000

/** The whole numbers that `gather`, an `array_agg`, finds in the rows `t` of a table, in steps that are short enough to wait for. */
export async function scan(tx: Db, gather: Sql, table: Table, which: Sql): Promise<number[]> {
  const found: number[][] = []
  for (let after: number | null = 0; after !== null;) {
    const [step]: { numbers: number[] | null; last: number | null }[] = await query(
      tx,
      sql`SELECT ${gather} AS numbers, max(id) AS last FROM (
            SELECT * FROM ${raw(`"${table}"`)} WHERE ${which} AND id > ${after} ORDER BY id LIMIT ${SCANNED}) t`,
    )
    found.push(step!.numbers ?? [])
    after = step!.last
  }
  return found.flat()
}

export type Table = Prisma.ModelName

/** Every row has the same fields, and there is at least one. */
export function insertion(table: Table, rows: object[]): Sql {
  const [name, columns] = [
    raw(`"${table}"`),
    raw(
      Object.keys(rows[0]!)
        .map((column) => `"${column}"`)
        .join(),
    ),
  ]
  return sql`INSERT INTO ${name} (${columns}) SELECT ${columns} FROM json_populate_recordset(NULL::${name}, ${JSON.stringify(rows)}::text::json)`
}

export const isReachable = (): Promise<boolean> =>
  query(db(), sql`SELECT 1`).then(
    () => true,
    () => false,
  )
