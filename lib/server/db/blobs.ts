import { sha256 } from '../../folder/files'
import { deflatedIn, pack, unpack, type Packed } from '../../folder/packed'
import { db, execute, query, sql, type Db } from './database'

const PART_BYTES = 2 ** 20

export async function saveBlob(tx: Db, studyId: number, { sha256: hash, gzip }: Packed): Promise<void> {
  // The parts of two packings must not be mixed.
  if (await tx.blob.count({ where: { studyId, sha256: hash, part: 0 } })) return
  for (let part = 0; part * PART_BYTES < gzip.length; part++) {
    // A view would take all the buffer behind it to the database's thread.
    const data = new Uint8Array(gzip.subarray(part * PART_BYTES, (part + 1) * PART_BYTES))
    await execute(
      tx,
      sql`INSERT INTO "Blob" ("studyId", sha256, part, data) VALUES (${studyId}, ${hash}, ${part}, ${data})`,
    )
  }
}

/** Stored files never change, so this needs no transaction. */
async function loadGzip(studyId: number, hash: string): Promise<Buffer> {
  const parts: Uint8Array[] = []
  for (;;) {
    const [row] = await query<{ data: Uint8Array }>(
      db(),
      sql`SELECT data FROM "Blob" WHERE "studyId" = ${studyId} AND sha256 = ${hash} AND part = ${parts.length}`,
    )
    if (!row) return Buffer.concat(parts)
    parts.push(row.data)
  }
}

async function unpackChecked(gzip: Uint8Array, hash: string): Promise<Uint8Array> {
  const bytes = await unpack({ gzip })
  if (sha256(bytes) !== hash) throw new Error(`The stored file ${hash} is damaged.`)
  return bytes
}

export const loadBlob = async (studyId: number, hash: string): Promise<Uint8Array> =>
  unpackChecked(await loadGzip(studyId, hash), hash)

/** Version 0.1.0 stored a stream for each part, so the last of a large file is shorter than `bytes`. */
export async function loadPacked(studyId: number, { sha256: hash, bytes }: Omit<Packed, 'gzip'>): Promise<Packed> {
  const gzip = await loadGzip(studyId, hash)
  return gzip.length > 0 && deflatedIn(gzip).bytes === bytes
    ? { sha256: hash, bytes, gzip }
    : pack(await unpackChecked(gzip, hash))
}
