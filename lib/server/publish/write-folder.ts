import type { StudyEvent } from '../../domain/events'
import type { Settings } from '../../domain/settings'
import type { Run, Study } from '../../domain/study'
import type { Format } from '../../domain/study-format'
import type { Files } from '../../folder/files'
import { FolderPacker } from '../../folder/pack-folder'
import type { PackedFiles } from '../../folder/packed'
import type { RetiredRow } from '../../folder/parse'
import { withoutHumanLabels } from '../../folder/without-human-labels'
import { loadImage } from '../store/images'
import { listRuns } from '../store/list-runs'
import { loadParts, type Moment } from '../store/load-as-of'
import { asStudy } from '../store/stored-study'
import { rowsAsOf, type StoredHistory } from './load-history'

interface Contents {
  settings: Settings
  history: StoredHistory
  hasHumanLabels: boolean
}

/** A part as it was written, with what of the rest its rows may name. */
export interface Written {
  files: Files
  format: Format
  events: StudyEvent[]
  runs: Run[]
  retiredSystems: Set<string>
}

interface Watcher {
  part: (written: Written) => void
  retired: (files: Files) => void
}

/** The study folder, compressed. The study is never held: each part is written and let go of. */
export async function writeFolder(
  moment: Moment,
  { settings, history, hasHumanLabels }: Contents,
  watcher?: Watcher,
): Promise<PackedFiles> {
  const [packer, retiredSystems] = [new FolderPacker(settings), new Set<string>()]
  for await (const page of rowsAsOf<{ id: number; kind: RetiredRow['kind']; row: string }>(moment, 'Retired')) {
    const all = page.map(({ kind, row }): RetiredRow => ({ kind, row: JSON.parse(row) }))
    const retired = hasHumanLabels ? all : all.filter(withoutHumanLabels.hasRetired)
    for (const { row } of retired) retiredSystems.add(String(row.system))
    const files = await packer.addRetired(retired)
    watcher?.retired(files)
  }
  const runs = await listRuns(moment)
  for await (const stored of loadParts(moment)) {
    const part: Study = { ...asStudy(stored), settings, runs }
    const written = await packer.add(hasHumanLabels ? part : withoutHumanLabels.study(part))
    const events = history.eventsOf(stored)
    watcher?.part({ ...written, events, runs, retiredSystems })
  }
  const files = await packer.finish(await listRuns(moment, []), history)
  for (const path of [...packer.images].sort()) {
    // A retired row from a file may have come without its own.
    const image = await loadImage(moment.study.id, path)
    if (image) files.set(path, await image.packed())
  }
  return files
}
