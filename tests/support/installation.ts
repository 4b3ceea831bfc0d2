// A database with a small study, used through the built command and the API.
import fs from 'node:fs'
import path from 'node:path'
import { onTestFinished } from 'vitest'
import { emptyDatabase, temporaryFolder } from './database'
import { run, writeFolder } from './program'
import { filesOf, GOOD, sample } from './studies'

/** A path that nothing has yet. Like a database, it lasts for one test. */
export function fresh() {
  const folder = temporaryFolder()
  onTestFinished(() => fs.rmSync(folder, { recursive: true }))
  return path.join(folder, 'fresh')
}

export const folderOf = (rows) => writeFolder(fresh(), filesOf(rows))

export async function installation(options) {
  const { env, drop } = await emptyDatabase(options)
  onTestFinished(drop)
  return env
}

export const withFaults = (env, faults) => ({
  ...env,
  ...faults,
  NODE_OPTIONS: `--import ${new URL('faults.mjs', import.meta.url)}`,
})

/** Imports 20 answers, and gives the token of a member. */
export async function setUp(env, role = 'reviewer') {
  await run(['import', folderOf(sample({ questions: 10 })), '--study', 'trial'], env)
  return (await run(['member', 'add', 'trial', 'ann@example.org', '--role', role, '--token'], env)).stdout
}

export const send = ({ url }, token, method, route, body) =>
  fetch(`${url}/api/v1/${route}`, {
    method,
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
    body: JSON.stringify(body),
  }).then((response) => response.json())

export const submit = (server, token, { assignments }) =>
  send(server, token, 'PUT', `assignments/${assignments[0].id}/review`, { labels: GOOD })

/** Submits `most` reviews. Gives the queue that is left. */
export async function review(server, token, most) {
  let queue = await send(server, token, 'POST', 'studies/trial/queue')
  for (let done = 0; done < most; done++) queue = await submit(server, token, queue)
  return queue
}
