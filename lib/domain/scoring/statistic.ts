import type { Figure } from '../metrics'
import { ratio, sum } from '../numbers'
import type { CompositeRules } from '../settings'
import { compose, inputsOf } from './composite'

/**
 * A figure as a function of sums over clusters. The full value, a bootstrap draw and a jackknife term differ only in
 * how the columns are summed, so each figure is defined once.
 */
export interface Statistic {
  /** One number per cluster. */
  columns: Float64Array[]
  from: (sums: Float64Array) => number | null
}

export const valueOf = ({ from, columns }: Statistic): number | null => from(Float64Array.from(columns, sum))

/** What a statistic is made from, as plain data: the points earned and possible in each cluster, or a fixed value. */
export type Input = { columns: Float64Array[] } | number | null

export function inputStatistic(input: Input): Statistic | null {
  if (typeof input === 'number') return { columns: [], from: () => input }
  return input && { columns: input.columns, from: (sums) => ratio(sums[0]!, sums[1]!) }
}

/** A function of several statistics, which has no value where one of them has none. */
function combined(parts: Statistic[], combine: (values: number[]) => number): Statistic {
  return {
    columns: parts.flatMap(({ columns }) => columns),
    from(sums) {
      let end = 0
      const values = parts.map(({ columns, from }) => from(sums.subarray(end, (end += columns.length))))
      return values.every((value) => value !== null) ? combine(values) : null
    },
  }
}

function compositeStatistic(named: (name: string) => Input, rules: CompositeRules): Statistic | null {
  const names = inputsOf(rules)
  const inputs = names.map((name) => inputStatistic(named(name)))
  if (!inputs.every((input) => input !== null)) return null
  return combined(inputs, (values) => compose(rules, (name) => values[names.indexOf(name)]!).value)
}

export function statisticFrom(
  named: (name: string) => Input,
  figure: Figure,
  rules: CompositeRules | null,
): Statistic | null {
  return figure === 'composite' ? rules && compositeStatistic(named, rules) : inputStatistic(named(figure))
}

export const differenceOf = (a: Statistic, b: Statistic): Statistic =>
  combined([a, b], ([first, second]) => first! - second!)
