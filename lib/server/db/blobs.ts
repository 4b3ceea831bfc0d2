import { promisify } from 'node:util'
import zlib from 'node:zlib'
import { sha256 } from '../../folder/files'
import { db, type Db } from './database'

const PART_BYTES = 2 ** 20

export interface PackedBlob {
  sha256: string
  parts: Uint8Array<ArrayBuffer>[]
}

export async function packBlob(bytes: Uint8Array): Promise<PackedBlob> {
  const starts = Array.from(
    { length: Math.max(1, Math.ceil(bytes.length / PART_BYTES)) },
    (_, part) => part * PART_BYTES,
  )
  const parts = await Promise.all(
    starts.map((start) => promisify(zlib.gzip)(bytes.subarray(start, start + PART_BYTES), { level: 1 })),
  )
  return { sha256: sha256(bytes), parts }
}

export async function saveBlob(tx: Db, studyId: number, blob: PackedBlob): Promise<void> {
  for (const [part, data] of blob.parts.entries())
    await tx.blob.createMany({ data: [{ studyId, sha256: blob.sha256, part, data }], skipDuplicates: true })
}

/** Stored files never change, so this needs no transaction. */
export async function loadBlob(studyId: number, hash: string): Promise<Uint8Array> {
  const parts: Uint8Array[] = []
  for (let part = 0; ; part++) {
    const row = await db().blob.findUnique({ where: { studyId_sha256_part: { studyId, sha256: hash, part } } })
    if (!row) break
    parts.push(zlib.gunzipSync(row.data))
  }
  const bytes = Buffer.concat(parts)
  if (sha256(bytes) !== hash) throw new Error(`The stored file ${hash} is damaged.`)
  return bytes
}
