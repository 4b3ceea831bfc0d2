import { isMetric, type Figure, type Metric } from '../metrics'
import { mean, ratio, sum } from '../numbers'
import type { CompositeRules } from '../settings'
import type { Question } from '../study'
import { compose, inputsOf } from './composite'
import { scoreOf, type Design, type Scorecard } from './scorecard'

/**
 * A figure as a function of sums over clusters. The full value, a bootstrap draw and a jackknife term differ only in
 * how the columns are summed, so each figure is defined once.
 */
export interface Statistic {
  /** One number per cluster. */
  columns: Float64Array[]
  from: (sums: ArrayLike<number>) => number | null
}

export const valueOf = (statistic: Statistic): number | null => statistic.from(statistic.columns.map(sum))

/** What a statistic is made from, as plain data: the points earned and possible in each cluster, or a fixed value. */
export type Input = [earned: Float64Array, possible: Float64Array] | number | null

function metricInput(card: Scorecard, design: Design, questions: Question[], metric: Metric): Input {
  if (scoreOf(card, questions, metric).value === null) return null
  const earned = new Float64Array(design.clusters)
  const possible = new Float64Array(design.clusters)
  for (const question of questions) {
    const cluster = design.clusterAt.get(question)!
    const tally = card.byQuestion.get(question)!.tallies[metric]
    earned[cluster]! += tally.earned
    possible[cluster]! += tally.possible
  }
  return [earned, possible]
}

/** A metric (`recall`), a slice's metric (`panel:reading/recall`), or the mean of a key of the runs' `scores`. */
export function inputOf(card: Scorecard, design: Design, name: string): Input {
  if (isMetric(name)) return metricInput(card, design, design.questions, name)
  const cut = name.lastIndexOf('/')
  const slice = card.slices.get(name.slice(0, cut))
  const metric = name.slice(cut + 1)
  if (slice && isMetric(metric)) return metricInput(card, design, slice, metric)
  const scores = card.runs.map((run) => (run.scores && Object.hasOwn(run.scores, name) ? run.scores[name] : undefined))
  return scores.every((score) => score !== undefined) ? mean(scores) : null
}

export function inputStatistic(input: Input): Statistic | null {
  if (typeof input === 'number') return { columns: [], from: () => input }
  return input && { columns: input, from: (sums) => ratio(sums[0]!, sums[1]!) }
}

function compositeStatistic(named: (name: string) => Input, rules: CompositeRules): Statistic | null {
  const names = inputsOf(rules)
  const inputs = names.map((name) => inputStatistic(named(name)))
  if (!inputs.every((input) => input !== null)) return null
  return {
    columns: inputs.flatMap((input) => input.columns),
    from(sums) {
      const all = Array.from(sums)
      const values = inputs.map((input) => input.from(all.splice(0, input.columns.length)))
      return values.includes(null) ? null : compose(rules, (name) => values[names.indexOf(name)]!).value
    },
  }
}

export function statisticFrom(
  named: (name: string) => Input,
  figure: Figure,
  rules: CompositeRules | null,
): Statistic | null {
  return figure === 'composite' ? rules && compositeStatistic(named, rules) : inputStatistic(named(figure))
}

export const statisticOf = (
  card: Scorecard,
  design: Design,
  figure: Figure,
  rules: CompositeRules | null,
): Statistic | null => statisticFrom((name) => inputOf(card, design, name), figure, rules)

export function differenceOf(a: Statistic, b: Statistic): Statistic {
  return {
    columns: [...a.columns, ...b.columns],
    from(sums) {
      const all = Array.from(sums)
      const first = a.from(all.splice(0, a.columns.length))
      const second = b.from(all)
      return first === null || second === null ? null : first - second
    },
  }
}
