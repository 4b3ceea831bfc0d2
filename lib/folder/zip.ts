import zlib from 'node:zlib'
import { unzipSync, Zip, type ZipInputFile } from 'fflate'
import { setImmediate } from 'node:timers/promises'
import { promisify } from 'node:util'
import { LIMITS, mebibytes } from '../domain/limits'
import { isProblem, Problem } from '../domain/problem'
import { withoutCommonFolder, type Files } from './files'

const DEFLATED = 8
/** Two of the thread pool's four threads are left to sign-ins and files. */
const lanes: Promise<unknown>[] = [Promise.resolve(), Promise.resolve()]
const deflated = new WeakMap<Uint8Array, Promise<Uint8Array<ArrayBuffer>>>()

function deflate(bytes: Uint8Array): Promise<Uint8Array<ArrayBuffer>> {
  if (!deflated.has(bytes)) {
    // With room for the whole result, the pool needs nothing more of this thread.
    const options = { level: 1, chunkSize: bytes.length + 1024 }
    const result = lanes.shift()!.then(() => promisify(zlib.deflateRaw)(bytes, options))
    lanes.push(result.then(Boolean, Boolean))
    deflated.set(bytes, result)
  }
  return deflated.get(bytes)!
}

/** Starts to compress files on the thread pool, so that this thread can do other work before it asks for their zip. */
export async function deflateAhead(files: Files): Promise<void> {
  for (const bytes of [...files.values()].sort((a, b) => b.length - a.length)) void deflate(bytes)
  await setImmediate()
}

export async function* zipStream(name: string, files: Files): AsyncGenerator<Uint8Array> {
  const ready: Uint8Array[] = []
  const zip = new Zip((error, part) => {
    if (error) throw error
    ready.push(part)
  })
  await deflateAhead(files)
  for (const [path, bytes] of files) {
    const about = { filename: `${name}/${path}`, size: bytes.length, crc: zlib.crc32(bytes) }
    const entry: ZipInputFile = { ...about, compression: DEFLATED, mtime: new Date(2000, 0, 1) }
    zip.add(entry)
    entry.ondata!(null, await deflate(bytes), true)
    yield* ready.splice(0)
  }
  zip.end()
  yield* ready
}

export async function collect(parts: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): Promise<Uint8Array[]> {
  const all: Uint8Array[] = []
  for await (const part of parts) all.push(part)
  return all
}

export const zipFolder = async (name: string, files: Files): Promise<Uint8Array> =>
  Buffer.concat(await collect(zipStream(name, files)))

function unzip(name: string, archive: Uint8Array, limit: number, keeps: (path: string) => boolean): Files {
  // Windows PowerShell 5 writes backslashes between folders.
  const pathOf = (written: string): string => written.replaceAll('\\', '/')
  const seen = new Set<string>()
  let unpacked = 0
  try {
    const entries = unzipSync(archive, {
      filter(entry) {
        const path = pathOf(entry.name)
        if (path.endsWith('/') || path.startsWith('__MACOSX/')) return false
        if (seen.has(path)) throw new Problem('invalid', `${name} holds ${path} twice.`)
        seen.add(path)
        if ((unpacked += entry.originalSize) > limit || seen.size > LIMITS.files)
          throw new Problem('too_large', `${name} unpacks to more than ${mebibytes(limit)} or ${LIMITS.files} files.`)
        return keeps(path)
      },
    })
    return new Map(Object.entries(entries).map(([path, bytes]) => [pathOf(path), bytes]))
  } catch (error) {
    throw isProblem(error) ? error : new Problem('invalid', `${name} is not a readable zip file.`)
  }
}

/** Refuses an archive that would unpack past `limit`, without unpacking it. */
export const checkZip = (name: string, archive: Uint8Array, limit: number): void =>
  void unzip(name, archive, limit, () => false)

export function unzipFolder(
  name: string,
  archive: Uint8Array,
  limit: number = LIMITS.folderBytes,
  keeps = (_path: string): boolean => true,
): Files {
  checkZip(name, archive, limit)
  return withoutCommonFolder(unzip(name, archive, limit, keeps))
}

/** One that the app froze, and so has in a folder of its own. */
export const unzipRelease = (archive: Uint8Array, parts: 'all' | 'without_source' = 'all'): Files =>
  unzipFolder('The release', archive, LIMITS.releaseBytes, (path) => parts === 'all' || path.split('/')[1] !== 'source')
