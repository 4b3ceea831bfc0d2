import type { Input } from '../../contracts/routes'
import type { Report } from '../../domain/report-schema'
import { SCORER } from '../../domain/scorer'
import type { Settings } from '../../domain/settings'
import { bytesOf } from '../../folder/files'
import { pack, packFiles, type Packed } from '../../folder/packed'
import { withoutPrivateNames } from '../../folder/private'
import { outlineFiles } from '../../folder/write'
import { obstacleText } from '../../present/obstacles'
import { seal } from '../../release/freeze'
import { submissionFaults } from '../../release/history'
import { seedFaults } from '../../release/sample-faults'
import { Scoring } from '../../release/scored'
import type { Release } from '../db/generated/client'
import { listRuns } from '../store/list-runs'
import type { Moment } from '../store/load-as-of'
import { loadHistory } from './load-history'
import { sourceFiles } from './private-contents'
import { ReadBack, unverifiable } from './read-back'
import { loadPrevious } from './stored-release'
import { writeFolder } from './write-folder'

export interface Draft {
  digest: string
  report: Report
  /** By path, the hash of each of its files. */
  hashes: Map<string, string>
  /** All that has to be stored for it. The sources are there already. */
  blobs: Packed[]
  labelsSha256: string
}

/** Its figures come from reading back each part that was written, as `verify` will. */
export async function draftRelease(
  moment: Moment,
  input: Input<'freeze'>,
  { settings, before }: { settings: Settings; before?: Release },
): Promise<Draft> {
  const { release: name, official, supersedes, reason } = input
  const hasHumanLabels = input.human_labels !== false
  const history = await loadHistory(moment, hasHumanLabels)
  const source = await sourceFiles(moment.study.id, history.events)

  // Reviews' events are left to the history's own check: they are many, and of one small shape.
  const events = history.events.filter(({ type }) => type !== 'reviewed')
  const reader = new ReadBack(
    outlineFiles({ settings, runs: await listRuns(moment, []), questions: [] }, 2, { ...history, events }),
  )
  const { outline } = reader
  const chronicle = { amendments: outline.amendments, events: history.events.map(withoutPrivateNames) }
  const scoring = new Scoring(outline.study!.settings, SCORER, chronicle.events)
  if (!seedFaults({ settings }, chronicle.events).next().done) throw unverifiable('sample')
  const folder = await writeFolder(
    moment,
    { settings, history, hasHumanLabels },
    {
      retired: reader.retired,
      part(written) {
        const part = { study: reader.part(written), events: written.events }
        if (!submissionFaults(part).next().done) throw unverifiable('history')
        scoring.add(part)
      },
    },
  )
  reader.finish(folder)
  const listed = Array.from(folder, ([path, { bytes, sha256 }]) => ({ path, bytes, sha256 })).concat(source)
  const previous = before && { ...(await loadPrevious(before)), isSuperseded: !!supersedes }
  const options = { name, date: new Date(), official, explain: obstacleText, previous, reason }
  const { files, digest, report, asPrevious } = seal(listed, scoring.finish(outline.runs), chronicle, options)
  const kept = await pack(bytesOf(JSON.stringify(asPrevious)))
  const written = new Map([...folder, ...(await packFiles(files))])
  return {
    digest,
    report,
    hashes: new Map(
      [...Array.from(written, ([path, { sha256 }]) => ({ path, sha256 })), ...source].map(({ path, sha256 }) => [
        path,
        sha256,
      ]),
    ),
    blobs: [...written.values(), kept],
    labelsSha256: kept.sha256,
  }
}
