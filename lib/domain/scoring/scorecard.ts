import { ensure } from '../collections'
import type { MetricId } from '../metrics'
import { mean, ratio } from '../numbers'
import type { Part, SystemRows } from '../outcomes/table'
import type { View } from '../outcomes/view'
import type { Estimate, Values } from '../report-schema'
import { inputsOf } from './composite'
import { metricsOf, type Metric } from './metrics'
import type { Input } from './statistic'
import { clusterColumns, tallyAnswers, tallyOf, type Tallies } from './tally'

/** Every system's points under one set of labels. A metric is tallied when it is first asked for. */
export interface Scorecard {
  view: View
  metrics: Metric[]
  talliesOf: (metric: Metric) => Tallies
}

/** `labels` lets a caller ask what the scores would be under other labels. */
export function scorecardOf(view: View, labels = view.labels): Scorecard {
  const tallies = new Map<Metric, Tallies>()
  return {
    view,
    metrics: metricsOf(view.table),
    talliesOf: (metric) => ensure(tallies, metric, () => tallyAnswers(view.table, labels, metric)),
  }
}

export type Score = Omit<Estimate, 'low' | 'high'> & { units: number }

export function scoreOf(card: Scorecard, system: SystemRows, part: Part, metric: Metric): Score {
  const { table } = card.view
  const { earned, most, possible, units, open } = tallyOf(table, card.talliesOf(metric), part)
  const value = ratio(earned, possible)
  const lacking = (code: NonNullable<Estimate['missing']>['code'], count: number, bounds?: Partial<Score>): Score => ({
    value: null,
    units,
    missing: { code, count },
    ...(table.rules.bounds && bounds),
  })
  if (value === null && (part.absent === 0 || system.all.rows.length > 0)) return lacking('nothing', 0)
  if (part.absent > 0)
    return lacking('absent', part.absent, { present: { value: open ? null : value, answers: part.rows.length } })
  return open > 0 ? lacking('open', open, { least: value!, most: most / possible }) : { value, units }
}

export const byMetric = <T>({ metrics }: Scorecard, of: (metric: Metric) => T): Record<MetricId, T> =>
  Object.fromEntries(metrics.map((metric) => [metric.id, of(metric)])) as Record<MetricId, T>

export const valuesOf = (card: Scorecard, system: SystemRows, part: Part): Values =>
  byMetric(card, (metric) => ({ value: scoreOf(card, system, part, metric).value }))

function metricInput(card: Scorecard, system: SystemRows, part: Part, metric: Metric): Input {
  if (scoreOf(card, system, part, metric).value === null) return null
  return { columns: clusterColumns(card.view.table, card.talliesOf(metric), part) }
}

/** A metric (`recall`), a slice's metric (`panel:reading/recall`), or the mean of a key of the runs' `scores`. */
export function inputOf(card: Scorecard, system: SystemRows, name: string): Input {
  for (const metric of card.metrics) {
    const isOfSlice = name.endsWith(`/${metric.id}`)
    const part = name === metric.id ? system.all : isOfSlice && system.slices.get(name.slice(0, -metric.id.length - 1))
    if (part) return metricInput(card, system, part, metric)
  }
  const scores = system.runs.map(({ run: { scores: given } }) =>
    given && Object.hasOwn(given, name) ? given[name] : undefined,
  )
  return scores.every((score) => score !== undefined) ? mean(scores) : null
}

/** The names of all that a system's figures are made from. */
export function inputNames({ view, metrics }: Scorecard): string[] {
  const { composite } = view.table.settings
  return [...metrics.map(({ id }) => id), ...(composite ? inputsOf(composite) : [])]
}
