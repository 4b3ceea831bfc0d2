// Files are compressed as they are written, on the thread pool. One gzip stream can be stored, and put in a zip, as it is.
import zlib from 'node:zlib'
import { createHash } from 'node:crypto'
import { finished } from 'node:stream/promises'
import { promisify } from 'node:util'
import { sha256, type Files } from './files'

export interface Packed {
  /** These two are of the file itself. */
  sha256: string
  bytes: number
  gzip: Uint8Array
}
export type PackedFiles = Map<string, Packed>

const PIECE_BYTES = 2 ** 20

export class Packer {
  private readonly hash = createHash('sha256')
  private readonly pieces: Buffer[] = []
  private readonly stream = zlib
    .createGzip({ level: 1, chunkSize: PIECE_BYTES })
    .on('data', (piece) => this.pieces.push(piece))
  private written: Promise<unknown> = Promise.resolve()
  private bytes = 0

  /** Waits only for the write before. */
  async write(bytes: Uint8Array): Promise<void> {
    const before = this.written
    this.written = new Promise((resolve) => this.stream.write(bytes, resolve))
    this.hash.update(bytes)
    this.bytes += bytes.length
    await before
  }

  async end(): Promise<Packed> {
    await finished(this.stream.end())
    return { sha256: this.hash.digest('hex'), bytes: this.bytes, gzip: Buffer.concat(this.pieces.splice(0)) }
  }
}

export async function pack(bytes: Uint8Array): Promise<Packed> {
  // With room for the whole result, the thread pool needs nothing more of this thread, which may be busy.
  const gzip = promisify(zlib.gzip)(bytes, { level: 1, chunkSize: bytes.length + (bytes.length >> 3) + 1024 })
  return { sha256: sha256(bytes), bytes: bytes.length, gzip: await gzip }
}

export async function packFiles(files: Files): Promise<PackedFiles> {
  const packed: PackedFiles = new Map()
  for (const [path, bytes] of files) packed.set(path, await pack(bytes))
  return packed
}

export const unpack = ({ gzip }: Pick<Packed, 'gzip'>): Promise<Buffer> =>
  promisify(zlib.gunzip)(gzip, { chunkSize: PIECE_BYTES })

export const unpacking = ({ gzip }: Packed): AsyncIterable<Uint8Array> =>
  zlib.createGunzip({ chunkSize: PIECE_BYTES }).end(gzip)

export const GZIP_WRAPPING = 18

/** What a zip holds of it. A gzip stream is a heading of ten bytes, the deflated data, its CRC-32 and its length. */
export function deflatedIn(gzip: Uint8Array): { data: Uint8Array; crc: number; bytes: number } {
  const end = Buffer.from(gzip.subarray(-8))
  return { data: gzip.subarray(10, -8), crc: end.readUInt32LE(0), bytes: end.readUInt32LE(4) }
}
