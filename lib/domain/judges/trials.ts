import { OPEN, UNASKED, type Calls } from '../outcomes/table'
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
