import { nameImage } from '../../folder/images'
import { unpack, type Packed } from '../../folder/packed'
import { loadPacked } from '../db/blobs'
import { db } from '../db/database'

const hashIn = (path: string): string => path.slice('media/'.length, path.lastIndexOf('.'))

/** Gives nothing for one that the study lacks. */
export async function loadImage(
  studyId: number,
  path: string,
): Promise<{ packed: Packed; bytes: Uint8Array } | undefined> {
  const sha256 = hashIn(path)
  if (!(await db().blob.count({ where: { studyId, sha256 } }))) return undefined
  const packed = await loadPacked(studyId, sha256)
  const bytes = await unpack(packed)
  // Imported files, and those of releases, are stored by their hashes too.
  return nameImage(bytes).path === path ? { packed, bytes } : undefined
}
