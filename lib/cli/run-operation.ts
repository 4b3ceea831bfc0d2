import fs from 'node:fs'
import path from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { Problem } from '../domain/problem'
import { dataFolder, lockFolder } from '../server/db/folder-lock'
import type { Location } from '../server/db/open'
import { outcomeOf, valueIn } from '../server/jobs/outcome'
import type { Operations } from './operations'
import { showProgress, warn } from './output'
import { PACKAGE_ROOT } from './package-root'
import { forgetRelay, sendToServer, type Request } from './relay'

const CREATING: Request['name'][] = ['importStudy', 'restore']
const RETRY_MS = 200
const PATIENCE_MS = 10 * 60_000

async function runAt(location: Location, { name, input }: Request): Promise<unknown> {
  const [{ openDatabase }, { runHere }] = await Promise.all([import('../server/db/open'), import('./operations')])
  const close = await openDatabase(location, PACKAGE_ROOT)
  return valueIn(await outcomeOf(() => runHere(name, input, showProgress)).finally(close))
}

async function run(request: Request): Promise<unknown> {
  if (process.env.DATABASE_URL) return runAt({ url: process.env.DATABASE_URL }, request)
  const folder = dataFolder()
  if (!CREATING.includes(request.name) && !fs.existsSync(path.join(folder, 'database')))
    throw new Problem(
      'not_found',
      `There is no database in ${folder}. Run this where the server runs, or set SECONDREAD_DATA or DATABASE_URL.`,
    )
  for (let waited = 0; waited < PATIENCE_MS; waited += RETRY_MS) {
    const unlock = lockFolder(folder)
    if (unlock) {
      forgetRelay(folder)
      return runAt({ folder }, request).finally(unlock)
    }
    const outcome = await sendToServer(folder, request, showProgress)
    if (outcome) return outcome.value
    if (waited === 25 * RETRY_MS) warn(`Waiting for another process to finish with ${folder}…`)
    await setTimeout(RETRY_MS)
  }
  throw new Problem('unavailable', `Another process still has ${folder}.`)
}

/** Runs an operation on the database, whether or not a server has it open. */
export const runOperation = <Name extends keyof Operations>(
  name: Name,
  input: Parameters<Operations[Name]>[0],
): ReturnType<Operations[Name]> => run({ name, input }) as ReturnType<Operations[Name]>
