import { ensure } from '../collections'
import type { CoreMetric } from '../metrics'
import { mean, ratio, sum } from '../numbers'
import type { Part, SystemRows } from '../outcomes/table'
import type { View } from '../outcomes/view'
import type { Estimate, Values } from '../report-schema'
import { inputsOf } from '../settings'
import { metricsOf, type Metric } from './metrics'
import { canWeigh, judgeWeight, sampleColumns, sampleOf, withoutJudges } from './sampled'
import { inputStatistic, type Input, type Measured } from './statistic'
import { changedRows, clusterColumns, tallyAnswers, tallyOf, type Tallies } from './tally'

/** Every system's points under one view's labels. Each part is worked out when it is first asked for. */
export interface Scorecard {
  view: View
  metrics: Metric[]
  /** By the final labels, by those of them that are no judge's, or by the judges' that a sample's estimate takes. */
  talliesOf: (metric: Metric, by?: 'final' | 'humans' | 'judges') => Tallies
  /** Gives up the tallies by the final labels that it has worked out. It would work them out afresh. */
  handOver: () => Map<string, Tallies>
  /** λ, where the system's metric is estimated from a sample. */
  weightOf: (system: SystemRows, metric: Metric) => number | null
}

/** `before` is one for the same table under earlier labels. Only the answers whose labels differ are scored again. */
export function scorecardOf(view: View, before?: Scorecard): Scorecard {
  const { table } = view
  const [tallies, weights] = [new Map<string, Tallies>(), new Map<string, number | null>()]
  const labelsBy = {
    final: view.labels,
    humans: table.settings.review.sample ? withoutJudges(view) : view.labels,
    judges: table.outcomes.timely,
  }
  const [inherited, changed] = before ? [before.handOver(), changedRows(table, before.view.labels, view.labels)] : []
  const talliesOf: Scorecard['talliesOf'] = (metric, by = 'final') =>
    ensure(tallies, `${by} ${metric.id}`, () => {
      const known = inherited?.get(`${by} ${metric.id}`)
      return tallyAnswers(table, labelsBy[by], metric, known && { tallies: known, changed: changed! })
    })
  function handOver(): Map<string, Tallies> {
    const finals = new Map([...tallies].filter(([key]) => key.startsWith('final ')))
    for (const key of finals.keys()) tallies.delete(key)
    return finals
  }
  function weigh({ all }: SystemRows, metric: Metric): number | null {
    const [humans, judges] = [talliesOf(metric, 'humans'), talliesOf(metric, 'judges')]
    const { rows } = sampleOf(table, all)
    if (all.absent > 0 || rows.length === 0 || rows.some((row) => humans.open[row])) return null
    return judgeWeight(sampleColumns(table, humans, judges, all), judges, all)
  }
  return {
    view,
    metrics: metricsOf(table),
    talliesOf,
    handOver,
    weightOf: (system, metric) =>
      table.settings.review.sample ? ensure(weights, `${system.id}\t${metric.id}`, () => weigh(system, metric)) : null,
  }
}

const clustersWith = (possible: Float64Array): number => possible.filter((points) => points > 0).length

export function sampledInput(card: Scorecard, system: SystemRows, part: Part, metric: Metric): Measured | undefined {
  const weight = card.weightOf(system, metric)
  if (weight === null) return undefined
  const columns = sampleColumns(
    card.view.table,
    card.talliesOf(metric, 'humans'),
    card.talliesOf(metric, 'judges'),
    part,
  )
  const jackknife = { n: clustersWith(columns[1]!), weight: canWeigh(columns) ? weight : 0 }
  return { columns, min: metric.min, max: metric.max, jackknife }
}

type Score = Omit<Estimate, 'low' | 'high'> & { units: number }

export function scoreOf(card: Scorecard, system: SystemRows, part: Part, metric: Metric): Score {
  const { table } = card.view
  const sampled = sampledInput(card, system, part, metric)
  const { earned, most, possible, units, open } = tallyOf(
    table,
    card.talliesOf(metric),
    sampled ? sampleOf(table, part) : part,
  )
  const value = sampled ? (inputStatistic(sampled)?.value ?? null) : ratio(earned, possible)
  const lacking = (code: NonNullable<Estimate['missing']>['code'], count: number, bounds?: Partial<Score>): Score => ({
    value: null,
    units,
    missing: { code, count },
    ...(table.rules.bounds && bounds),
  })
  if (value === null && (part.absent === 0 || system.all.rows.length > 0)) return lacking('nothing', 0)
  if (part.absent > 0)
    return lacking('absent', part.absent, { present: { value: open ? null : value, answers: part.rows.length } })
  if (open > 0) return lacking('open', open, { least: value!, most: most / possible })
  const judged = sampled && {
    judge_weight: sampled.jackknife!.weight,
    judge_value: ratio(sum(sampled.columns[4]!), sum(sampled.columns[5]!)),
  }
  return { value, units, ...(metric.isScale && { answers: units }), ...judged }
}

type ByMetric<T> = Record<CoreMetric, T> & Record<string, T>

export const byMetric = <T>({ metrics }: Scorecard, of: (metric: Metric) => T): ByMetric<T> =>
  Object.fromEntries(metrics.map((metric) => [metric.id, of(metric)])) as ByMetric<T>

export const valuesOf = (card: Scorecard, system: SystemRows, part: Part): Values =>
  byMetric(card, (metric) => ({ value: scoreOf(card, system, part, metric).value }))

function metricInput(card: Scorecard, system: SystemRows, part: Part, metric: Metric): Input {
  if (scoreOf(card, system, part, metric).value === null) return null
  const sampled = sampledInput(card, system, part, metric)
  if (sampled) return sampled
  const { min, max, isScale } = metric
  const columns = clusterColumns(card.view.table, card.talliesOf(metric), part)
  return { columns, min, max, jackknife: isScale ? { n: clustersWith(columns[1]) } : undefined }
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
