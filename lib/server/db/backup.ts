// A backup is gzipped JSON Lines: a heading, batches of rows by table, and a last line that says it is whole.
import fs from 'node:fs'
import path from 'node:path'
import readline from 'node:readline'
import zlib from 'node:zlib'
import { randomUUID } from 'node:crypto'
import { pipeline } from 'node:stream/promises'
import { raw } from 'sql-template-tag'
import { z } from 'zod'
import { Problem } from '../../domain/problem'
import { writeNewFile } from '../../folder/disk'
import { plural } from '../../present/wording'
import { database, db, execute, insertion, query, sql, type Db, type Table } from './database'
import { readMigrations, rowChangesOf } from './migrate'
import { withStillView, type Batches } from './still-view'
import { tidy } from './tidy'

/** Rows in a batch. A table comes after those that it refers to. */
const TABLES = {
  User: 1000,
  Secret: 1000,
  RateLimit: 1000,
  Study: 10,
  Credential: 1000,
  Link: 1000,
  Crowd: 100,
  Member: 1000,
  Question: 200,
  Due: 1000,
  Run: 200,
  TwinSet: 200,
  Answer: 200,
  Pair: 1000,
  JudgeReview: 1000,
  Practice: 200,
  Assignment: 1000,
  Review: 1000,
  Resolution: 1000,
  Attempt: 1000,
  Flag: 1000,
  Amendment: 1000,
  Retired: 200,
  Event: 1000,
  Blob: 1,
  Release: 1,
} satisfies Record<Exclude<Table, 'Outcomes'>, number>
const NAMES = Object.keys(TABLES) as (keyof typeof TABLES)[]

const lineSchema = z.union([
  z.object({ secondread_backup: z.literal(1), migrations: z.array(z.string()) }),
  z.object({ table: z.enum(NAMES), rows: z.array(z.record(z.string().regex(/^\w+$/), z.unknown())) }),
  z.object({ end: z.literal(true) }),
])

const migrationsOf = async (tx: Db): Promise<string[]> =>
  (await query<{ name: string }>(tx, sql`SELECT migration_name AS name FROM _prisma_migrations ORDER BY 1`)).map(
    ({ name }) => name,
  )

async function* cursorOn(tx: Db, table: Table, size: number): AsyncGenerator<string[]> {
  await tx.$executeRawUnsafe(`DECLARE batches CURSOR FOR SELECT row_to_json(t)::text AS json FROM "${table}" t`)
  for (;;) {
    const rows = await tx.$queryRawUnsafe<{ json: string }[]>(`FETCH ${size} FROM batches`)
    if (rows.length === 0) break
    yield rows.map(({ json }) => json)
  }
  await tx.$executeRawUnsafe('CLOSE batches')
}

const atOneMoment = (read: (batches: Batches) => Promise<void>): Promise<void> =>
  database().isEmbedded
    ? withStillView(NAMES, read)
    : db().$transaction((tx) => read((table, size) => cursorOn(tx, table, size)), { isolationLevel: 'RepeatableRead' })

async function* backupLines(migrations: string[], batches: Batches): AsyncGenerator<string> {
  yield `${JSON.stringify({ secondread_backup: 1, migrations })}\n`
  for (const table of NAMES)
    for await (const rows of batches(table, TABLES[table])) yield `{"table":"${table}","rows":[${rows.join()}]}\n`
  yield '{"end":true}\n'
}

const contents = async (): Promise<string> =>
  `${plural(await db().user.count(), 'account')} and ${plural(await db().study.count(), 'study', 'studies')}`

/** Says what the database holds, as does `restore`. */
export async function writeBackup(file: string): Promise<string> {
  // The slow part goes into a file that has no name, of which a killed process leaves nothing.
  const name = `${file}.partial-${randomUUID()}`
  await fs.promises.mkdir(path.dirname(file), { recursive: true })
  const spool = await fs.promises.open(name, 'wx+', 0o600)
  try {
    await fs.promises.rm(name, { force: true })
    const migrations = await migrationsOf(db())
    await atOneMoment((batches) =>
      pipeline(backupLines(migrations, batches), zlib.createGzip(), (bytes) => fs.promises.writeFile(spool, bytes)),
    )
    await writeNewFile(file, spool.createReadStream({ start: 0 }), 0o600)
  } finally {
    await spool.close()
  }
  return contents()
}

async function* readLines(file: string): AsyncGenerator<z.infer<typeof lineSchema>> {
  const input = zlib.createGunzip()
  pipeline(fs.createReadStream(file), input).catch(() => undefined)
  try {
    for await (const line of readline.createInterface({ input })) yield lineSchema.parse(JSON.parse(line))
  } catch (error) {
    const isAbsent = (error as NodeJS.ErrnoException).code === 'ENOENT'
    throw new Problem('invalid', `${file} ${isAbsent ? 'does not exist' : 'is not a whole Second Read backup'}.`)
  }
}

async function restoreInto(tx: Db, file: string, root: string): Promise<void> {
  await tx.$executeRawUnsafe('LOCK TABLE "User", "Study" IN EXCLUSIVE MODE')
  if ((await tx.user.count()) + (await tx.study.count()) > 0)
    throw new Problem('invalid', 'This database has accounts or studies. Restore into a new folder or database.')
  await tx.secret.deleteMany()
  await tx.link.deleteMany()
  await tx.rateLimit.deleteMany()
  const known = readMigrations(root)
  let applied: string[] = []
  let isWhole = false
  for await (const line of readLines(file)) {
    isWhole = 'end' in line
    if ('migrations' in line) applied = line.migrations
    if (applied.some((name) => !known.some((one) => one.name === name)))
      throw new Problem('invalid', `${file} comes from a newer version of Second Read. Upgrade this one.`)
    // Columns that an older backup lacks take their defaults.
    if ('table' in line && line.rows.length > 0) await execute(tx, insertion(line.table, line.rows))
  }
  if (!isWhole) throw new Problem('invalid', `${file} is not a whole Second Read backup.`)
  for (const change of known.filter(({ name }) => !applied.includes(name)).flatMap(rowChangesOf))
    await tx.$executeRawUnsafe(change)
  const counted = await query<{ name: string }>(
    tx,
    sql`SELECT table_name::text AS name FROM information_schema.columns WHERE table_schema = current_schema() AND column_default LIKE 'nextval%'`,
  )
  for (const { name } of counted.filter((table) => table.name in TABLES))
    await execute(
      tx,
      sql`SELECT setval(pg_get_serial_sequence(${`"${name}"`}, 'id'), max(id)) FROM ${raw(`"${name}"`)}`,
    )
}

export async function restore({ file }: { file: string }, root: string): Promise<string> {
  await db().$transaction((tx) => restoreInto(tx, file, root))
  await tidy()
  return contents()
}
