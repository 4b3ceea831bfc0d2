import { unzipSync, Zip, ZipDeflate } from 'fflate'
import { setImmediate } from 'node:timers/promises'
import { LIMITS, mebibytes } from '../domain/limits'
import { isProblem, Problem } from '../domain/problem'
import { withoutCommonFolder, type Files } from './files'

const SLICE = 256 * 1024

/** Compresses a slice at a time, so that other requests are served meanwhile. The same files give the same bytes. */
export async function* zipStream(name: string, files: Iterable<[string, Uint8Array]>): AsyncGenerator<Uint8Array> {
  const ready: Uint8Array[] = []
  const zip = new Zip((error, part) => {
    if (error) throw error
    ready.push(part)
  })
  for (const [path, bytes] of files) {
    const entry = Object.assign(new ZipDeflate(`${name}/${path}`, { level: 3 }), { mtime: new Date(2000, 0, 1) })
    zip.add(entry)
    for (let at = 0; at === 0 || at < bytes.length; at += SLICE) {
      entry.push(bytes.subarray(at, at + SLICE), at + SLICE >= bytes.length)
      yield* ready.splice(0)
      await setImmediate()
    }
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

function unzip(name: string, archive: Uint8Array, limit: number, keeps: boolean): Files {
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
        return keeps
      },
    })
    return new Map(Object.entries(entries).map(([path, bytes]) => [pathOf(path), bytes]))
  } catch (error) {
    throw isProblem(error) ? error : new Problem('invalid', `${name} is not a readable zip file.`)
  }
}

/** Refuses an archive that would unpack past `limit`, without unpacking it. */
export const checkZip = (name: string, archive: Uint8Array, limit: number): void =>
  void unzip(name, archive, limit, false)

export function unzipFolder(name: string, archive: Uint8Array): Files {
  checkZip(name, archive, LIMITS.folderBytes)
  return withoutCommonFolder(unzip(name, archive, LIMITS.folderBytes, true))
}
