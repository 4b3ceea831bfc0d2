import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { ON_POSTGRES } from '../support/database'
import { fresh, installation, review, setUp, withFaults } from '../support/installation'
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
  const out = fresh()
  await run(['export', 'trial', '--out', out], last)
  expect(fs.readFileSync(`${out}/events.jsonl`, 'utf8').match(/"backed_up"/g)).toHaveLength(2)
  await restored.stop()
})

test('a backup that is killed leaves no file, and a command whose server dies says so', async () => {
  const [env, folder] = [await installation(), fresh()]
  const faulty = withFaults(env, { KILL_AFTER: 'FROM "Answer" t' })
  const backUp = (settings) => run(['backup', '--out', path.join(folder, 'backup')], settings)
  expect([(await backUp(faulty)).status, fs.readdirSync(folder)]).toEqual(['SIGKILL', []])
  if (ON_POSTGRES) return
  await start(['serve'], faulty)
  expect(await backUp(env)).toMatchObject({ status: 2, stderr: expect.stringMatching(/^The server stopped.*\n$/) })
  expect(fs.readdirSync(folder)).toEqual([])
})
