import { textOf, type Files } from '../../folder/files'
import { pack, type PackedFiles } from '../../folder/packed'
import { unzipRelease, zipParts, zipSize } from '../../folder/zip'
import { MANIFEST, SUMS, sumsFile, type Listed } from '../../release/manifest'
import { previousIn, type Previous } from '../../release/previous'
import { loadBlob, openBlob, storedSizes } from '../db/blobs'
import type { Release } from '../db/generated/client'
import type { Scope } from '../store/scope'

async function contentsOf({
  studyId,
  digest,
}: Release): Promise<{ stored: Pick<Listed, 'path' | 'sha256'>[]; sums: Uint8Array }> {
  const { files }: { files: Listed[] } = JSON.parse(textOf(await loadBlob(studyId, digest)))
  return { stored: [...files, { path: MANIFEST, sha256: digest }], sums: sumsFile(files, digest) }
}

export async function releaseFiles(release: Release): Promise<Files> {
  if (release.zipSha256) return unzipRelease(await loadBlob(release.studyId, release.zipSha256))
  const { stored, sums } = await contentsOf(release)
  const files: Files = new Map([[SUMS, sums]])
  for (const { path, sha256 } of stored) files.set(path, await loadBlob(release.studyId, sha256))
  return files
}

const folderOf = (study: string, release: string): string => `${study}-${release}`

/** It stops at what the column holds. */
export async function sizeOfZip({ tx, study }: Scope, release: string, hashes: Map<string, string>): Promise<number> {
  const sizes = await storedSizes(tx, study.id, [...hashes.values()])
  const byPath = new Map(Array.from(hashes, ([path, hash]) => [path, sizes.get(hash)!]))
  return Math.min(zipSize(folderOf(study.name, release), byPath), 2 ** 31 - 1)
}

export async function releaseZip(study: string, release: Release): Promise<Uint8Array[]> {
  if (release.zipSha256) return [await loadBlob(release.studyId, release.zipSha256)]
  const { stored, sums } = await contentsOf(release)
  const files: PackedFiles = new Map([[SUMS, await pack(sums)]])
  for (const { path, sha256 } of stored) files.set(path, await (await openBlob(release.studyId, sha256)).packed())
  return zipParts(folderOf(study, release.name), files)
}

export const loadPrevious = async (release: Release): Promise<Previous> =>
  release.labelsSha256
    ? JSON.parse(textOf(await loadBlob(release.studyId, release.labelsSha256)))
    : previousIn(await releaseFiles(release))
