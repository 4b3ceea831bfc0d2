import fs from 'node:fs'
import path from 'node:path'
import { emptyDatabase, temporaryFolder } from '../tests/support/database'
import { PROGRAM_FLAGS } from '../tests/support/flags'
import { run, start, writeFolder } from '../tests/support/program'

// The program is timed as users run it.
PROGRAM_FLAGS.length = 0

export async function timed(action) {
  const began = performance.now()
  await action()
  return performance.now() - began
}

export const seconds = (ms) => `${(ms / 1000).toFixed(2)} s`

/** From Linux's own account of the process. */
export function memory({ pid }, field) {
  const status = fs.readFileSync(`/proc/${pid}/status`, 'utf8')
  return `${Math.round(new RegExp(`${field}:\\s+(\\d+)`).exec(status)[1] / 1024)} MB`
}

export async function command(args, env = {}) {
  const { status, stdout, stderr } = await run(args, env)
  if (status !== 0) throw new Error(stderr)
  return stdout
}

export async function withFolder(files, work) {
  const scratch = temporaryFolder()
  try {
    return await work(writeFolder(path.join(scratch, 'study'), files), (name) => path.join(scratch, name))
  } finally {
    fs.rmSync(scratch, { recursive: true })
  }
}

export async function withServer(work) {
  const database = await emptyDatabase()
  const server = await start(['serve'], database.env)
  try {
    return await work({ ...server, command: (...args) => command(args, database.env) })
  } finally {
    await server.stop()
    await database.drop()
  }
}

/** Signs a new member in, in this page. */
export async function join(page, server, role, name = `${role}-${performance.now()}`) {
  await page.goto(await server.command('member', 'add', 'bench', `${name}@example.org`, '--role', role))
  await page.getByLabel('Name').fill(role)
  await page.getByLabel('Password').fill('a long enough password')
  await page.getByRole('button', { name: 'Join' }).click()
  await page.waitForURL(/studies/)
}

/** Reads and parses a study's files. The time that this takes is the unit for work that grows with the study. */
export function pass(folder) {
  for (const name of fs.readdirSync(folder).filter((one) => one.endsWith('.jsonl')))
    for (const line of fs.readFileSync(path.join(folder, name), 'utf8').split('\n')) if (line) JSON.parse(line)
}
