import { Problem } from '../domain/problem'
import type { Study } from '../domain/study'
import { studyOf } from '../folder/assemble'
import { readReleaseFiles, readStudyFiles } from '../folder/disk'
import type { Files } from '../folder/files'
import { parseFolder, type ParsedFolder } from '../folder/parse'
import { verify, withoutClutter } from '../release/verify'
import { warn } from './output'

export async function readStudy(location: string): Promise<{ study: Study; folder: ParsedFolder; files: Files }> {
  const files = await readStudyFiles(location)
  const folder = parseFolder(files)
  for (const rule of folder.study?.ignored ?? []) warn(`Ignored in study.json: ${rule}`)
  return { study: studyOf(folder), folder, files }
}

export async function readVerifiedRelease(location: string): Promise<Files> {
  const files = withoutClutter(await readReleaseFiles(location))
  const verification = verify(files)
  if (!verification.passed)
    throw new Problem(
      'invalid',
      `${location} is not a release that verifies.`,
      verification.checks.flatMap(({ faults }) => faults ?? []).slice(0, 5),
    )
  return files
}
