import { sum } from '../numbers'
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
