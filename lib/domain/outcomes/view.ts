import type { Progress } from '../gates'
import { MARK, UNASKED, type OutcomeTable } from './table'

/** A table as someone may see it: human labels count on some answers, and on the rest it is as if there were none. */
export interface View {
  table: OutcomeTable
  /** By answer: whether human labels count. */
  counts: Uint8Array
  /** Whether that leaves any out. */
  isBlind: boolean
  /** By outcome: the final label, or OPEN. */
  labels: Int16Array
  /** By outcome: whether that is the humans' word. */
  isHuman: Uint8Array
}

export function viewOf(table: OutcomeTable, counts: Uint8Array = new Uint8Array(table.answers.count).fill(1)): View {
  const { count, first, marks } = table.answers
  const { human, unaided } = table.outcomes
  const [labels, isHuman] = [unaided.slice(), new Uint8Array(unaided.length)]
  let isBlind = false
  for (let row = 0; row < count; row++) {
    if (!(marks[row]! & MARK.labelled)) continue
    if (!counts[row]) isBlind = true
    else
      for (let at = first[row]!; at < first[row + 1]!; at++) {
        if (human[at] === UNASKED) continue
        labels[at] = human[at]!
        isHuman[at] = 1
      }
  }
  return { table, counts, isBlind, labels, isHuman }
}

/** Over the whole table: how many reviews are done is no secret, and the gate keeps the rest from a blind view. */
export function progressOf({ answers: { count, marks, isFailed } }: OutcomeTable): Progress {
  const having = (mark: number, isLive = false): number => {
    let found = 0
    for (let row = 0; row < count; row++) if ((marks[row]! & mark) === mark && !(isLive && isFailed[row])) found++
    return found
  }
  return {
    reviewable: having(0, true),
    reviewed: having(MARK.reviewed, true),
    hasSighted: having(MARK.sighted) > 0,
    disputed: having(MARK.disputed),
    disputesHaveTwins: having(MARK.disputed | MARK.copied) > 0,
    sentBack: having(MARK.sentBack),
    unsound: having(MARK.unsound),
  }
}
