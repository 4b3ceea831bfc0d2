import fs from 'node:fs'
import { expect, test } from 'vitest'
import { fresh, installation, review, setUp } from '../support/installation'
import { run, start } from '../support/program'

test('a backup made while serving restores whole, into an empty database only', async () => {
  const [env, file] = [await installation(), fresh()]
  const server = await start(['serve'], env)
  const token = await setUp(env)
  await review(server, token, 5)
  expect((await run(['backup', '--out', file], { SECONDREAD_DATA: fresh() })).stderr).toContain('There is no database')
  expect((await run(['backup', '--out', file], env)).stderr).toContain('1 account and 1 study')
  expect((await run(['restore', file], env)).stderr).toContain('has accounts or studies')
  await server.stop()

  // On PostgreSQL this goes to the embedded database, and back.
  const [embedded, cut, second] = [{ SECONDREAD_DATA: fresh() }, fresh(), fresh()]
  fs.writeFileSync(cut, fs.readFileSync(file).subarray(0, -200))
  expect((await run(['restore', cut], embedded)).stderr).toContain('is not a whole')
  expect((await run(['restore', file], embedded)).status).toBe(0)
  await run(['backup', '--out', second], embedded)
  const last = await installation()
  expect((await run(['restore', second], last)).status).toBe(0)

  const restored = await start(['serve'], last)
  expect((await review(restored, token, 15)).progress).toMatchObject({ done: 20, left: 0 })
  await restored.stop()
})
