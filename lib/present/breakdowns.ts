import { UNEXPOSED_TO, type Opening } from '../domain/behind/opening'
import { unique } from '../domain/collections'
import { isPreference, metricsIn, valueIn } from '../domain/figures'
import type { Figure, MetricId } from '../domain/metrics'
import type { Results, Telemetry, Values } from '../domain/report-schema'
import { figureName, notationOf } from './metrics'
import { figuresOf, MEASURES, measureText, type Measure } from './results-table'
import type { Table } from './table'
import { count, MISSING, plural } from './wording'

/** A table, with what to know when reading it. */
export interface Breakdown extends Table {
  title: string
  note: string
  /** The answers behind a cell. */
  opens?: (row: number, column: number) => Opening | undefined
}

const hasSlices = (figure: Figure): figure is MetricId => figure !== 'composite' && !isPreference(figure)

/** The ranking one first. */
export const metricsOf = (report: Results): MetricId[] => figuresOf(report).filter(hasSlices)

export const valueText = (report: Results, metrics: Values | undefined, metric: MetricId): string =>
  notationOf(report, metric).value(valueIn(metrics, metric))

export const metricColumns = (report: Results): MetricId[] => metricsIn(report).filter(hasSlices)

/** Adds the reason for a dash, where a figure has one. The first column holds names. */
export const withDash = (note: string, rows: string[][], reason: string): string =>
  rows.some((row) => row.slice(1).join().includes(MISSING)) ? `${note} A dash means that ${reason}.`.trim() : note

const UNSCORED = 'a label is missing, or that there is nothing of that kind to score'

export const sliceName = (id: string): string =>
  id.replace(/^(?:tag:|(panel:))/, (_, panel) => (panel ? 'Panel: ' : '')).replace(UNEXPOSED_TO, 'Unexposed to ')

/** By tag and panel. Null where the study has neither. */
export function sliceTable(report: Results, metric: MetricId): Breakdown | null {
  const { systems } = report
  const ids = unique(systems.flatMap(({ slices }) => slices.map(({ id }) => id))).filter((id) => id.includes(':'))
  if (
    ids.length === 0 ||
    systems.every(({ slices }) => slices.every(({ metrics }) => valueIn(metrics, metric) === null))
  )
    return null
  const slicesOf = systems.map(({ slices }) => new Map(slices.map((slice) => [slice.id, slice])))
  const rows = [
    ['All questions', count(Math.max(...systems.map(({ answers }) => answers)))].concat(
      systems.map(({ metrics }) => valueText(report, metrics, metric)),
    ),
    ...ids.map((id) => [
      sliceName(id),
      count(Math.max(...slicesOf.map((slices) => slices.get(id)?.answers ?? 0))),
      ...slicesOf.map((slices) => valueText(report, slices.get(id)?.metrics, metric)),
    ]),
  ]
  return {
    title: `${figureName(metric)} by slice`,
    note: withDash(
      `Slices have no intervals, and a small one says little.${report.sample ? ' People review only the sampled part of each.' : ''}`,
      rows,
      UNSCORED,
    ),
    head: ['Slice', 'Answers each', ...systems.map(({ id }) => id)],
    rows,
    opens: (row, column) => systems[column - 2] && { system: systems[column - 2]!.id, metric, slice: ids[row - 1] },
  }
}

export function contaminationTables(report: Results): Breakdown[] {
  const metrics = metricColumns(report)
  const row = (name: string, figures: Values): string[] => [
    name,
    ...metrics.map((metric) => valueText(report, figures, metric)),
  ]
  return report.contamination.map(({ id, exposed, unexposed }) => {
    const system = report.systems.find((one) => one.id === id)!
    const others = unexposed.filter((other) => other.id !== id)
    const own = (slice: string): string[] =>
      row(`${id}, ${slice}`, system.slices.find((one) => one.id === slice)!.metrics)
    const rows = [
      row(`${id}, all questions`, system.metrics),
      own('exposed'),
      own('unexposed'),
      ...others.map((other) => row(`${other.id}, unexposed`, other.metrics)),
    ]
    const note = `${id} discloses that it may have seen ${plural(exposed, 'question')} of ${count(report.questions)}. Every system is scored again on the rest.`
    return {
      title: `Contamination: ${id}`,
      note: withDash(note, rows, UNSCORED),
      head: ['System and questions', ...metrics.map(figureName)],
      rows,
      opens: (at, column) =>
        metrics[column - 1] && {
          system: others[at - 3]?.id ?? id,
          metric: metrics[column - 1],
          slice: at < 3 ? [undefined, 'exposed', 'unexposed'][at] : `${UNEXPOSED_TO}${id}`,
        },
    }
  })
}

const measure = (id: keyof Telemetry): Measure => MEASURES.find((one) => one.id === id)!

const COSTS: Measure[] = [
  { id: 'input_tokens', name: 'Tokens in' },
  { id: 'cached_tokens', name: 'Of them cached' },
  { id: 'output_tokens', name: 'Tokens out' },
  { id: 'reasoning_tokens', name: 'Of them reasoning' },
  { id: 'cost_usd', name: 'Cost' },
  { id: 'cost_per_pass_usd', name: 'Per strict pass' },
  { id: 'prefill_tok_s', name: 'Prefill' },
]
const SPEEDS: Measure[] = [
  measure('decode_tok_s'),
  measure('ttft_ms'),
  { id: 'ttft_p95_ms', name: 'First token, 95th percentile' },
]

export const ALL_MEASURES = [...MEASURES, ...COSTS, ...SPEEDS]

/** Those that any system has. */
export const costsOf = ({ systems }: Results): Measure[] =>
  [...COSTS, ...SPEEDS].filter(({ id }) => systems.some(({ telemetry }) => telemetry[id] !== null))

/** Null where there is nothing to add to the results table. */
export function costTable(report: Results): Breakdown | null {
  const columns = costsOf(report)
  if (!columns.some((column) => COSTS.includes(column))) return null
  const rows = report.systems.map((system) => [system.id, ...columns.map((column) => measureText(system, column))])
  return {
    title: 'Cost and speed',
    note: withDash(
      'Tokens and cost are totals, as recorded. Rates and first token are medians.',
      rows,
      'an answer lacks the measurement or, per strict pass, that no pass is known',
    ),
    head: ['System', ...columns.map(({ name }) => name)],
    rows,
    opens: (row, column) =>
      columns[column - 1] && { system: report.systems[row]!.id, measure: columns[column - 1]!.id },
  }
}
