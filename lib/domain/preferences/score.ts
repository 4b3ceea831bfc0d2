import { groupBy } from '../collections'
import type { MetricId } from '../metrics'
import { sum } from '../numbers'
import type { View } from '../outcomes/view'
import type { Estimate } from '../report-schema'
import type { Measured } from '../scoring/statistic'
import { chancesOf, fitStrengths } from './bradley-terry'
import type { Games, PairOutcomes, Pairs } from './columns'
import { linksAll } from './pairs'
import { gamesOn } from './summary'

/** Above this many clusters, one step from the full fit stands for each of the jackknife's fits. */
const MOST_REFITS = 200

/** One prompt's figures, in the order of the table's systems, or why there are none. */
export type Ratings = { id: MetricId } & (
  { missing: NonNullable<Estimate['missing']> } | { missing?: undefined; ratings: Float64Array; inputs: Measured[] }
)

function rate(view: View, pairs: Pairs, prompt: PairOutcomes, id: MetricId): Ratings {
  const [{ table }, { human, unaided }] = [view, prompt]
  const [size, { clusters }] = [table.systems.length, table.design]
  const places = Array.from({ length: pairs.count }, (_, at) => at)
  const countingOn = (at: number): Games => gamesOn(view, prompt, at)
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
