import zlib from 'node:zlib'
import { promisify } from 'node:util'
import { sha256 } from '../../folder/files'
import { db, execute, query, sql, type Db } from './database'

const PART_BYTES = 2 ** 20
/** With room for all that a part gives, the thread pool needs nothing more of this thread, which may be busy. */
const ROOM = PART_BYTES + 1024

export interface PackedBlob {
  sha256: string
  parts: Uint8Array<ArrayBuffer>[]
}

const isZip = (bytes: Uint8Array): boolean => bytes[0] === 0x50 && bytes[1] === 0x4b

export async function packBlob(bytes: Uint8Array): Promise<PackedBlob> {
  const starts = Array.from({ length: Math.ceil(bytes.length / PART_BYTES) || 1 }, (_, part) => part * PART_BYTES)

  const options = { level: isZip(bytes) ? 0 : 1, chunkSize: ROOM }
  const packing = starts.map((start) => promisify(zlib.gzip)(bytes.subarray(start, start + PART_BYTES), options))
  return { sha256: sha256(bytes), parts: await Promise.all(packing) }
}

export async function saveBlob(tx: Db, studyId: number, blob: PackedBlob): Promise<void> {
  for (const [part, data] of blob.parts.entries())
    await execute(
      tx,
      sql`INSERT INTO "Blob" ("studyId", sha256, part, data) VALUES (${studyId}, ${blob.sha256}, ${part}, ${data}) ON CONFLICT DO NOTHING`,
    )
}

/** Stored files never change, so this needs no transaction. */
export async function loadBlob(studyId: number, hash: string): Promise<Uint8Array> {
  const packed: Uint8Array[] = []
  for (let part = 0; ; part++) {
    const [row] = await query<{ data: Uint8Array }>(
      db(),
      sql`SELECT data FROM "Blob" WHERE "studyId" = ${studyId} AND sha256 = ${hash} AND part = ${part}`,
    )
    if (!row) break
    packed.push(row.data)
  }
  const bytes = Buffer.concat(
    await Promise.all(packed.map((data) => promisify(zlib.gunzip)(data, { chunkSize: ROOM }))),
  )
  if (sha256(bytes) !== hash) throw new Error(`The stored file ${hash} is damaged.`)
  return bytes
}
