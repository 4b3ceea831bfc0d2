import type { Figure } from '../metrics'
import { clamp, ratio, sum } from '../numbers'
import type { CompositeRules } from '../settings'
import { compose } from './composite'
import { inputsOf } from '../settings'
import { estimateFrom } from './sampled'

interface Traits {
  min: number
  max: number
  /** Its labels are partly humans' and partly judges', and an interval on those would be no interval on either. */
  isMixed?: boolean
  /** Set where it takes the jackknife interval: the clusters whose labels count toward it, and a sample's λ. */
  jackknife?: { n: number; weight?: number }
}

/**
 * A figure as a function of sums over clusters. The full value, a bootstrap draw and a jackknife term differ only in
 * how the columns are summed, so each figure is defined once.
 */
export interface Statistic extends Traits {
  /** Kept within `min` and `max`, as `from` is not. */
  value: number
  /** One number per cluster. */
  columns: Float64Array[]
  from: (sums: Float64Array) => number | null
}

/**
 * A metric's statistic as plain data. Its columns are the points earned and possible, or with a λ those of
 * `sampleColumns`. With `fitted`, the one column is how far that value falls without each cluster.
 */
export type Measured = Traits & { columns: Float64Array[]; fitted?: number }
export type Input = Measured | number | null

function formulaOf({ columns, fitted, jackknife }: Measured): Statistic['from'] {
  const [weight, total] = [jackknife?.weight, fitted === undefined ? 0 : sum(columns[0]!)]
  if (fitted !== undefined) return (sums) => fitted - (total - sums[0]!)
  return weight === undefined ? (sums) => ratio(sums[0]!, sums[1]!) : (sums) => estimateFrom(sums, weight)
}

export function inputStatistic(input: Input): Statistic | null {
  if (typeof input === 'number') return { value: input, min: 0, max: 1, columns: [], from: () => input }
  if (!input) return null
  const from = formulaOf(input)
  const value = from(Float64Array.from(input.columns, sum))
  return value === null ? null : { ...input, from, value: input.jackknife ? clamp(value, input.min, input.max) : value }
}

/** On a scale from 0 to 1, as a composite takes it. */
export const rescaled = ({ min, max }: Traits, value: number): number => (value - min) / (max - min)

/** A function of several statistics, which has no value where one of them has none. */
function combined(parts: Statistic[], combine: (values: number[]) => number): Omit<Statistic, 'min' | 'max'> {
  return {
    value: combine(parts.map(({ value }) => value)),
    isMixed: parts.some(({ isMixed }) => isMixed),
    columns: parts.flatMap(({ columns }) => columns),
    from(sums) {
      let end = 0
      const values = parts.map(({ columns, from }) => from(sums.subarray(end, (end += columns.length))))
      return values.every((value) => value !== null) ? combine(values) : null
    },
  }
}

/** The fewest clusters and the largest λ. */
export function weakest(parts: Statistic[]): Traits['jackknife'] {
  const all = parts.flatMap(({ jackknife }) => jackknife ?? [])
  if (all.length === 0) return undefined
  return { n: Math.min(...all.map(({ n }) => n)), weight: Math.max(...all.map(({ weight = 0 }) => weight)) }
}

function compositeStatistic(named: (name: string) => Input, rules: CompositeRules): Statistic | null {
  const names = inputsOf(rules)
  const inputs = names.map((name) => inputStatistic(named(name)))
  if (!inputs.every((input) => input !== null)) return null
  const combine = (values: number[]): number =>
    compose(rules, (name) => rescaled(inputs[names.indexOf(name)]!, values[names.indexOf(name)]!)).value
  const sampled = inputs.filter(({ jackknife }) => jackknife?.weight !== undefined)
  return { ...combined(inputs, combine), min: 0, max: 1, jackknife: weakest(sampled) }
}

export function statisticFrom(
  named: (name: string) => Input,
  figure: Figure,
  rules: CompositeRules | null,
): Statistic | null {
  return figure === 'composite' ? rules && compositeStatistic(named, rules) : inputStatistic(named(figure))
}

export const differenceOf = (a: Statistic, b: Statistic): Statistic => ({
  ...combined([a, b], ([first, second]) => first! - second!),
  min: a.min - a.max,
  max: a.max - a.min,
  jackknife: weakest([a, b]),
})
