import fs from 'node:fs'
import http from 'node:http'
import os from 'node:os'
import path from 'node:path'
import { once } from 'node:events'
import type { AddressInfo } from 'node:net'
import { PATH_HEADER } from '../contracts/paths'
import { Problem } from '../domain/problem'
import { resumeChanges } from '../server/access/in-transaction'
import { noteOldRemovals } from '../server/amend/note-old-removals'
import { lockFolder } from '../server/db/folder-lock'
import { openDatabase, type Location } from '../server/db/open'
import { discardAbandoned } from '../server/db/staging'
import { tidy } from '../server/db/tidy'
import { startPool } from '../server/jobs/pool'
import { log } from '../server/log'
import { isLoopback, isSecure, rememberAddress } from '../server/people/address'
import { refreshOutcomes } from '../server/sight/outcomes'
import { storedSecret } from '../server/store/secrets'
import { runHere } from './operations'
import { warn } from './output'
import { PACKAGE_ROOT } from './package-root'
import { forgetRelay, startRelay } from './relay'
import { takeSubmission } from './submissions'

export interface Listening {
  port: number
  host: string
  dev?: boolean
}

const TIDY_EVERY_MS = 1000
const DRAIN_MS = 10_000

function addressOf(host: string, port: number): string {
  if (process.env.AUTH_URL) return new URL(process.env.AUTH_URL).origin
  const onNetwork = Object.values(os.networkInterfaces())
    .flat()
    .find((one) => one?.family === 'IPv4' && !one.internal)?.address
  // Next reads 127.0.0.1 as localhost, and a provider would refuse the changed address.
  if (process.env.OIDC_ISSUER && isLoopback(host)) return `http://localhost:${port}`
  const name = host === '0.0.0.0' || host === '::' ? (onNetwork ?? '127.0.0.1') : host
  return `http://${name.includes(':') ? `[${name}]` : name}:${port}`
}

function checkSetUp({ dev }: Listening): void {
  const given = process.env.AUTH_URL
  if (given && !(URL.canParse(given) && /^https?:\/\/[^/]+\/?$/.test(given)))
    throw new Problem(
      'invalid',
      `AUTH_URL must be an address with no path, such as https://review.example.org, not "${given}".`,
    )
  if (process.env.OIDC_ISSUER && !(process.env.OIDC_CLIENT_ID && process.env.OIDC_CLIENT_SECRET))
    throw new Problem('invalid', 'OIDC_ISSUER needs OIDC_CLIENT_ID and OIDC_CLIENT_SECRET.')
  if (!dev && !fs.existsSync(path.join(PACKAGE_ROOT, '.next', 'BUILD_ID')))
    throw new Problem('invalid', 'The app is not built. Run "npm run build".')
}

async function listen(server: http.Server, { host, port }: Listening): Promise<number> {
  await once(server.listen(port, host), 'listening').catch((error: NodeJS.ErrnoException) => {
    throw new Problem(
      'invalid',
      error.code === 'EADDRINUSE'
        ? `Port ${port} is in use. Choose another with --port.`
        : `Cannot listen on ${host}:${port} (${error.code}).`,
    )
  })
  return (server.address() as AddressInfo).port
}

function tidyWhileInUse(server: http.Server): void {
  const tidyUp = (): Promise<void> =>
    discardAbandoned()
      .then(tidy)
      .then(refreshOutcomes)
      .catch(() => log.warn('Could not tidy the database'))
      .then(() => tidyWhileInUse(server))
  server.once('request', () => setTimeout(tidyUp, TIDY_EVERY_MS).unref())
}

const isLocal = ({ host }: Listening): boolean => isLoopback(host) && !process.env.AUTH_URL

async function nextHandler(options: Listening, server: http.Server, port: number): Promise<http.RequestListener> {
  Object.assign(process.env, { NODE_ENV: options.dev ? 'development' : 'production', NEXT_TELEMETRY_DISABLED: '1' })
  const { default: next } = await import('next')
  const app = next({
    dev: !!options.dev,
    dir: PACKAGE_ROOT,
    hostname: 'localhost',
    port,
    httpServer: server,
    quiet: !options.dev,
  })
  await app.prepare()
  const handle = app.getRequestHandler()
  return (request, response) => {
    request.headers[PATH_HEADER] = request.url?.replace(/[?&]_rsc=[^&]*/, '')
    // It depends on AUTH_URL, which is not known when next.config.ts is built.
    if (isSecure()) response.setHeader('Strict-Transport-Security', 'max-age=15552000')
    // Compressing a reply can take longer than making it, and gains nothing on one machine.
    if (isLocal(options)) delete request.headers['accept-encoding']
    if (!takeSubmission(request, response)) void handle(request, response)
  }
}

/**
 * Serves the app until the process is told to stop. `prepare` runs once the database is open and before any request,
 * and gives the lines to greet with. `cleanUp` runs last.
 */
export async function launch(
  location: Location,
  options: Listening,
  prepare: () => Promise<string[]>,
  cleanUp?: () => void,
): Promise<void> {
  const steps: (() => unknown)[] = cleanUp ? [cleanUp] : []
  const stop = async (): Promise<void> => {
    while (steps.length > 0) await steps.pop()!()
  }
  try {
    checkSetUp(options)
    if ('folder' in location) {
      const unlock = lockFolder(location.folder)
      if (!unlock)
        throw new Problem(
          'unavailable',
          `Another process has the data folder ${location.folder}. Stop it, or set SECONDREAD_DATA to another folder.`,
        )
      steps.push(unlock)
      forgetRelay(location.folder)
    }
    steps.push(await openDatabase(location, PACKAGE_ROOT))
    process.env.AUTH_SECRET ||= await storedSecret('auth')

    // Requests that arrive during start-up wait for it, rather than fail.
    const early: Parameters<http.RequestListener>[] = []
    let handler: http.RequestListener = (...request) => void early.push(request)
    const server = http.createServer({ requestTimeout: 0, keepAliveTimeout: 65_000 }, (request, response) =>
      handler(request, response),
    )
    const port = await listen(server, options)
    steps.push(async () => {
      setTimeout(() => server.closeAllConnections(), DRAIN_MS).unref()
      setInterval(() => server.closeIdleConnections(), 50).unref()
      await once(server.close(), 'close')
    })
    const address = addressOf(options.host, port)
    await rememberAddress(address)
    // The provider sends people back to one registered address.
    if (process.env.OIDC_ISSUER) process.env.AUTH_URL ||= address
    const greeting = await prepare()
    await noteOldRemovals()
    // The threads stop after the server, whose last requests may need them.
    steps.splice(-1, 0, await startPool(path.join(PACKAGE_ROOT, 'dist', 'worker.js')))
    if ('folder' in location) {
      steps.push(await startRelay(location.folder, ({ name, input }, onProgress) => runHere(name, input, onProgress)))
    }
    tidyWhileInUse(server)
    resumeChanges().catch(() => log.warn('Could not finish a change that was under way'))
    const ready = await nextHandler(options, server, port)
    warn(
      `Second Read is at ${address}`,
      ...(isLocal(options) ? ['Only this machine can reach it. To let others in, add --host 0.0.0.0.'] : []),
    )
    process.stdout.write(greeting.map((line) => `${line}\n`).join(''))
    handler = ready
    for (const request of early) handler(...request)
  } catch (error) {
    await stop()
    throw error
  }
  let stopping: Promise<void> | undefined
  for (const signal of ['SIGINT', 'SIGTERM'])
    process.on(signal, () => (stopping ??= stop().then(() => process.exit(0))))
}
