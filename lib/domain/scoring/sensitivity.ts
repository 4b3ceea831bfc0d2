import { agree, isSplit } from '../final-labels'
import { NOISE } from '../numbers'
import { findReviews, HEAD, MARK, OPEN } from '../outcomes/table'
import type { View } from '../outcomes/view'
import type { SystemReport } from '../report-schema'
import { inputOf, scorecardOf, type Scorecard } from './scorecard'
import { statisticFrom } from './statistic'

/** Each disputed check takes the best, or the worst, label that anyone gave it. */
function tilted({ table, labels }: View, rows: number[], side: 0 | -1): Int32Array {
  const [result, places] = [labels.slice(), [] as number[]]
  const { first } = table.answers
  for (const row of rows) {
    const reviews = places.slice(0, findReviews(table, row, 'all', places))
    for (let at = first[row]!; at < first[row + 1]!; at++) {
      const votes = reviews.map((place) => table.votes.cells[place + HEAD + at - first[row]!]!).filter((v) => v >= 0)
      if (labels[at] === OPEN || !isSplit(votes)) continue
      const { options, verdicts, scale } = table.checks[table.outcomes.check[at]!]!
      if (
        agree(
          { options: options.map(({ id }) => id), scale },
          votes.map((vote) => options[vote]!.id),
        )
      )
        continue
      // But for a scale's, options are listed best first.
      const merit = (label: number): number => (scale ? (verdicts[label]!.value ?? 0) : -label)
      result[at] = [labels[at]!, ...votes].sort((a, b) => merit(b) - merit(a)).at(side)!
    }
  }
  return result
}

/** Where each system would stand had all its disputes gone its way, or against it, with the others as they are. */
export function sensitivityOf(card: Scorecard): SystemReport['sensitivity'][] {
  const { view } = card
  const { systems, settings, answers } = view.table
  const valuesBy = (some: Scorecard): (number | null)[] =>
    systems.map((system) => {
      const named = (name: string): ReturnType<typeof inputOf> => inputOf(some, system, name)
      const statistic = statisticFrom(named, settings.official.rank_by, settings.composite)
      return statistic && statistic.value
    })
  const values = valuesBy(card)
  const disputed = systems.map(({ all }) => [
    ...all.rows.filter((row) => view.counts[row] && answers.marks[row]! & MARK.split),
  ])
  if (values.includes(null) || !disputed.some(({ length }) => length)) return []

  const [best, worst] = ([0, -1] as const).map((side) =>
    valuesBy(scorecardOf({ ...view, labels: tilted(view, disputed.flat(), side) })),
  )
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
