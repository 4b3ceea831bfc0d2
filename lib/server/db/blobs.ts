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
async function partsOf(studyId: number, hash: string): Promise<Uint8Array[]> {
  const parts: Uint8Array[] = []
  for (;;) {
    const [row] = await query<{ data: Uint8Array }>(
      db(),
      sql`SELECT data FROM "Blob" WHERE "studyId" = ${studyId} AND sha256 = ${hash} AND part = ${parts.length}`,
    )
    if (!row) return parts
    parts.push(row.data)
  }
}

/** The file, checked against its hash, and the same as one gzip stream. */
export async function openBlob(
  studyId: number,
  hash: string,
): Promise<{ content: Uint8Array; packed: () => Promise<Packed> }> {
  const gzip = Buffer.concat(await partsOf(studyId, hash))
  const content = await unpack({ gzip }).catch(() => undefined)
  if (!content || sha256(content) !== hash) throw new Error(`The stored file ${hash} is damaged.`)
  // Version 0.1.0 made a stream of each mebibyte, which a zip cannot take as it is.
  const isOneStream = deflatedIn(gzip).bytes === content.length
  return { content, packed: async () => (isOneStream ? { sha256: hash, bytes: content.length, gzip } : pack(content)) }
}

export const loadBlob = async (studyId: number, hash: string): Promise<Uint8Array> =>
  (await openBlob(studyId, hash)).content

/** By hash, what these files take, compressed. */
export async function storedSizes(tx: Db, studyId: number, hashes: string[]): Promise<Map<string, number>> {
  const rows = await query<{ sha256: string; bytes: number }>(
    tx,
    sql`SELECT sha256, sum(length(data))::float8 AS bytes FROM "Blob" WHERE "studyId" = ${studyId} AND sha256 = ANY(${hashes}::text[]) GROUP BY 1`,
  )
  return new Map(rows.map((row) => [row.sha256, row.bytes]))
}
