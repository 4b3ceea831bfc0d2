import { nameImage } from '../../folder/images'
import { openBlob } from '../db/blobs'
import { db } from '../db/database'

const hashIn = (path: string): string => path.slice('media/'.length, path.lastIndexOf('.'))

/** Gives nothing for one that the study lacks. */
export async function loadImage(
  studyId: number,
  path: string,
): Promise<Awaited<ReturnType<typeof openBlob>> | undefined> {
  const sha256 = hashIn(path)
  if (!(await db().blob.count({ where: { studyId, sha256 } }))) return undefined
  const blob = await openBlob(studyId, sha256)
  // Imported files, and those of releases, are stored by their hashes too.
  return nameImage(blob.content).path === path ? blob : undefined
}
