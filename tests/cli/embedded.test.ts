import fs from 'node:fs'
import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import { db } from '@/lib/server/db/database'
import { lockFolder } from '@/lib/server/db/folder-lock'
import { openDatabase } from '@/lib/server/db/open'
import { tidy } from '@/lib/server/db/tidy'
import { temporaryFolder } from '../support/database'
import { range } from '../support/studies'

// A true first start: the other tests copy a template.
const folder = temporaryFolder()
let close
beforeAll(async () => void (close = await openDatabase({ folder }, '.')))
afterAll(async () => {
  await close?.()
  fs.rmSync(folder, { recursive: true })
})

test('every commit is synced to disk', async () => {
  const fsync = vi.spyOn(fs, 'fsyncSync')
  for (const at of range(20)) await db().secret.create({ data: { name: `n${at}`, value: '' } })
  expect(fsync.mock.calls.length).toBeGreaterThanOrEqual(20)
  fsync.mockRestore()
})

test('queries with parameters work, and leave turns for the event loop', async () => {
  let turns = 0
  let timer
  const count = () => (timer = setImmediate(() => count(turns++)))
  count()
  for (const at of range(20)) expect(await db().$queryRaw`SELECT ${at}::int AS at`).toEqual([{ at }])
  clearImmediate(timer)
  expect(turns).toBeGreaterThanOrEqual(19)
})

test('a table that has grown is analysed again, once', async () => {
  const known = async () =>
    (await db().$queryRaw`SELECT reltuples::int AS rows FROM pg_class WHERE relname = 'RateLimit'`)[0].rows
  const add = (from, to) =>
    db().$executeRaw`INSERT INTO "RateLimit" SELECT n::text, 0 FROM generate_series(${from}::int, ${to}::int) n`.then(
      tidy,
    )
  await add(1, 2000)
  await add(2001, 2010)
  expect(await known()).toBe(2000)
})

test('a folder has one lock', () => {
  const release = lockFolder(folder)
  expect(lockFolder(folder)).toBe(undefined)
  release()
  expect(lockFolder(folder)).toBeTypeOf('function')
})

test('a database from a newer version is refused', async () => {
  await db()
    .$executeRaw`INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at) VALUES ('x', 'x', '29990101000000_future', now())`
  await close()
  close = undefined
  await expect(openDatabase({ folder }, '.')).rejects.toThrow('newer version')
})
