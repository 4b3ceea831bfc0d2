import type { Results } from '../domain/report-schema'
import { resultsTable } from './results-table'
import type { Table } from './table'

/** A frozen ranking by its one figure, with the study's present systems that it lacks as pending. */
export function rankingTable(report: Results, present: string[]): Table {
  const { head, rows } = resultsTable(report)
  const ranked = rows.map(([rank, system, figure]) => [
    rank!,
    present.includes(system!) ? system! : `${system} (withdrawn since)`,
    figure!,
  ])
  const pending = present.filter((id) => !report.systems.some((system) => system.id === id))
  return { head: head.slice(0, 3), rows: [...ranked, ...pending.map((id) => ['Pending', id, 'Not ranked yet'])] }
}
