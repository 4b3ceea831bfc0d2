// A large write goes in many short transactions, so that reviewers get their turns in between. Until it is published its
// rows are staged: they lie above the ids that the study's row has noted, where reviewers do not look.
import { randomUUID } from 'node:crypto'
import { raw } from 'sql-template-tag'
import { Problem } from '../../domain/problem'
import { connectionOf, database, db, execute, query, sql, type Db, type Sql, type Table } from './database'

/** A table comes before those that it refers to. */
const STAGED = ['JudgeReview', 'Pair', 'Answer', 'TwinSet', 'Question', 'Run', 'Member'] as const
/** Rows of these can be deleted only with their study, so only a new study may stage any. */
const APPEND_ONLY = ['Retired', 'Amendment'] as const

const MARKED = [...STAGED, ...APPEND_ONLY, 'Review', 'Resolution', 'Event'] as const
/** The highest id in each table at some moment. */
export type Marks = Record<(typeof MARKED)[number], number>

export interface Staging {
  id: string
  marks: Marks
  /** The hashes of the files that it adds. */
  blobs: string[]
  /** Whether the study itself is staged: it is being created, or discarded. */
  isNew: boolean
}

/** A writer that has been silent for this long is taken to have died. If it has not, its next statement fails. */
const ABANDONED_MS = 30_000

export async function marksOf(tx: Db): Promise<Marks> {
  const columns = MARKED.map((table) => `(SELECT coalesce(max(id), 0) FROM "${table}") AS "${table}"`)
  return (await query<Marks>(tx, sql`SELECT ${raw(columns.join())}`))[0]!
}

/** A condition, starting with AND, that the twin set `t` is not staged. */
export const isPublished = ({ staging }: { staging: Staging | null }): Sql =>
  staging ? sql`AND t.id <= ${staging.marks.TwinSet}` : sql``

export const givenUp = (): Problem =>
  new Problem('unavailable', 'This was given up, since it took too long or the study was deleted. Nothing was changed.')

const guards = new WeakMap<Db, Sql>()

/** For a staging client: a FROM clause that has one row, or none once the staging is discarded. With it, an insert needs no transaction. */
export const guardOf = (tx: Db): Sql | undefined => guards.get(tx)

/** Commits each statement by itself, unless the staging has been discarded. */
export function stagingClient(studyId: number, staging: Staging): Db {
  const isOurs = sql`id = ${studyId} AND staging = ${JSON.stringify(staging)}`
  const alone = <T>(work: (tx: Db) => Promise<T>): Promise<T> =>
    db().$transaction(async (tx) => {
      const result = await work(tx)
      // The commit that publishes the rows brings them all to the disk.
      const stillOurs = await execute(
        tx,
        sql`UPDATE "Study" SET "stagedAt" = ${new Date().toISOString()}::timestamptz FROM set_config('synchronous_commit', 'off', true)
            WHERE ${isOurs}`,
      )
      if (!stillOurs) throw givenUp()
      return result
    })
  type Model = Record<string, (args: unknown) => Promise<unknown>>
  const client = db().$extends({
    // Prisma's batch transactions would be shorter to write, but copy a large argument several times over.
    query: {
      $allOperations: ({ model, operation, args }) =>
        alone((tx) => (tx[model as never] as unknown as Model)[operation]!(args)),
    },
  }) as unknown as Db
  database().connections.set(client, {
    queryRaw: (statement) => connectionOf(db()).queryRaw(statement),
    executeRaw: (statement) => alone((tx) => connectionOf(tx).executeRaw(statement)),
  })
  // Checking each row's references takes the embedded database a third of its time. They are to rows that were just read or written.
  const unchecked = database().isEmbedded ? sql`, set_config('session_replication_role', 'replica', true)` : sql``
  guards.set(
    client,
    sql`FROM (SELECT set_config('synchronous_commit', 'off', true) ${unchecked} FROM "Study" WHERE ${isOurs} FOR KEY SHARE) ours`,
  )
  return client
}

/** Takes a study out of everyone's sight, to be discarded. */
export const doomed = async (tx: Db): Promise<string> =>
  JSON.stringify({ id: randomUUID(), marks: await marksOf(tx), blobs: [], isNew: true } satisfies Staging)

/** How many rows of each are deleted in one step, with all that refers to them. */
const DELETED = { TwinSet: 400, Question: 2000, Blob: 20 } satisfies Partial<Record<Table, number>>

async function deleteInSteps(id: number): Promise<void> {
  for (const [table, step] of Object.entries(DELETED)) {
    const name = raw(`"${table}"`)
    const some = sql`WITH alive AS (UPDATE "Study" SET "stagedAt" = now() WHERE id = ${id})
      DELETE FROM ${name} WHERE ctid = ANY(array(SELECT ctid FROM ${name} WHERE "studyId" = ${id} LIMIT ${step}))`
    while ((await execute(db(), some)) === step);
  }
  await execute(db(), sql`DELETE FROM "Study" WHERE id = ${id}`)
}

/** Deletes the staged rows of the studies that match `which`, and the studies that are staged themselves. */
export async function discardStaged(which: Sql): Promise<void> {
  const whole: number[] = []
  await db().$transaction(async (tx) => {
    const studies = await query<{ id: number; staging: string }>(
      tx,
      sql`SELECT id, staging FROM "Study" WHERE staging IS NOT NULL AND ${which} FOR UPDATE`,
    )
    for (const { id, staging } of studies) {
      const { marks, blobs, isNew } = JSON.parse(staging) as Staging
      if (isNew) {
        whole.push(id)
        await tx.study.update({ where: { id }, data: { staging: await doomed(tx), stagedAt: new Date() } })
        continue
      }
      for (const table of STAGED)
        await execute(tx, sql`DELETE FROM ${raw(`"${table}"`)} WHERE "studyId" = ${id} AND id > ${marks[table]}`)
      await tx.blob.deleteMany({ where: { studyId: id, sha256: { in: blobs } } })
      await tx.study.update({ where: { id }, data: { staging: null, stagedAt: null } })
    }
  })
  for (const id of whole) await deleteInSteps(id)
}

export const discardAbandoned = (): Promise<void> =>
  discardStaged(sql`"stagedAt" < ${new Date(Date.now() - ABANDONED_MS).toISOString()}::timestamptz`)
