import type { Study } from '../domain/study'
import { sha256, type Files } from '../folder/files'
import { readValid } from '../folder/read-json'
import { earlierLabels, type Earlier } from './changed-labels'
import { MANIFEST, manifestSchema, REPORT, type Manifest } from './manifest'
import { studyIn } from './verify'

/** All that a release needs of the one that it follows or supersedes. */
export interface Previous {
  link: { release: string; digest: string }
  status: Manifest['status']
  isSuperseded: boolean
  hasHumanLabels: boolean
  labels: Earlier
  report: Uint8Array
}

export const hasHumanLabels = ({ reviews, adjudications, preferences = [] }: Study): boolean =>
  adjudications.length > 0 || [...reviews, ...preferences].some(({ kind }) => kind === 'human')

export function previousIn(files: Files, isSuperseded: boolean): Previous {
  const { release, status } = readValid(files, MANIFEST, manifestSchema)
  const { study, folder } = studyIn(files)
  return {
    link: { release, digest: sha256(files.get(MANIFEST)!) },
    status,
    isSuperseded,
    hasHumanLabels: hasHumanLabels(study),
    labels: earlierLabels({ study, events: folder.events }),
    report: files.get(REPORT)!,
  }
}
