import studentQuantile from '@stdlib/stats-base-dists-t-quantile'
import { sum, type Interval } from '../numbers'
import type { Design } from '../outcomes/table'
import { UNSEEN } from '../sample'
import type { Statistic } from './statistic'

/** The figure without each cluster in turn, or null where one of those cannot be computed. */
export function termsOf({ columns, from }: Statistic, clusters: number): Float64Array | null {
  const totals = columns.map(sum)
  const [terms, rest] = [new Float64Array(clusters), new Float64Array(columns.length)]
  for (let cluster = 0; cluster < clusters; cluster++) {
    for (let at = 0; at < rest.length; at++) rest[at] = totals[at]! - columns[at]![cluster]!
    const term = from(rest)
    if (term === null) return null
    terms[cluster] = term
  }
  return terms
}

export function standardError(terms: Float64Array): number {
  const centre = sum(terms) / terms.length
  let squares = 0
  for (const term of terms) squares += (term - centre) ** 2
  return Math.sqrt(((terms.length - 1) / terms.length) * squares)
}

type Clusters = Pick<Design, 'clusters' | 'evenness'>

/** For scales, preferences and sampled figures. It allows for the kind of case that the clusters happened to miss. */
export function jackknifeInterval(statistic: Statistic, { clusters, evenness }: Clusters): Interval | undefined {
  const { value, min, max } = statistic
  const { n, weight = 0 } = statistic.jackknife!
  const terms = n < 2 ? null : termsOf(statistic, clusters)
  if (!terms) return undefined
  const seen = studentQuantile(0.975, n - 1) * standardError(terms)
  const reach = (room: number): number =>
    Math.hypot(seen, (UNSEEN * Math.max(room, weight * (max - min))) / (n * evenness))
  return { low: Math.max(min, value - reach(value - min)), high: Math.min(max, value + reach(max - value)) }
}

/** The standard error of a difference between two such figures, which lie within `range`. */
export const widenedError = (
  error: number,
  range: number,
  { n, weight = 0 }: NonNullable<Statistic['jackknife']>,
  { evenness }: Clusters,
): number => Math.hypot(error, (Math.max(2 * weight, 1) * range) / (n * evenness))

export function differenceInterval(difference: Statistic, design: Clusters): Interval | undefined {
  const { value, max: range, jackknife } = difference
  const terms = jackknife!.n < 2 ? null : termsOf(difference, design.clusters)
  if (!terms) return undefined
  const half = studentQuantile(0.975, jackknife!.n - 1) * widenedError(standardError(terms), range, jackknife!, design)
  return { low: value - half, high: value + half }
}
