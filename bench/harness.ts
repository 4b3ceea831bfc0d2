import fs from 'node:fs'
import path from 'node:path'
import { execFileSync } from 'node:child_process'
import { median } from '../lib/domain/numbers'
import { emptyDatabase, temporaryFolder } from '../tests/support/database'
import { PROGRAM_FLAGS } from '../tests/support/flags'
import { run, start, writeFolder } from '../tests/support/program'
import { range } from '../tests/support/studies'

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

const PASS = `const began = performance.now()
for (const name of fs.readdirSync('.').filter((one) => one.endsWith('.jsonl')))
  for (const line of fs.readFileSync(name, 'utf8').split('\\n')) if (line) JSON.parse(line)
console.log(String(performance.now() - began))`

/** The milliseconds that a new process takes to read and parse a study's files: the unit for work that grows with the study. */
export const pass = (folder) =>
  median(range(5).map(() => Number(execFileSync(process.execPath, ['-e', PASS], { cwd: folder }))))
