import type { Input } from '../../contracts/routes'
import { isProblem, Problem } from '../../domain/problem'
import type { Report } from '../../domain/report-schema'
import type { Settings } from '../../domain/settings'
import type { Study } from '../../domain/study'
import { packFiles, type PackedFiles } from '../../folder/packed'
import { emptyFolder, parseFolder, readFolderFile, type ParsedFolder } from '../../folder/parse'
import { withoutPrivateNames } from '../../folder/private'
import { outlineFiles } from '../../folder/write'
import { unzipRelease } from '../../folder/zip'
import { obstacleText } from '../../present/obstacles'
import { Freezer } from '../../release/freeze'
import { previousIn } from '../../release/previous'
import { frozenStudy } from '../../release/verify'
import { loadBlob } from '../db/blobs'
import type { Release } from '../db/generated/client'
import { listRuns } from '../store/list-runs'
import type { Moment } from '../store/load-as-of'
import { loadHistory } from './load-history'
import { sourceFiles } from './private-contents'
import { writeFolder, type Written } from './write-folder'

const unverifiable = (check: string): Problem =>
  new Problem(
    'invalid',
    `The release would fail verification (${check}), so nothing was frozen. Export the study and score it to see why.`,
  )

function reading<T>(read: () => T): T {
  try {
    return read()
  } catch (error) {
    throw isProblem(error) ? unverifiable('study') : error
  }
}

function readBack({ study }: ParsedFolder, { files, format, runs, retiredSystems }: Written): Study {
  const folder: ParsedFolder = {
    ...emptyFolder(),
    isPart: true,
    study: { ...study!, settings: { ...study!.settings, format } },
    runs,
    retired: Array.from(retiredSystems, (system) => ({ kind: 'runs', row: { system } })),
  }
  for (const [path, bytes] of files) readFolderFile(folder, path, bytes)
  return frozenStudy(folder)
}

/** Its figures come from reading back each part that was written, as `verify` will. */
export async function draftRelease(
  moment: Moment,
  input: Input<'freeze'>,
  { settings, before }: { settings: Settings; before?: Release },
): Promise<{ files: PackedFiles; digest: string; report: Report }> {
  const { release: name, official, supersedes, reason } = input
  const previous =
    before && previousIn(unzipRelease(await loadBlob(before.studyId, before.zipSha256), 'without_source'), !!supersedes)
  const hasHumanLabels = input.human_labels !== false
  const history = await loadHistory(moment, hasHumanLabels)
  const source = await sourceFiles(moment.study.id, history.events)

  const written = outlineFiles({ settings, runs: await listRuns(moment, []), questions: [] }, 2, {
    ...history,
    events: [],
  })
  const outline = reading(() => parseFolder(written))
  const freezer = new Freezer(
    outline.study!.settings,
    { amendments: outline.amendments, events: history.events.map(withoutPrivateNames) },
    { name, date: new Date(), official, explain: obstacleText, previous, reason },
  )
  const folder = await writeFolder(moment, { settings, history, hasHumanLabels }, (part) =>
    freezer.add({ study: reading(() => readBack(outline, part)), events: part.events }),
  )
  if (freezer.faults.length > 0) throw unverifiable('history')
  const listed = Array.from([...folder, ...source], ([path, { bytes, sha256 }]) => ({ path, bytes, sha256 }))
  const { files, ...frozen } = freezer.finish(outline.runs, listed)
  return { ...frozen, files: new Map([...folder, ...source, ...(await packFiles(files))]) }
}
