import { unzipSync, Zip, type ZipInputFile } from 'fflate'
import { LIMITS, mebibytes } from '../domain/limits'
import { sum } from '../domain/numbers'
import { isProblem, Problem } from '../domain/problem'
import { withoutCommonFolder, type Files } from './files'
import { deflatedIn, GZIP_WRAPPING, type Packed } from './packed'

const DEFLATED = 8

export function zipParts(name: string, files: ReadonlyMap<string, Pick<Packed, 'gzip'>>): Uint8Array[] {
  const ready: Uint8Array[] = []
  const zip = new Zip((error, part) => {
    if (error) throw error
    ready.push(part)
  })
  for (const [path, { gzip }] of files) {
    const { data, crc, bytes } = deflatedIn(gzip)
    const entry: ZipInputFile = {
      filename: `${name}/${path}`,
      size: bytes,
      crc,
      compression: DEFLATED,
      mtime: new Date(2000, 0, 1),
    }
    zip.add(entry)
    entry.ondata!(null, data as Uint8Array<ArrayBuffer>, true)
  }
  zip.end()
  return ready
}

/** The size of that zip, from the sizes of the files' gzip streams. */
export function zipSize(name: string, sizes: Map<string, number>): number {
  const wrapping = { gzip: new Uint8Array(GZIP_WRAPPING) }
  const hollow = zipParts(name, new Map(Array.from(sizes.keys(), (path) => [path, wrapping])))
  return sum([...hollow.map(({ length }) => length), ...Array.from(sizes.values(), (size) => size - GZIP_WRAPPING)])
}

function unzip(name: string, archive: Uint8Array, limit: number, unpacks: boolean): Files {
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
        return unpacks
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

export function unzipFolder(name: string, archive: Uint8Array, limit: number = LIMITS.folderBytes): Files {
  checkZip(name, archive, limit)
  return withoutCommonFolder(unzip(name, archive, limit, true))
}

/** One that version 0.1.0 stored, in a folder of its own. */
export const unzipRelease = (archive: Uint8Array): Files => unzipFolder('The release', archive, LIMITS.releaseBytes)
