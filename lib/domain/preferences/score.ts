import { groupBy } from '../collections'
import type { MetricId } from '../metrics'
import { mean, ratio, sum } from '../numbers'
import type { View } from '../outcomes/view'
import type { Estimate, Report } from '../report-schema'
import type { Measured } from '../scoring/statistic'
import { chancesOf, fitStrengths } from './bradley-terry'
import type { Games, PairOutcomes, Pairs } from './columns'
import { linksAll } from './pairs'

/** Above this many clusters, one step from the full fit stands for each of the jackknife's fits. */
const MOST_REFITS = 200

/** One prompt's figures, in the order of the table's systems, or why there are none. */
export type Ratings = { id: MetricId } & (
  { missing: NonNullable<Estimate['missing']> } | { missing?: undefined; ratings: Float64Array; inputs: Measured[] }
)

function rate({ table, pairCounts }: View, pairs: Pairs, { human, unaided }: PairOutcomes, id: MetricId): Ratings {
  const [size, { clusters }] = [table.systems.length, table.design]
  const places = Array.from({ length: pairs.count }, (_, at) => at)
  const countingOn = (at: number): Games => (pairCounts[at] && human.games[at] ? human : unaided)
  const open = places.filter((at) => !countingOn(at).games[at]).length
  if (size < 2) return { id, missing: { code: 'nothing', count: 0 } }
  if (open > 0) return { id, missing: { code: 'open_pairs', count: open } }
  if (
    !linksAll(
      size,
      places.map((at) => [pairs.a[at]!, pairs.b[at]!]),
    )
  )
    return { id, missing: { code: 'unlinked', count: 0 } }

  function add(wins: Float64Array, some: number[], sign: number): Float64Array {
    for (const at of some) {
      const counted = countingOn(at)
      wins[pairs.a[at]! * size + pairs.b[at]!]! += sign * counted.wins[at]!
      wins[pairs.b[at]! * size + pairs.a[at]!]! += sign * (counted.games[at]! - counted.wins[at]!)
    }
    return wins
  }
  const wins = add(new Float64Array(size * size), places, 1)
  const strengths = fitStrengths(wins, new Float64Array(size))
  const isJudged = (at: number): boolean => countingOn(at) === unaided && !pairs.isAutomatic[at]
  const isMixed = places.some(isJudged) && places.some((at) => countingOn(at) === human)
  const inputs = Array.from(chancesOf(strengths), (fitted) => ({
    ...{ fitted, min: 0, max: 1, isMixed },
    columns: [new Float64Array(clusters)],
    jackknife: { n: 0 },
  }))
  for (const [cluster, some] of groupBy(places, (at) => pairs.cluster[at]!)) {
    const rest = add(wins.slice(), some, -1)
    const chances = chancesOf(fitStrengths(rest, strengths, clusters > MOST_REFITS ? 1 : undefined))
    inputs.forEach(({ columns, fitted }, system) => (columns[0]![cluster] = fitted - chances[system]!))
    for (const system of new Set(some.flatMap((at) => [pairs.a[at]!, pairs.b[at]!]))) inputs[system]!.jackknife.n++
  }
  const centre = sum(strengths) / size
  return { id, inputs, ratings: strengths.map((strength) => 1000 + (400 * (strength - centre)) / Math.LN10) }
}

export function ratingsOf(view: View): Ratings[] {
  const { pairs, settings } = view.table
  return (pairs?.prompts ?? []).map((prompt, at) =>
    rate(view, pairs!, prompt, `preference:${settings.rubric.preferences![at]!.id}`),
  )
}

export function preferencesOf({ table: { pairs, settings }, pairCounts }: View): Report['preferences'] {
  return pairs?.prompts.map(({ votes: columns }, prompt) => {
    const total = { votes: 0, ties: 0, first: 0, unequal: 0, longer: 0 }
    const agreements: number[] = []
    for (let at = 0; at < pairs.count; at++) {
      if (!pairCounts[at]) continue
      const [a, b, tie] = [columns.a[at]!, columns.b[at]!, columns.tie[at]!]
      const votes = a + b + tie
      total.votes += votes
      total.ties += tie
      total.first += columns.first[at]!
      if (pairs.longer[at]) total.unequal += a + b
      if (pairs.longer[at]) total.longer += pairs.longer[at]! > 0 ? a : b
      if (votes > 1) agreements.push((a * a + b * b + tie * tie - votes) / (votes * (votes - 1)))
    }
    return {
      id: settings.rubric.preferences![prompt]!.id,
      pairs: pairs.count,
      votes: total.votes,
      ties: ratio(total.ties, total.votes),
      first_wins: ratio(total.first, total.votes - total.ties),
      longer_wins: ratio(total.longer, total.unequal),
      percent: mean(agreements),
    }
  })
}
