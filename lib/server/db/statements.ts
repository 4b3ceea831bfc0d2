import { ColumnTypeEnum, type SqlQuery, type SqlQueryable, type SqlResultSet } from '@prisma/driver-adapter-utils'
import type { Sql } from 'sql-template-tag'

// Statements that are written in SQL go straight to Prisma's driver, since its client takes longer than the database does.

export const forDriver = ({ text, values }: Sql): SqlQuery => ({
  sql: text,
  args: values,
  argTypes: values.map(() => ({ scalarType: 'unknown', arity: 'scalar' })),
})

/** The driver leaves these as text. */
const READERS: Record<number, (text: string) => unknown> = {
  [ColumnTypeEnum.Json]: JSON.parse,
  [ColumnTypeEnum.DateTime]: (text) => new Date(text),
  [ColumnTypeEnum.Int64]: BigInt,
}

export function rowsIn<Row>({ columnNames, columnTypes, rows }: SqlResultSet): Row[] {
  const readers = columnTypes.map((type) => READERS[type])
  return rows.map((cells) => {
    const row: Record<string, unknown> = {}
    cells.forEach(
      (cell, at) => (row[columnNames[at]!] = cell !== null && readers[at] ? readers[at](cell as string) : cell),
    )
    return row as Row
  })
}

export type Connection = Pick<SqlQueryable, 'queryRaw' | 'executeRaw'>

/** A connection that borrows another for each statement. */
export const connectionThrough = (borrow: <T>(use: (other: Connection) => Promise<T>) => Promise<T>): Connection => ({
  queryRaw: (statement) => borrow((other) => other.queryRaw(statement)),
  executeRaw: (statement) => borrow((other) => other.executeRaw(statement)),
})

/** node-postgres is to be sent one statement at a time, and Prisma sends several for a row's relations. */
export function inTurn(connection: Connection): Connection {
  const own = { queryRaw: connection.queryRaw.bind(connection), executeRaw: connection.executeRaw.bind(connection) }
  let last: Promise<unknown> = Promise.resolve()
  return connectionThrough((use) => {
    const result = last.then(() => use(own))
    last = result.catch(() => undefined)
    return result
  })
}
