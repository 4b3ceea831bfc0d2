import fs from 'node:fs'
import path from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { expect, onTestFinished, test, vi } from 'vitest'
import { openEmbedded } from '@/lib/server/db/embedded'
import { emptyDatabase, ON_POSTGRES, temporaryFolder } from '../support/database'

async function opened(folder) {
  const { pool, close } = await openEmbedded(folder)
  onTestFinished(close)
  const one = async (statement) => Object.values((await pool.query(statement)).rows[0] ?? {})[0]
  return {
    one,
    add: () => one(`INSERT INTO bulk SELECT 'x' FROM generate_series(1, 1000)`),
    lastCheckpoint: () => one('SELECT redo_lsn FROM pg_control_checkpoint()'),
  }
}

// The limit is the real one, so this logs more than 256 MiB.
test.skipIf(ON_POSTGRES)(
  'a long log is cut, after a failed sync only by replaying it, and a crash loses nothing',
  async () => {
    const { location, drop } = await emptyDatabase()
    onTestFinished(drop)
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] })
    onTestFinished(() => void (vi.useRealTimers(), vi.restoreAllMocks()))
    const { one, add, lastCheckpoint } = await opened(location.folder)
    const fillLog = () =>
      one(`SELECT count(pg_logical_emit_message(true, '', repeat('x', 1048576))) FROM generate_series(1, 257)`)
    const checkpointAfter = (before) =>
      vi.waitFor(
        async () => {
          vi.advanceTimersByTime(5000)
          expect(await lastCheckpoint()).not.toBe(before)
        },
        { timeout: 60_000, interval: 200 },
      )
    await one('CREATE TABLE bulk (text text)')
    const first = await lastCheckpoint()
    await add()
    vi.advanceTimersByTime(5000)
    expect([await lastCheckpoint(), await lastCheckpoint()]).toEqual([first, first])

    await fillLog()
    const synced = []
    const { fsyncSync, fstatSync } = fs
    vi.spyOn(fs, 'fsyncSync').mockImplementation((file) => (synced.push(fstatSync(file).ino), fsyncSync(file)))
    await checkpointAfter(first)
    const table = path.join(location.folder, 'database', await one(`SELECT pg_relation_filepath('bulk')`))
    expect(synced).toContain(fs.statSync(table).ino)

    await add()
    const crashed = temporaryFolder()
    onTestFinished(() => fs.rmSync(crashed, { recursive: true }))
    fs.cpSync(location.folder, crashed, { recursive: true })
    expect(await (await opened(crashed)).one('SELECT count(*)::int FROM bulk')).toBe(2000)

    // A temporary table lasts only as long as the database runs.
    const second = await lastCheckpoint()
    await one('CREATE TEMP TABLE running ()')
    await fillLog()
    const handle = await fs.promises.open(table)
    vi.spyOn(Object.getPrototypeOf(handle), 'sync').mockRejectedValueOnce(Object.assign(new Error(), { code: 'EIO' }))
    await handle.close()
    await checkpointAfter(second)
    expect([await one(`SELECT to_regclass('running')`), await one('SELECT count(*)::int FROM bulk')]).toEqual([
      null,
      2000,
    ])
  },
)

test.skipIf(ON_POSTGRES)('it closes while a look at the log waits for the connection', async () => {
  const { location, drop } = await emptyDatabase()
  onTestFinished(drop)
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] })
  onTestFinished(() => void vi.useRealTimers())
  const { pool, close } = await openEmbedded(location.folder)
  const busy = await pool.connect()
  vi.advanceTimersByTime(5000)
  const closing = close()
  await setImmediate()
  busy.release()
  await closing
  expect(pool.ended).toBe(true)
})
