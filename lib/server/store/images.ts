import { loadBlob } from '../db/blobs'
import { db } from '../db/database'

const hashIn = (path: string): string => path.slice('media/'.length, path.lastIndexOf('.'))

export async function loadImage(studyId: number, path: string): Promise<Uint8Array | undefined> {
  const sha256 = hashIn(path)
  return (await db().blob.count({ where: { studyId, sha256 } })) > 0 ? loadBlob(studyId, sha256) : undefined
}
