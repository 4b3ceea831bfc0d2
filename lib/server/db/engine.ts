import fs from 'node:fs'
import path from 'node:path'
import v8 from 'node:v8'
import { PGlite } from '@electric-sql/pglite'
import { NodeFS } from '@electric-sql/pglite/nodefs'
import { execFile } from 'node:child_process'
import { createRequire } from 'node:module'
import { promisify } from 'node:util'
import { DROP_STILL_VIEWS } from './still-view'

interface EmscriptenModule {
  NODEFS: {
    stream_ops: { fsync?: (stream: { nfd: number }) => number }
    /** Turns Node's error into an errno. Anything else that is thrown would unwind through PostgreSQL. */
    tryFSOperation: <T>(operation: () => T) => T
  }
  FS: { streams: ({ nfd?: number } | null)[] }
}

function sync(file: number): void {
  try {
    fs.fsyncSync(file)
  } catch (error) {
    // Windows and some mounts refuse to sync a directory. PostgreSQL's own builds go on without.
    const isRefusal = /^(EPERM|EACCES|EBADF|EINVAL|EISDIR|ENOTSUP)$/.test((error as NodeJS.ErrnoException).code ?? '')
    if (!isRefusal || !fs.fstatSync(file).isDirectory()) throw error
  }
}

/** PGlite's file system accepts fsync and does nothing, so a power cut could lose acknowledged writes. */
class DurableFolder extends NodeFS {
  private module?: EmscriptenModule

  override async init(...args: Parameters<NodeFS['init']>): ReturnType<NodeFS['init']> {
    const { emscriptenOpts } = await super.init(...args)
    const addFsync = (module: unknown): void => {
      this.module = module as EmscriptenModule
      const { NODEFS } = this.module
      NODEFS.stream_ops.fsync = ({ nfd }) => (NODEFS.tryFSOperation(() => sync(nfd)), 0)
    }
    return { emscriptenOpts: { ...emscriptenOpts, preRun: [...(emscriptenOpts.preRun ?? []), addFsync] } }
  }

  /** Closes the files of a database that has crashed, and must not write again. */
  abandon(): void {
    for (const stream of this.module?.FS.streams.splice(0) ?? [])
      if (stream?.nfd !== undefined) fs.closeSync(stream.nfd)
  }
}

const SETTINGS = [
  'fsync=on',
  'wal_sync_method=fsync',
  // There is no replica to feed.
  'wal_level=minimal',
  'max_wal_senders=0',
  'wal_init_zero=off',
  // Room for the log of a part of an import, which is then written in one piece.
  'wal_buffers=8MB',
  // So much of the log's space is kept for reuse at a checkpoint.
  'max_wal_size=256MB',
  // The operating system caches the files too, outside the process.
  'shared_buffers=48MB',
  'random_page_cost=1.1',
  'work_mem=16MB',
  // Everyone waits while statistics are gathered.
  'default_statistics_target=10',
]

export interface Engine {
  pglite: PGlite
  abandon: () => void
}

async function start(folder: string): Promise<Engine> {
  const files = new DurableFolder(folder)
  const startParams = [
    ...PGlite.defaultStartParams.filter((one) => one !== '-F'),
    ...SETTINGS.flatMap((one) => ['-c', one]),
  ]
  try {
    const pglite = await PGlite.create({ fs: files, startParams })
    await pglite.exec(DROP_STILL_VIEWS)
    return { pglite, abandon: () => files.abandon() }
  } catch (error) {
    files.abandon()
    throw error
  }
}

/** In a process of its own, since it takes 400 MB that would not be given back. */
export async function createDatabase(folder: string): Promise<void> {
  const script = 'require(process.argv[1]).PGlite.create(process.argv[2]).then((database) => database.close())'
  const library = createRequire(import.meta.url).resolve('@electric-sql/pglite')
  // It ends before optimised code would repay the compiling.
  const flags = ['--wasm-lazy-compilation', '--liftoff-only']
  await promisify(execFile)(process.execPath, [...flags, '-e', script, library, path.resolve(folder)])
}

function syncFolder(folder: string): void {
  for (const entry of fs.readdirSync(folder, { recursive: true, withFileTypes: true }).filter((one) => one.isFile())) {
    const file = fs.openSync(path.join(entry.parentPath, entry.name), 'r+')
    fs.fsyncSync(file)
    fs.closeSync(file)
  }
}

/** Starts PostgreSQL in this process, on a folder that it makes if need be. */
export async function startEngine(folder: string): Promise<Engine> {
  // Most of PostgreSQL is never run. Compiling it on demand takes less memory, and a third of the time.
  v8.setFlagsFromString('--wasm-lazy-compilation')
  if (!fs.existsSync(folder)) {
    // A first start that is cut short must not leave half a database behind.
    const draft = `${folder}.new`
    fs.rmSync(draft, { recursive: true, force: true })
    await createDatabase(draft)
    syncFolder(draft)
    fs.renameSync(draft, folder)
  }
  return start(folder)
}
