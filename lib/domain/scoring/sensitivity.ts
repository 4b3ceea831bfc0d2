import { agreeAt } from '../agreement'
import { NOISE } from '../numbers'
import { findReviews, HEAD, MARK, OPEN, type Part } from '../outcomes/table'
import type { View } from '../outcomes/view'
import type { SystemReport } from '../report-schema'
import { inputOf, scorecardOf, type Scorecard } from './scorecard'
import { statisticFrom } from './statistic'

export const disputedIn = ({ table, counts }: View, { rows }: Part): number[] => [
  ...rows.filter((row) => counts[row] && table.answers.marks[row]! & MARK.split),
]

/** Each disputed check takes the best, or the worst, label that anyone gave it. */
export function tiltedCard(view: View, way: 'best' | 'worst'): Scorecard {
  const { table, labels } = view
  const [result, places] = [labels.slice(), [] as number[]]
  const { first } = table.answers
  for (const row of table.systems.flatMap(({ all }) => disputedIn(view, all))) {
    const reviews = places.slice(0, findReviews(table, row, 'all', places))
    for (let at = first[row]!; at < first[row + 1]!; at++) {
      const votes = reviews.map((place) => table.votes.cells[place + HEAD + at - first[row]!]!).filter((v) => v >= 0)
      const check = table.checks[table.outcomes.check[at]!]!
      if (labels[at] === OPEN || agreeAt(check, votes)) continue
      const { verdicts, scale } = check
      // But for a scale's, options are listed best first.
      const merit = (label: number): number => (scale ? (verdicts[label]!.value ?? 0) : -label)
      result[at] = [labels[at]!, ...votes].sort((a, b) => merit(b) - merit(a)).at(way === 'best' ? 0 : -1)!
    }
  }
  return scorecardOf({ ...view, labels: result })
}

/** Where each system would stand had all its disputes gone its way, or against it, with the others as they are. */
export function sensitivityOf(card: Scorecard): SystemReport['sensitivity'][] {
  const { view } = card
  const { systems, settings } = view.table
  const valuesBy = (some: Scorecard): (number | null)[] =>
    systems.map((system) => {
      const named = (name: string): ReturnType<typeof inputOf> => inputOf(some, system, name)
      const statistic = statisticFrom(named, settings.official.rank_by, settings.composite)
      return statistic && statistic.value
    })
  const values = valuesBy(card)
  const disputed = systems.map(({ all }) => disputedIn(view, all))
  if (values.includes(null) || !disputed.some(({ length }) => length)) return []

  const [best, worst] = (['best', 'worst'] as const).map((way) => valuesBy(tiltedCard(view, way)))
  return values.map((own, at) => {
    const placeAt = (value: number): number =>
      1 + values.filter((other, index) => index !== at && other! > value + NOISE).length
    // A waived critical factor can make a composite fall as its inputs rise.
    const outcomes = [own!, best![at]!, worst![at]!]
    const [low, high] = [Math.min(...outcomes), Math.max(...outcomes)]
    const places = { best: placeAt(high), worst: placeAt(low) }
    return { disputes: disputed[at]!.length, low, high, place: placeAt(own!), places }
  })
}
