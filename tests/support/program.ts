// Runs the built command as a user would.
import fs from 'node:fs'
import path from 'node:path'
import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { PROGRAM_FLAGS } from './flags'

const PROGRAM = process.env.TEST_PROGRAM ?? path.resolve('dist/secondread.js')
const environment = (env) => ({ ...process.env, AUTH_URL: '', DATABASE_URL: '', ...env })

export const run = (args, env = {}) =>
  new Promise((resolve) =>
    execFile(
      process.execPath,
      [...PROGRAM_FLAGS, PROGRAM, ...args],
      { env: environment(env), maxBuffer: 2 ** 30 },
      (error, stdout, stderr) =>
        resolve({ status: error ? (error.code ?? error.signal) : 0, stdout: stdout.trim(), stderr }),
    ),
  )

/** Starts `serve` or `demo` on a free port, and resolves once it answers. */
export async function start(args, env = {}, port = 0) {
  const child = spawn(process.execPath, [...PROGRAM_FLAGS, PROGRAM, ...args, '--port', String(port)], {
    env: environment(env),
  })
  let output = ''
  const closed = once(child, 'close')
  await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (data) => (output += data).includes('Second Read is at') && resolve())
    closed.then(() => reject(new Error(output)))
  })
  const url = /Second Read is at (\S+)/.exec(output)[1]
  if (!env.AUTH_URL) await fetch(`${url}/api/health`)
  return {
    url,
    pid: child.pid,
    output: () => output,
    closeLog: () => child.stderr.destroy(),
    stop: (signal = 'SIGTERM') => (child.kill(signal), closed),
  }
}

export function writeFolder(folder, files) {
  fs.mkdirSync(folder, { recursive: true })
  for (const [name, bytes] of files) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true })
    fs.writeFileSync(path.join(folder, name), bytes)
  }
  return folder
}
