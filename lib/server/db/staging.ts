// A large write goes in many short transactions, so that reviewers get their turns in between. Until it is published its
// rows are staged: they lie above the ids that the study's row has noted, where reviewers do not look.
import { raw } from 'sql-template-tag'
import { Problem } from '../../domain/problem'
import { connectionOf, database, db, execute, query, sql, type Db, type Sql } from './database'
import { connectionThrough } from './statements'

/** A table comes before those that it refers to. */
const STAGED = ['JudgeReview', 'Pair', 'Answer', 'TwinSet', 'Question', 'Run', 'Member'] as const
/** Rows of these can be deleted only with their study, so only a new study may stage any. */
const APPEND_ONLY = ['Retired', 'Amendment'] as const

/** The highest id in each table at some moment. */
export type Marks = Record<(typeof STAGED | typeof APPEND_ONLY)[number], number>

export interface Staging {
  id: string
  marks: Marks
  /** The hashes of the files that it adds. */
  blobs: string[]
  /** Whether the study itself is staged. */
  isNew: boolean
}

/** A writer that has been silent for this long is taken to have died. If it has not, its next statement fails. */
const ABANDONED_MS = 30_000

export async function marksOf(tx: Db): Promise<Marks> {
  const columns = [...STAGED, ...APPEND_ONLY].map(
    (table) => `(SELECT coalesce(max(id), 0) FROM "${table}") AS "${table}"`,
  )
  return (await query<Marks>(tx, sql`SELECT ${raw(columns.join())}`))[0]!
}

/** A condition, starting with AND, that the twin set `t` is not staged. */
export const isPublished = ({ staging }: { staging: Staging | null }): Sql =>
  staging ? sql`AND t.id <= ${staging.marks.TwinSet}` : sql``

/** Commits each statement by itself, unless the staging has been discarded. */
export function stagingClient(studyId: number, staging: Staging): Db {
  const alone = <T>(work: (tx: Db) => Promise<T>): Promise<T> =>
    db().$transaction(async (tx) => {
      const result = await work(tx)
      // The commit that publishes the rows brings them all to the disk.
      const stillOurs = await execute(
        tx,
        sql`UPDATE "Study" SET "stagedAt" = ${new Date().toISOString()}::timestamptz FROM set_config('synchronous_commit', 'off', true)
            WHERE id = ${studyId} AND staging = ${JSON.stringify(staging)}`,
      )
      if (!stillOurs) throw new Problem('unavailable', 'This took so long that it was given up. Nothing was changed.')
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
  database().connections.set(
    client,
    connectionThrough((use) => alone((tx) => use(connectionOf(tx)))),
  )
  return client
}

/** Deletes the staged rows of the studies that match `which`. */
export const discardStaged = (which: Sql): Promise<void> =>
  db().$transaction(async (tx) => {
    const studies = await query<{ id: number; staging: string }>(
      tx,
      sql`SELECT id, staging FROM "Study" WHERE staging IS NOT NULL AND ${which} FOR UPDATE`,
    )
    for (const { id, staging } of studies) {
      const { marks, blobs, isNew } = JSON.parse(staging) as Staging
      for (const table of STAGED)
        await execute(tx, sql`DELETE FROM ${raw(`"${table}"`)} WHERE "studyId" = ${id} AND id > ${marks[table]}`)
      await tx.blob.deleteMany({ where: { studyId: id, sha256: { in: blobs } } })
      if (isNew) await tx.study.delete({ where: { id } })
      else await tx.study.update({ where: { id }, data: { staging: null, stagedAt: null } })
    }
  })

export const discardAbandoned = (): Promise<void> =>
  discardStaged(sql`"stagedAt" < ${new Date(Date.now() - ABANDONED_MS).toISOString()}::timestamptz`)
