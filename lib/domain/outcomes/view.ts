import { blindNeeded, type Progress } from '../gates'
import { sum } from '../numbers'
import { MARK, UNASKED, type OutcomeTable } from './table'

/** A table as someone may see it: human labels count on some answers, and on the rest it is as if there were none. */
export interface View {
  table: OutcomeTable
  /** By answer: whether human labels count. */
  counts: Uint8Array
  /** By pair, likewise. */
  pairCounts: Uint8Array
  /** Whether that leaves any out. */
  isBlind: boolean
  /** By outcome: the final label, or OPEN. */
  labels: Int32Array
  /** By outcome: whether that is the humans' word. */
  isHuman: Uint8Array
}

export function viewOf(
  table: OutcomeTable,
  counts: Uint8Array = new Uint8Array(table.answers.count).fill(1),
  pairCounts: Uint8Array = new Uint8Array(table.pairs?.count ?? 0).fill(+!counts.includes(0)),
): View {
  const { count, first, marks } = table.answers
  const { human, unaided } = table.outcomes
  const [labels, isHuman] = [unaided.slice(), new Uint8Array(unaided.length)]
  let isBlind = !!table.pairs?.prompts.some(({ votes: { a, b, tie } }) =>
    pairCounts.some((is, at) => !is && a[at]! + b[at]! + tie[at]! > 0),
  )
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
  return { table, counts, pairCounts, isBlind, labels, isHuman }
}

/** Over the whole table: how many reviews are done is no secret, and the gate keeps the rest from a blind view. */
export function progressOf({ answers: { count, marks }, design, pairs, settings }: OutcomeTable): Progress {
  const having = (mark: number): number => {
    const wanted = mark | MARK.sampled
    let found = 0
    for (let row = 0; row < count; row++) if ((marks[row]! & wanted) === wanted) found++
    return found
  }
  const asked = pairs?.blind.filter((_, at) => !pairs.isAutomatic[at])
  return {
    sampled: settings.review.sample && sum(design.inSample),
    pairs: asked && {
      reviewable: asked.length,
      reviewed: asked.filter((blind) => blind >= blindNeeded(settings)).length,
    },
    reviewable: having(MARK.wanted),
    reviewed: having(MARK.wanted | MARK.reviewed),
    hasSighted: having(MARK.sighted) > 0,
    disputed: having(MARK.disputed),
    disputesHaveTwins: having(MARK.disputed | MARK.copied) > 0,
    sentBack: having(MARK.sentBack),
    unsound: having(MARK.unsound),
  }
}
