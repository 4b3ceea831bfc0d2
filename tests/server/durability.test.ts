import fs from 'node:fs'
import http from 'node:http'
import net from 'node:net'
import path from 'node:path'
import zlib from 'node:zlib'
import { once } from 'node:events'
import { pipeline } from 'node:stream'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { administer, ON_POSTGRES } from '../support/database'
import { folderOf, fresh, installation, review, send, setUp, submit, withFaults } from '../support/installation'
import { run, start } from '../support/program'
import { GOOD, reviewed } from '../support/studies'

const SLOWLY = { timeout: 60_000, interval: 200 }

/** Every row but those that each start of a server writes. */
async function contents(env) {
  const file = fresh()
  expect((await run(['backup', '--out', file], env)).status).toBe(0)
  return zlib
    .gunzipSync(fs.readFileSync(file))
    .toString()
    .split('\n')
    .flatMap((line) => {
      const { table, rows = [] } = JSON.parse(line || '{}')
      return ['Link', 'Secret'].includes(table) ? [] : rows.map((row) => `${table} ${JSON.stringify(row)}`)
    })
    .sort()
}

describe('after a SIGKILL', () => {
  test('every acknowledged review is there', async () => {
    const env = await installation()
    const server = await start(['serve'], env)
    const token = await setUp(env)
    const inFlight = submit(server, token, await review(server, token, 7)).catch(() => null)
    await server.stop('SIGKILL')
    const acknowledged = (await inFlight) ? 8 : 7

    const again = await start(['serve'], env)
    const { progress } = await review(again, token, 0)
    await again.stop()
    expect(progress.done).toBeGreaterThanOrEqual(acknowledged)
    expect(progress.done + progress.left).toBe(20)
  })

  test('an import or a freeze has left no row behind, and can be made again', async () => {
    const env = await installation()
    const token = await setUp(env, 'owner')
    const more = folderOf({ ...reviewed({ questions: 12, seeds: [1] }), study: undefined })
    const importing = (study) => async (_, settings) =>
      (await run(['import', more, '--study', study], settings)).status === 0
    const freezing = (server) =>
      send(server, token, 'POST', 'studies/trial/releases', { release: 'p1' }).then(
        (reply) => reply.release === 'p1',
        () => false,
      )
    await (await start(['serve'], env)).stop()
    const before = await contents(env)

    for (const [KILL_AFTER, action] of [
      ['INSERT INTO "Review"', importing('trial')],
      ['INSERT INTO "Event"', importing('other')],
      ['INSERT INTO "public"."Release"', freezing],
    ]) {
      // On PostgreSQL a command does its own work, so it is the one that dies.
      const faulty = withFaults(env, { KILL_AFTER })
      const server = ON_POSTGRES && action !== freezing ? undefined : await start(['serve'], faulty)
      const isDone = await action(server, faulty)
      await server?.stop('SIGKILL')
      expect(isDone, KILL_AFTER).toBe(false)
      if (ON_POSTGRES) {
        await administer(`UPDATE "Study" SET "stagedAt" = "stagedAt" - interval '1 minute'`, env.DATABASE_URL)
        for (const study of ['trial', 'other']) await run(['import', more, '--study', study, '--dry-run'], env)
      }
      expect(await contents(env), KILL_AFTER).toEqual(before)
    }

    const server = await start(['serve'], env)
    expect([await importing('trial')(server, env), await freezing(server)]).toEqual([true, true])
    expect(await send(server, token, 'GET', 'studies/trial/releases/p1/verification')).toMatchObject({ passed: true })
    await server.stop()
  })

  test('a migration has left no table behind, and runs again', async () => {
    const env = await installation({ hasTables: false })
    await expect(start(['serve'], withFaults(env, { KILL_AFTER: 'ADD COLUMN' }))).rejects.toThrow()
    const server = await start(['serve'], env)
    expect((await review(server, await setUp(env), 1)).progress.done).toBe(1)
    await server.stop()
  })
})

test.skipIf(ON_POSTGRES)('of servers started together on one folder, one runs and the others say why not', async () => {
  const env = { SECONDREAD_DATA: fresh() }
  const outcomes = await Promise.allSettled([1, 2, 3].map(() => start(['serve'], env)))
  for (const { value } of outcomes) await value?.stop()
  expect(outcomes.flatMap(({ reason }) => reason?.message ?? [])).toEqual(
    Array(2).fill(expect.stringContaining('Another process has the data folder')),
  )
})

