import path from 'node:path'
import pg from 'pg'
import type { PGlite } from '@electric-sql/pglite'
import { createPgConfig } from '@electric-sql/pglite/node-postgres'
import { Problem } from '../../domain/problem'
import { log } from '../log'
import { checkpointIfDue, repeatedly } from './checkpoints'
import { startEngine, type Engine } from './engine'
import { codeOf } from './failures'
import { collectGarbage } from './garbage'

type Reply = { name: string; severity?: string; code?: string }

/** What PostgreSQL would have said, had it made the sync that failed. */
const panicOf = ({ code, message }: NodeJS.ErrnoException): Reply =>
  Object.assign(new Error(message), { name: 'error', severity: 'PANIC', code: code === 'ENOSPC' ? '53100' : '58030' })

const RESTART_EVERY_MS = 2000
const SWEEP_BYTES = 2 ** 21
/** The protocol's Query and Sync, which are the messages that a client waits on. */
const AWAITED = ['Q', 'S'].map((type) => type.charCodeAt(0))

/**
 * A server that cannot write its log crashes, and recovers when it starts again. PGlite goes on from where it crashed,
 * and would hang or lose writes. So this drops it, repeats its last error to everyone, and starts another when it can.
 */
class Supervisor {
  readonly waitReady = Promise.resolve()
  /** Set when a connection is handed out: the transaction that saw the crash must not go on in a new database. */
  mayRestart = false
  onCrash?: () => void
  private crash?: Reply
  private triedAt = 0
  private unsent: Uint8Array[] = []
  private unswept = 0

  constructor(
    private readonly folder: string,
    private engine: Engine | undefined,
  ) {}

  get isRunning(): boolean {
    return !!this.engine
  }

  async execProtocolStream(part: Uint8Array): Promise<Reply[]> {
    // Each call into PostgreSQL has a cost, so the parts of a statement go in together.
    this.unsent.push(part)
    if (!AWAITED.includes(part[0]!)) return []
    const message = Buffer.concat(this.unsent.splice(0))
    if (!this.engine && this.mayRestart && Date.now() - this.triedAt > RESTART_EVERY_MS) {
      this.engine = await startEngine(this.folder).catch(() => undefined)
      this.triedAt = Date.now()
    }
    this.mayRestart = false
    if (this.engine) {
      const replies: Reply[] = await this.engine.pglite.execProtocolStream(message, { throwOnError: false })
      this.sweepAfter(message)
      const crash = replies.find(({ severity }) => severity === 'PANIC' || severity === 'FATAL')
      if (!crash) return replies
      this.drop(crash)
    }
    this.onCrash?.()
    return [this.crash!, { name: 'readyForQuery' }]
  }

  drop(crash: Reply): void {
    log.error({ code: crash.code }, 'The embedded database stopped, and will be started again')
    this.engine?.abandon()
    this.engine = undefined
    this.crash = crash
    this.onCrash?.()
  }

  /** The copies of large statements lie outside the heap. Left to pile up, they make V8 trace all of it to find them. */
  private sweepAfter({ length }: Uint8Array): void {
    if ((this.unswept += length) < SWEEP_BYTES) return
    this.unswept = 0
    collectGarbage('young')
  }

  close = async (): Promise<void> => this.engine?.pglite.close()
}

/** The caller holds the data folder's lock. */
export async function openEmbedded(dataFolder: string): Promise<{ pool: pg.Pool; close: () => Promise<void> }> {
  const folder = path.join(dataFolder, 'database')
  const engine = await startEngine(folder).catch((error: Error) => {
    throw new Problem(
      'unavailable',
      `Could not open the database in ${dataFolder}. Is the disk full or failing? (${error.message})`,
    )
  })
  const supervisor = new Supervisor(folder, engine)
  const config = createPgConfig(supervisor as unknown as PGlite)
  const { connection } = config
  supervisor.onCrash = () => Object.assign(connection, { parsedStatements: {}, submittedNamedStatements: {} })

  // node-postgres passes its type parsers as `types`, where the protocol expects a list of ids.
  const parse = connection.parse.bind(connection)
  connection.parse = (query: { types?: unknown }) =>
    parse({ ...query, types: Array.isArray(query.types) ? query.types : undefined })

  // Queries finish in microtasks, so back-to-back ones would keep the event loop from serving anyone else.
  const emit = connection.emit.bind(connection)
  connection.emit = (event: string, ...args: unknown[]): boolean =>
    event === 'readyForQuery' ? !!setImmediate(emit, event, ...args) : emit(event, ...args)

  const pool = new pg.Pool({ ...config, max: 1, idleTimeoutMillis: 0 } as pg.PoolConfig)
  pool.on('acquire', () => (supervisor.mayRestart = true))
  const stopCheckpoints = repeatedly(async () => {
    if (!supervisor.isRunning) return
    await checkpointIfDue(pool, folder, (error) => supervisor.drop(panicOf(error))).catch((error: unknown) =>
      log.warn({ code: codeOf(error) }, 'Could not shorten the embedded database’s log'),
    )
  })
  async function close(): Promise<void> {
    // A pool that is ending never answers those who wait for it.
    await stopCheckpoints()
    await pool.end()
    await supervisor.close()
  }
  return { pool, close }
}
