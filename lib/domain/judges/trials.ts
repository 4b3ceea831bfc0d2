import { findReviews, HEAD, OPEN, UNASKED, type Calls, type JudgeCalls, type OutcomeTable } from '../outcomes/table'
import type { View } from '../outcomes/view'

/** A trial is an outcome that a judge was asked for, and that humans decided. */
export function forEachTrial(
  { table, labels, isHuman }: View,
  calls: Calls,
  visit: (outcome: number, row: number) => void,
): void {
  const { count, first } = table.answers
  for (let row = 0; row < count; row++)
    for (let at = first[row]!, end = first[row + 1]!; at < end; at++)
      if (isHuman[at] && labels[at] !== OPEN && calls.labels[at] !== UNASKED) visit(at, row)
}

/** Copies the judge's probabilities for an outcome into `odds`, and says whether it gave any. */
export function readOdds(calls: Calls, outcome: number, odds: Float64Array): boolean {
  const start = calls.oddsAt.length > 0 ? calls.oddsAt[outcome]! : OPEN
  if (start === OPEN) return false
  for (let at = 0; at < odds.length; at++) odds[at] = calls.odds[start + at]!
  return true
}

export function confidenceOf(odds: Float64Array): number {
  let most = 0
  for (let at = 0; at < odds.length; at++) if (odds[at]! > most) most = odds[at]!
  return most
}

/** Fills `votes` with the share of the humans' labels that each option got. With none, the final label has it all. */
export function readVotes({ table, labels }: View, outcome: number, row: number, votes: Float64Array): Float64Array {
  const places: number[] = []
  let given = 0
  votes.fill(0)
  for (let left = findReviews(table, row, 'all', places); left > 0; left--) {
    const vote = table.votes.cells[places[left - 1]! + HEAD + outcome - table.answers.first[row]!]!
    if (vote === OPEN) continue
    votes[vote]!++
    given++
  }
  if (given === 0) votes[labels[outcome]!] = 1
  else for (let option = 0; option < votes.length; option++) votes[option]! /= given
  return votes
}

export function isJudged({ answers: { first } }: OutcomeTable, { plain }: JudgeCalls, row: number): boolean {
  for (let at = first[row]!; at < first[row + 1]!; at++) if (plain.labels[at] !== UNASKED) return true
  return false
}

/** On a scale, the judge's value less people's, where both have one. */
export function ratingError({ table, labels }: View, calls: Calls, outcome: number): number | undefined {
  const { verdicts } = table.checks[table.outcomes.check[outcome]!]!
  const [own, truth] = [verdicts[calls.labels[outcome]!]?.value ?? null, verdicts[labels[outcome]!]!.value]
  return own === null || truth === null ? undefined : own - truth
}
