import { compareText } from './collections'
import { median, ratio } from './numbers'
import { CELL, findReviews, HEAD, OPEN } from './outcomes/table'
import type { View } from './outcomes/view'

export interface Care {
  reviewer: string
  reviews: number
  /** The share of their labels that match another reviewer's, over all pairs. */
  withOthers: number | null
  /** The same, against resolutions. */
  withResolutions: number | null
  medianSeconds: number | null
  isHasty: boolean
  /** For each kind of check, they have only ever chosen one option. */
  isUniform: boolean
}

export const CARE_FLAGS = ['failed_checks', 'same_label', 'hasty'] as const
export type CareFlag = (typeof CARE_FLAGS)[number]

export const flagsOf = (care: Care | undefined, failsChecks: boolean): CareFlag[] =>
  CARE_FLAGS.filter((flag) => ({ failed_checks: failsChecks, same_label: care?.isUniform, hasty: care?.isHasty })[flag])

const FEWEST_TIMED = 5
const FEWEST_ALIKE = 5

export function reviewerCare({ table, counts, labels }: View): Care[] {
  const { answers, outcomes, votes, checks } = table
  const { cells } = votes
  const blank = { reviews: 0, pairs: 0, agreed: 0, ruled: 0, upheld: 0, hasty: 0, isVaried: false }
  const people = Array.from(votes.reviewers.keys(), (reviewer) => ({
    reviewer,
    ...blank,
    times: [] as number[],
    firsts: [] as number[],
  }))
  const places: number[] = []
  for (let row = 0; row < answers.count; row++) {
    const reviews = counts[row] ? findReviews(table, row, 'all', places) : 0
    const first = answers.first[row]!
    for (let review = 0; review < reviews; review++) {
      const place = places[review]!
      if (cells[place + CELL.isCopy]) continue
      const person = people[cells[place + CELL.reviewer]!]!
      person.reviews++
      person.hasty += cells[place + CELL.isHasty]!
      if (cells[place + CELL.activeMs]! >= 0) person.times.push(cells[place + CELL.activeMs]! / 1000)
      for (let at = first; at < answers.first[row + 1]!; at++) {
        const own = cells[place + HEAD + at - first]
        if (own === OPEN) continue
        person.isVaried ||= (person.firsts[checks[outcomes.check[at]!]!.group] ??= own!) !== own
        for (let other = 0; other < reviews; other++) {
          const theirs = other === review ? OPEN : cells[places[other]! + HEAD + at - first]
          if (theirs !== OPEN) person.pairs++
          if (theirs === own) person.agreed++
        }
        person.ruled += outcomes.isRuled[at]!
        if (outcomes.isRuled[at] && labels[at] === own) person.upheld++
      }
    }
  }
  return people
    .filter(({ reviews }) => reviews > 0)
    .map(({ reviewer, reviews, pairs, agreed, ruled, upheld, times, hasty, isVaried }) => ({
      reviewer,
      reviews,
      withOthers: ratio(agreed, pairs),
      withResolutions: ratio(upheld, ruled),
      medianSeconds: median(times),
      isHasty: times.length >= FEWEST_TIMED && hasty / times.length > 0.5,
      isUniform: reviews >= FEWEST_ALIKE && !isVaried,
    }))
    .sort((a, b) => compareText(a.reviewer, b.reviewer))
}