/** The refusal comes at once, nothing acknowledged is lost, and the same server takes the rest. */
async function ridesOut(server, token, { fail, mend, message }) {
  const queue = await review(server, token, 5)
  await fail()
  for (const refusal of [await submit(server, token, queue), await submit(server, token, queue)])
    expect(refusal).toMatchObject({ status: 503, detail: expect.stringContaining(message) })
  expect((await fetch(`${server.url}/api/ready`)).status).toBe(503)
  await mend()
  // A commit that was written and not synced may be there, so it is sent again, as the review page would.
  await vi.waitFor(async () => expect((await submit(server, token, queue)).progress.done).toBe(6), SLOWLY)
  expect((await review(server, token, 14)).progress).toMatchObject({ done: 20, left: 0 })
  await server.stop('SIGKILL')
  expect(server.output()).toMatch(/"route":"review","code":/)
}

test.skipIf(ON_POSTGRES)('a full disk gives a clear error, and the server recovers once there is space', async () => {
  const [env, flag, out] = [await installation(), fresh(), fresh()]
  const server = await start(['serve'], withFaults(env, { DISK_IS_FULL: flag }))
  await ridesOut(server, await setUp(env), {
    fail: () => fs.writeFileSync(flag, ''),
    mend: () => fs.rmSync(flag),
    message: 'The disk is full',
  })
  await run(['export', 'trial', '--out', out], env)
  expect(fs.readFileSync(path.join(out, 'reviews.jsonl'), 'utf8').trim().split('\n')).toHaveLength(20)
})

test.skipIf(ON_POSTGRES)(
  'a disk that syncs no directory will do, and one that fails to sync a file says so',
  async () => {
    const [env, flag] = [await installation(), fresh()]
    const server = await start(['serve'], withFaults(env, { SYNC_FAILS: flag }))
    await ridesOut(server, await setUp(env), {
      fail: () => fs.writeFileSync(flag, ''),
      mend: () => fs.rmSync(flag),
      message: 'The disk reported an error',
    })
  },
)

test.runIf(ON_POSTGRES)('a restart of PostgreSQL gives a clear error, and the server recovers', async () => {
  // To the server it is a restart: PostgreSQL ends its sessions, and its port is closed for a while.
  const url = new URL((await installation()).DATABASE_URL)
  const target = { host: url.hostname, port: url.port || 5432 }
  const door = net.createServer((socket) => pipeline(socket, net.connect(target), socket, () => undefined))
  await once(door.listen(0, '127.0.0.1'), 'listening')
  url.host = `127.0.0.1:${door.address().port}`
  const env = { DATABASE_URL: url.href }
  await ridesOut(await start(['serve'], env), await setUp(env), {
    fail() {
      door.close()
      return administer(
        `SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '${url.pathname.slice(1)}'`,
      )
    },
    mend: () => once(door.listen(url.port, '127.0.0.1'), 'listening'),
    message: 'The database cannot be reached',
  })
  door.close()
})

test.skipIf(ON_POSTGRES)('SIGTERM lets a request in flight finish, and the server exits with 0', async () => {
  const env = await installation()
  const server = await start(['serve'], env)
  const token = await setUp(env)
  const [{ id }] = (await review(server, token, 0)).assignments
  const request = http.request(`${server.url}/api/v1/assignments/${id}/review`, {
    method: 'PUT',
    headers: { authorization: `Bearer ${token}`, expect: '100-continue' },
  })
  await once(request, 'continue')
  const stopped = server.stop('SIGTERM')
  await vi.waitFor(() => expect(fetch(`${server.url}/api/health`)).rejects.toThrow(), SLOWLY)
  const [response] = await once(request.end(JSON.stringify({ labels: GOOD })), 'response')
  expect([response.resume().statusCode, await stopped]).toEqual([200, [0, null]])
})

test.skipIf(ON_POSTGRES)('a server goes on when nobody reads its log any more', async () => {
  const server = await start(['serve'], { ...(await installation()), SECONDREAD_LOG_REQUESTS: '1' })
  onTestFinished(() => server.stop('SIGKILL'))
  server.closeLog()
  for (const _ of [1, 2, 3]) expect((await fetch(`${server.url}/api/v1/studies`)).status).toBe(401)
})
