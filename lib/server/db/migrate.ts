import fs from 'node:fs'
import path from 'node:path'
import { randomUUID } from 'node:crypto'
import pg, { type Pool } from 'pg'
import { Problem } from '../../domain/problem'
import { sha256 } from '../../folder/files'
import { codeOf } from './failures'

// The lock, the table and the checksums are Prisma's own, so `prisma migrate deploy` can take over at any time.
const PRISMA_LOCK = 72707369
const TABLE = `CREATE TABLE _prisma_migrations (
  id varchar(36) PRIMARY KEY, checksum varchar(64) NOT NULL, finished_at timestamptz,
  migration_name varchar(255) NOT NULL, logs text, rolled_back_at timestamptz,
  started_at timestamptz NOT NULL DEFAULT now(), applied_steps_count integer NOT NULL DEFAULT 0)`

export function readMigrations(root: string): { name: string; sql: string }[] {
  const folder = path.join(root, 'prisma', 'migrations')
  const names = fs.readdirSync(folder).filter((name) => /^\d/.test(name))
  return names.sort().map((name) => ({ name, sql: fs.readFileSync(path.join(folder, name, 'migration.sql'), 'utf8') }))
}

const taken = (schema: string): Problem =>
  new Problem('invalid', `The schema ${schema} has another program’s tables. Add ?schema=secondread to DATABASE_URL.`)

/** Applies what is missing in one transaction, so that an interrupted upgrade leaves the database as it was. */
export async function migrate(pool: Pool, root: string, schema: string): Promise<void> {
  const migrations = readMigrations(root)
  const client = await pool.connect()
  try {
    await client.query(`BEGIN; SELECT pg_advisory_xact_lock(${PRISMA_LOCK})`)
    // IF NOT EXISTS needs the right to create, which a role that only serves may lack.
    const has = async (statement: string): Promise<boolean> => !!(await client.query(statement, [schema])).rowCount
    if (!(await has('SELECT FROM pg_namespace WHERE nspname = $1')))
      await client.query(`CREATE SCHEMA ${pg.escapeIdentifier(schema)}`)
    if (!(await has(`SELECT FROM pg_tables WHERE schemaname = $1 AND tablename = '_prisma_migrations'`)))
      await client.query(TABLE)
    const { rows } = await client.query<{ name: string }>(
      'SELECT migration_name AS name FROM _prisma_migrations WHERE finished_at IS NOT NULL',
    )
    if (rows.length > 0 && !rows.some(({ name }) => name === migrations[0]!.name)) throw taken(schema)
    if (rows.some((row) => !migrations.some(({ name }) => name === row.name)))
      throw new Problem('invalid', 'The database was last used by a newer version of Second Read. Upgrade this one.')
    for (const { name, sql } of migrations) {
      if (rows.some((row) => row.name === name)) continue
      await client.query(sql)
      await client.query(
        'INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count) VALUES ($1, $2, $3, now(), 1)',
        [randomUUID(), sha256(sql), name],
      )
    }
    await client.query('COMMIT')
  } catch (error) {
    await client.query('ROLLBACK')
    if (codeOf(error) === '42P07') throw taken(schema)
    if (codeOf(error) !== '42501' && codeOf(error) !== '3F000') throw error
    throw new Problem(
      'invalid',
      `This role may not set up or upgrade the tables in the schema ${schema} (${(error as Error).message}). Grant it CREATE there, name a schema of its own with ?schema=, or start once as the tables’ owner.`,
    )
  } finally {
    client.release()
  }
}

/** What a migration does to rows follows this line, one statement each. A restored backup from before it needs the same. */
const ROWS = '-- Rows\n'

export const rowChangesOf = ({ sql }: { sql: string }): string[] => sql.split(ROWS).slice(1)
