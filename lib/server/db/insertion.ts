import { join, raw } from 'sql-template-tag'
import { query, sql, type Db, type Sql, type Table } from './database'

const TEXT_OID = 25

/** PostgreSQL's binary form of a `text[]`. Nothing in it is escaped, so the database only has to copy it. */
function textArray(texts: (string | null)[]): Buffer {
  const head = [1, 1, TEXT_OID, texts.length, 1]
  const size = texts.reduce((total, text) => total + 4 + Buffer.byteLength(text ?? ''), head.length * 4)
  const bytes = Buffer.allocUnsafeSlow(size)
  let at = head.reduce((next, value) => bytes.writeInt32BE(value, next), 0)
  for (const text of texts) {
    const length = text === null ? 0 : bytes.write(text, at + 4)
    at = bytes.writeInt32BE(text === null ? -1 : length, at) + length
  }
  return bytes
}

function textOf(value: unknown): string | null {
  if (Array.isArray(value)) return `{${value.map((one) => `"${String(one).replace(/["\\]/g, '\\$&')}"`).join()}}`
  return value === null || value === undefined ? null : String(value)
}

const columnTypes = new Map<Table, Map<string, string>>()

async function typesOf(tx: Db, table: Table): Promise<Map<string, string>> {
  const known = await query<{ name: string; type: string }>(
    tx,
    sql`SELECT attname::text AS name, format_type(atttypid, NULL) AS type FROM pg_attribute WHERE attrelid = ${`"${table}"`}::regclass`,
  )
  return columnTypes.set(table, new Map(known.map(({ name, type }) => [name, type]))).get(table)!
}

/** A column as an expression that gives a value for each row, or one for them all. */
function columnOf(values: unknown[], type: Sql, mayBeOne: boolean): Sql {
  if (mayBeOne && values.every((value) => value === values[0])) return sql`${textOf(values[0])}::text::${type}`
  if (values.every(Number.isFinite)) return sql`unnest(${`{${values.join()}}`}::text::${type}[])`
  return sql`unnest(${textArray(values.map(textOf))}::text[])::${type}`
}

/** Makes the statements that insert rows, once for each row of `from`. Every row has the same fields, and there is at least one. */
export async function inserterFor(tx: Db, table: Table, from: Sql = sql``): Promise<(rows: object[]) => Sql> {
  const types = columnTypes.get(table) ?? (await typesOf(tx, table))
  return (rows) => {
    const columns = Object.keys(rows[0]!)
    const values = columns.map((column, at) =>
      columnOf(
        rows.map((row) => row[column as keyof object]),
        raw(types.get(column)!),
        at > 0,
      ),
    )
    return sql`INSERT INTO ${raw(`"${table}" ("${columns.join('","')}")`)} SELECT ${join(values)} ${from}`
  }
}
