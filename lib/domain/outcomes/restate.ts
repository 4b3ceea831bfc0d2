// Most settings, and most that is said of a run, are read only when figures are made. A table outlives a change of those.
import { indexBy, sameValue } from '../collections'
import type { Settings } from '../settings'
import { runKey, type Run } from '../study'
import type { OutcomeTable } from './table'

/** A setting that is not named here is taken to shape the rows. Masks do only through the texts that they change. */
const inRows = ({ official, ...settings }: Settings): object => ({
  ...settings,
  ...{ title: null, guidelines: null, scope: null, statistics: null, composite: null, masks: null },
  official: { ...official, seeds: null, same: null, require: null, disclose: null, rank_by: null },
})
/** No row depends on a run, but the layout does on these fields. */
const inLayout = ({ exposed_questions, memory_bytes }: Run): unknown => [exposed_questions, memory_bytes]

export const settingsKeepOutcomes = (before: Settings, after: Settings): boolean =>
  sameValue(inRows(before), inRows(after))
export const runKeepsOutcomes = (before: Run, after: Run): boolean => sameValue(inLayout(before), inLayout(after))

/** The same rows under such settings and runs. */
export function restated(table: OutcomeTable, settings: Settings, runs: Run[]): OutcomeTable {
  const listed = indexBy(runs, runKey)
  return {
    ...table,
    // The table's rubric also says whether citations count, where the study's leaves that open.
    settings: { ...settings, rubric: table.settings.rubric },
    systems: table.systems.map((system) => ({
      ...system,
      runs: system.runs.map(({ run, answers }) => ({ run: listed.get(runKey(run)) ?? run, answers })),
    })),
  }
}
