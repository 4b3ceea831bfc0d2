import { obstaclesOf } from '../../domain/obstacles'
import { reportOf } from '../../domain/report'
import { titleOf } from '../../domain/study'
import { gateLine } from '../../present/gates'
import { obstacleText } from '../../present/obstacles'
import { worded } from '../../present/report'
import { customTables, groupName, isRanked, resultNotices, resultsTable } from '../../present/results-table'
import { print, printJson, tableLines } from '../output'
import { readStudy } from '../read-study'

export async function score(location: string, { json }: { json?: boolean }): Promise<void> {
  const { study } = await readStudy(location)
  const report = reportOf(study)
  if (json) return printJson(worded(report))
  const failing = report.gates.filter((gate) => !gate.passed)
  print(
    `${titleOf(study.settings)}: ${report.status}${isRanked(report) ? '' : '. The order is descriptive, not a ranking.'}`,
    '',
    ...tableLines(resultsTable(report)),
    ...customTables(report).flatMap((table) => ['', groupName(table.id), ...tableLines(table)]),
    '',
    ...resultNotices(report),
    failing.length
      ? `${failing.length} of ${report.gates.length} gates fail:`
      : `All ${report.gates.length} gates pass.`,
    ...failing.map((gate) => `  ${gateLine(gate)}`),
    ...obstaclesOf(report).map(obstacleText),
  )
}
