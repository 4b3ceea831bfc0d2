import { unique } from '../domain/collections'
import { distributionOf, isPreference, scaleOf, valueIn } from '../domain/figures'
import type { Results, SystemReport } from '../domain/report-schema'
import { costsOf, metricsOf } from './breakdowns'
import type { Cell, Tidy } from './label-sets'
import { figureDefinition, figureName } from './metrics'
import { figureOf, figuresOf, isRanked, measuresOf, resultNotices } from './results-table'

// The results with their numbers unrounded, for a program or a spreadsheet to read.

type Column = [name: string, cell: (system: SystemReport, row: number) => Cell | undefined]

function columnsOf(report: Results): Column[] {
  const figures = figuresOf(report)
  const measures = unique([...measuresOf(report), ...costsOf(report)].map(({ id }) => id))
  return [
    ['system', ({ id }) => id],
    ['status', () => report.status],
    ['rank_best', ({ rank }) => rank?.best],
    ['rank_worst', ({ rank }) => rank?.worst],
    ['answers', ({ answers }) => answers],
    ['failed', ({ failed }) => failed],
    ['critical_failures', (system) => system.critical_failures],
    ['checks_by_humans', ({ decided }) => decided.humans],
    ['checks_by_judges', ({ decided }) => decided.judges],
    ...figures.flatMap((figure): Column[] => [
      [figure, (system) => figureOf(system, figure).value],
      [`${figure}_low`, (system) => figureOf(system, figure).low],
      [`${figure}_high`, (system) => figureOf(system, figure).high],
    ]),
    ...(report.systems[0]?.custom ?? []).flatMap(({ id }, at) => {
      const { options, rows } = distributionOf(report, at)
      return options.map((option, place): Column => [`${id}_${option}`, (_, row) => rows[row]?.[place]])
    }),
    ...measures.map((id): Column => [id, ({ telemetry }) => telemetry[id]]),
    ...figures
      .filter((figure) => scaleOf(report, figure))
      .map((figure): Column => [`${figure}/answers`, (system) => figureOf(system, figure).answers]),
    ...figures
      .filter(isPreference)
      .map((figure): Column => [`${figure}/rating`, (system) => figureOf(system, figure).rating]),
    ['human_labels_left_out', () => !!report.blind],
  ]
}

const tableOf = ({ systems }: Results, columns: Column[]): Tidy => ({
  columns: columns.map(([name]) => name),
  rows: systems.map((system, row) => columns.map(([, cell]) => cell(system, row) ?? null)),
})

/** A row for each system. A slice's column is named as a composite's input is: `tag:fire/recall`. */
export function tidyResults(report: Results): Tidy {
  const own = report.systems.map(({ slices }) => new Map(slices.map((slice) => [slice.id, slice])))
  const metrics = metricsOf(report)
  const slices = unique(own.flatMap((one) => [...one.keys()])).flatMap((id): Column[] => [
    [`${id}/answers`, (_, row) => own[row]!.get(id)?.answers],
    ...metrics.map((metric): Column => [`${id}/${metric}`, (_, row) => valueIn(own[row]!.get(id)?.metrics, metric)]),
  ])
  return tableOf(report, [...columnsOf(report), ...(metrics.length ? slices : [])])
}

/** By the name of the sheet. */
export function resultSheets(report: Results): Record<string, Tidy> {
  const metrics = metricsOf(report)
  const slices = report.systems.flatMap((system) =>
    system.slices.map((slice) => [
      system.id,
      slice.id,
      slice.answers,
      ...metrics.map((metric) => valueIn(slice.metrics, metric)),
    ]),
  )
  const notes = [
    `Status: ${report.status}.${isRanked(report) ? '' : ' The order is descriptive, not a ranking.'}`,
    ...(report.blind ? ['Human labels are left out on the answers that you are blind to.'] : []),
    ...resultNotices(report),
    'Shares run from 0 to 1. Columns that end in _low and _high are 95% intervals.',
    ...figuresOf(report).map((figure) => `${figureName(figure)} (${figure}). ${figureDefinition(report, figure)}`),
  ]
  return {
    Results: tableOf(report, columnsOf(report)),
    ...(slices.length > 0 &&
      metrics.length > 0 && { Slices: { columns: ['system', 'slice', 'answers', ...metrics], rows: slices } }),
    Notes: { columns: ['note'], rows: notes.map((note) => [note]) },
  }
}
