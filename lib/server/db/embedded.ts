import { PGlite } from '@electric-sql/pglite'
import { createPgConfig } from '@electric-sql/pglite/node-postgres'
import { NodeFS } from '@electric-sql/pglite/nodefs'
import fs from 'node:fs'
import path from 'node:path'
import v8 from 'node:v8'
import type { PoolConfig } from 'pg'

interface EmscriptenModule {
  NODEFS: { stream_ops: { fsync?: (stream: { nfd?: number }) => number } }
}

/** PGlite's file system accepts fsync and does nothing, so a power cut could lose acknowledged writes. */
class DurableFolder extends NodeFS {
  override async init(...args: Parameters<NodeFS['init']>): ReturnType<NodeFS['init']> {
    const { emscriptenOpts } = await super.init(...args)
    const addFsync = (module: unknown): void => {
      ;(module as EmscriptenModule).NODEFS.stream_ops.fsync = ({ nfd }) => {
        if (nfd !== undefined) fs.fsyncSync(nfd)
        return 0
      }
    }
    return { emscriptenOpts: { ...emscriptenOpts, preRun: [...(emscriptenOpts.preRun ?? []), addFsync] } }
  }
}

const START_PARAMETERS = [
  ...PGlite.defaultStartParams.filter((parameter) => parameter !== '-F'),
  ...[
    'fsync=on',
    'wal_sync_method=fsync',
    'shared_buffers=48MB',
    'random_page_cost=1.1',
    'default_statistics_target=10',
    'wal_level=minimal',
    'max_wal_senders=0',
    'wal_init_zero=off',
    'work_mem=16MB',
  ].flatMap((setting) => ['-c', setting]),
]

async function start(folder: string): Promise<PGlite> {
  if (!fs.existsSync(folder)) {
    // A first start that is cut short must not leave half a database behind.
    const draft = `${folder}.new`
    fs.rmSync(draft, { recursive: true, force: true })
    await (await PGlite.create({ fs: new DurableFolder(draft), startParams: START_PARAMETERS })).close()
    fs.renameSync(draft, folder)
  }
  return PGlite.create({ fs: new DurableFolder(folder), startParams: START_PARAMETERS })
}

/** The caller holds the data folder's lock. */
export async function openEmbedded(dataFolder: string): Promise<{ config: PoolConfig; close: () => Promise<void> }> {
  // Most of PostgreSQL is never run. Compiling it on demand takes less memory, and a third of the time.
  v8.setFlagsFromString('--wasm-lazy-compilation')
  const pglite = await start(path.join(dataFolder, 'database'))
  const config = createPgConfig(pglite)
  const { connection } = config

  // node-postgres passes its type parsers as `types`, where the protocol expects a list of ids.
  const parse = connection.parse.bind(connection)
  connection.parse = (query: { types?: unknown }) =>
    parse({ ...query, types: Array.isArray(query.types) ? query.types : undefined })

  // Queries finish in microtasks, so back-to-back ones would keep the event loop from serving anyone else.
  const emit = connection.emit.bind(connection)
  connection.emit = (event: string, ...args: unknown[]): boolean =>
    event === 'readyForQuery' ? !!setImmediate(emit, event, ...args) : emit(event, ...args)

  return { config: { ...config, max: 1, idleTimeoutMillis: 0 } as PoolConfig, close: () => pglite.close() }
}
