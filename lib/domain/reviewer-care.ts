import { agreeAt } from './agreement'
import { leastMs } from './budget'
import { compareText, ensure } from './collections'
import { median, ratio } from './numbers'
import { CELL, findReviews, HEAD, OPEN } from './outcomes/table'
import type { View } from './outcomes/view'

export interface Care {
  reviewer: string
  reviews: number
  /** The share of their labels that match another reviewer's, over each two. Within a scale's tolerance is a match. */
  withOthers: number | null
  /** The same, against resolutions. */
  withResolutions: number | null
  medianSeconds: number | null
  isHasty: boolean
  /** For each kind of check, they have only ever chosen one option, and of pairs one side. */
  isUniform: boolean
}

export const CARE_FLAGS = ['failed_checks', 'same_label', 'hasty'] as const
export type CareFlag = (typeof CARE_FLAGS)[number]

export const flagsOf = (care: Care | undefined, failsChecks: boolean): CareFlag[] =>
  CARE_FLAGS.filter((flag) => ({ failed_checks: failsChecks, same_label: care?.isUniform, hasty: care?.isHasty })[flag])

const FEWEST_TIMED = 5
const FEWEST_ALIKE = 5

interface Tally extends Record<'reviews' | 'compared' | 'agreed' | 'ruled' | 'upheld' | 'hasty', number> {
  seconds: number[]
  /** The first option that they chose in each group of checks, and the first side on each prompt. */
  firsts: number[]
  sides: number[]
  isVaried: boolean
}

function tallyAnswers({ table, counts, labels }: View, tallyOf: (reviewer: string) => Tally): void {
  const { answers, outcomes, votes, checks } = table
  const { cells } = votes
  const people = Array.from(votes.reviewers.keys(), tallyOf)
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
      if (cells[place + CELL.activeMs]! >= 0) person.seconds.push(cells[place + CELL.activeMs]! / 1000)
      for (let at = first; at < answers.first[row + 1]!; at++) {
        const [own, check] = [cells[place + HEAD + at - first]!, checks[outcomes.check[at]!]!]
        if (own === OPEN) continue
        person.isVaried ||= (person.firsts[check.group] ??= own) !== own
        for (let other = 0; other < reviews; other++) {
          const theirs = other === review ? OPEN : cells[places[other]! + HEAD + at - first]!
          if (theirs === OPEN) continue
          person.compared++
          if (theirs === own || agreeAt(check, [own, theirs])) person.agreed++
        }
        person.ruled += outcomes.isRuled[at]!
        if (outcomes.isRuled[at] && agreeAt(check, [own, labels[at]!])) person.upheld++
      }
    }
  }
}

function tallyPairs({ table: { pairs }, pairCounts }: View, tallyOf: (reviewer: string) => Tally): void {
  pairs?.choices.forEach((choices, at) => {
    for (const choice of pairCounts[at] ? choices : []) {
      const { reviewer, isCopy, isSwapped, activeMs, wins } = choice
      if (isCopy) continue
      const person = tallyOf(reviewer)
      person.reviews++
      if (activeMs !== undefined) person.seconds.push(activeMs / 1000)
      if (activeMs !== undefined && activeMs < leastMs(pairs.words[at]!, wins.length)) person.hasty++
      wins.forEach((win, prompt) => {
        if (Number.isNaN(win)) return
        const side = isSwapped ? 1 - win : win
        person.isVaried ||= (person.sides[prompt] ??= side) !== side
        for (const other of choices) {
          if (other === choice || Number.isNaN(other.wins[prompt])) continue
          person.compared++
          if (other.wins[prompt] === win) person.agreed++
        }
      })
    }
  })
}

export function reviewerCare(view: View): Care[] {
  const people = new Map<string, Tally>()
  const tallyOf = (reviewer: string): Tally =>
    ensure(people, reviewer, () => ({
      ...{ reviews: 0, compared: 0, agreed: 0, ruled: 0, upheld: 0, hasty: 0 },
      ...{ seconds: [], firsts: [], sides: [], isVaried: false },
    }))
  tallyAnswers(view, tallyOf)
  tallyPairs(view, tallyOf)
  return [...people]
    .filter(([, { reviews }]) => reviews > 0)
    .map(([reviewer, { reviews, compared, agreed, ruled, upheld, seconds, hasty, isVaried }]) => ({
      reviewer,
      reviews,
      withOthers: ratio(agreed, compared),
      withResolutions: ratio(upheld, ruled),
      medianSeconds: median(seconds),
      isHasty: seconds.length >= FEWEST_TIMED && hasty / seconds.length > 0.5,
      isUniform: reviews >= FEWEST_ALIKE && !isVaried,
    }))
    .sort((a, b) => compareText(a.reviewer, b.reviewer))
}
