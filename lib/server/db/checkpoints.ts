// In one process PostgreSQL has no checkpointer. Its log would grow until the server stopped, and be replayed whole after a crash.
import fs from 'node:fs/promises'
import path from 'node:path'
import type pg from 'pg'

type OnSyncFailure = (error: NodeJS.ErrnoException) => void

const EVERY_MS = 5000
const MOST_LOG_BYTES = 2 ** 28

/** Nobody is served during a checkpoint, so what it would wait for the disk to write is written first, on other threads. */
async function syncTables(folder: string, onFailure: OnSyncFailure): Promise<void> {
  for (const name of await fs.readdir(folder)) {
    // One that has gone since, or cannot be opened, is left to the checkpoint.
    const file = await fs.open(path.join(folder, name), 'r+').catch(() => undefined)
    if (!file) continue
    try {
      await file.sync()
    } catch (error) {
      onFailure(error as NodeJS.ErrnoException)
      throw error
    } finally {
      await file.close()
    }
  }
}

/** A failed sync may be reported only once, so after `onSyncFailure` no checkpoint may follow until the log has been replayed. */
export async function checkpointIfDue(pool: pg.Pool, folder: string, onSyncFailure: OnSyncFailure): Promise<void> {
  const { rows } = await pool.query<{ table: string }>(
    `SELECT pg_relation_filepath('pg_class') AS table FROM pg_control_checkpoint() WHERE pg_current_wal_insert_lsn() - redo_lsn > $1`,
    [MOST_LOG_BYTES],
  )
  if (!rows[0]) return
  await syncTables(path.join(folder, path.dirname(rows[0].table)), onSyncFailure)
  await pool.query('CHECKPOINT')
}

/** Runs it again and again, never twice at once. Gives the way to stop. */
export function repeatedly(work: () => Promise<void>): () => Promise<void> {
  let running: Promise<void> | undefined
  const timer = setInterval(() => void (running ??= work().finally(() => (running = undefined))), EVERY_MS).unref()
  return async () => {
    clearInterval(timer)
    await running
  }
}
