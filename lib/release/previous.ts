import { SCORER } from '../domain/scorer'
import { sha256, textOf, type Files } from '../folder/files'
import { readValid } from '../folder/read-json'
import type { FinalLabels } from './final-labels'
import { MANIFEST, manifestSchema, REPORT, type Manifest } from './manifest'
import { recompute } from './verify'

/** All that a release needs of the one that it follows or supersedes, as plain JSON. */
export interface Previous extends Pick<Manifest, 'release' | 'status'> {
  digest: string
  hasHumanLabels: boolean
  labels: FinalLabels
  /** The text of its file. */
  report: string
}

export function previousIn(files: Files): Previous {
  const { release, status } = readValid(files, MANIFEST, manifestSchema)
  const { hasHumanLabels, labels } = recompute(files, SCORER).scored
  return {
    release,
    status,
    digest: sha256(files.get(MANIFEST)!),
    hasHumanLabels,
    labels: labels(),
    report: textOf(files.get(REPORT)!),
  }
}
