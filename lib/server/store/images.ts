import { imagesIn } from '../../domain/conversation'
import type { Files } from '../../folder/files'
import { loadBlob } from '../db/blobs'
import { db } from '../db/database'

const hashIn = (path: string): string => path.slice('media/'.length, path.lastIndexOf('.'))

export async function loadImage(studyId: number, path: string): Promise<Uint8Array | undefined> {
  const sha256 = hashIn(path)
  return (await db().blob.count({ where: { studyId, sha256 } })) > 0 ? loadBlob(studyId, sha256) : undefined
}

/** The images that these rows name. A retired row from a file may have come without its own. */
export async function loadImages(studyId: number, rows: object[]): Promise<Files> {
  const media: Files = new Map()
  for (const path of [...new Set(rows.flatMap(imagesIn))].sort()) {
    const bytes = await loadImage(studyId, path)
    if (bytes) media.set(path, bytes)
  }
  return media
}
