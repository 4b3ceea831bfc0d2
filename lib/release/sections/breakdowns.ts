import type { Report } from '../../domain/report-schema'
import type { Settings } from '../../domain/settings'
import { contaminationTables, costTable, metricsOf, sliceTable, type Breakdown } from '../../present/breakdowns'
import { compositeTables } from '../../present/composite-working'
import {
  accuracyTable,
  calibrationTable,
  confusionTable,
  escalationTable,
  judgedResults,
  missedHarm,
  variantTables,
} from '../../present/judge-tables'
import { heading, paragraph, table, type Block } from '../document'

function section(title: string, parts: (Breakdown | null | undefined)[], lead = ''): Block[] {
  const blocks = parts.flatMap((part) =>
    part?.rows.length ? [...paragraph(part.title !== title && `${part.title}.`, part.note), table(part)] : [],
  )
  return blocks.length ? [heading(title), ...paragraph(lead), ...blocks] : []
}

export function breakdowns(report: Report, settings: Settings): Block[] {
  const [metric] = metricsOf(report)
  return [
    ...section('Slices', [metric && sliceTable(report, metric), ...contaminationTables(report)]),
    ...section('How the composite was built', compositeTables(report, settings.composite)),
    ...section('Cost and speed', [costTable(report)]),
  ]
}

export const judgeAudits = (report: Report): Block[] =>
  report.judges.flatMap((judge) =>
    judge.groups.length
      ? section(
          `Audit of the judge ${judge.id}`,
          [
            accuracyTable(judge, report.agreement),
            ...judge.groups.map(confusionTable),
            judgedResults(judge, report),
            calibrationTable(judge),
            ...judge.groups.map(escalationTable),
            ...variantTables(judge),
          ],
          missedHarm(judge),
        )
      : [],
  )
