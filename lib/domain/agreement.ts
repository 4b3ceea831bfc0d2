import { groupOf, groupsOf } from './checks'
import { compareText, ensure, pairsOf } from './collections'
import type { DecidedAnswer } from './final-labels'
import { NOISE, ratio, sum } from './numbers'
import type { Agreement } from './report-schema'
import type { Rubric } from './settings'

/** One check of one answer: each reviewer with the index of the option that they chose. */
export type Unit = [reviewer: string, option: number][]

const zeros = (length: number): number[] => new Array<number>(length).fill(0)
const square = (size: number): number[][] => Array.from({ length: size }, () => zeros(size))
const beyondChance = (observed: number, chance: number): number | null =>
  1 - chance > NOISE ? (observed - chance) / (1 - chance) : null

function cohen(id: string, table: number[][]): Agreement['pairs'][number] {
  const units = sum(table.flat())
  const percent = sum(table.map((row, at) => row[at]!)) / units
  const chance = sum(table.map((row, at) => sum(row) * sum(table.map((other) => other[at]!)))) / units ** 2
  return { id, units, percent, cohen: beyondChance(percent, chance) }
}

/** Takes units one at a time, so that a large study is never held twice. */
export function createAgreement(id: string, options: string[]): { add: (unit: Unit) => void; finish: () => Agreement } {
  const size = options.length
  const [shares, totals] = [zeros(size), zeros(size)]
  const confusion = square(size)
  const tables = new Map<string, number[][]>()
  let [units, disagreements, agreeing, mismatch] = [0, 0, 0, 0]
  return {
    add(unit) {
      const m = unit.length
      const counts = zeros(size)
      for (const [, option] of unit) counts[option]!++
      let squares = 0
      counts.forEach((n, option) => {
        squares += n * n
        shares[option]! += n / m
        totals[option]! += n
      })
      units++
      if (squares < m * m) disagreements++
      agreeing += (squares - m) / (m * (m - 1))
      mismatch += (m * m - squares) / (m - 1)
      for (const [[first, a], [second, b]] of pairsOf(unit)) {
        ensure(tables, `${first}\t${second}`, () => square(size))[a]![b]!++
        confusion[a]![b]!++
        if (a !== b) confusion[b]![a]!++
      }
    },
    finish() {
      const percent = agreeing / units
      const pi = shares.map((share) => share / units)
      const labels = sum(totals)
      const disagreement = ratio((labels - 1) * mismatch, labels ** 2 - sum(totals.map((n) => n * n)))
      return {
        id,
        units,
        disagreements,
        percent,
        alpha: disagreement === null ? null : 1 - disagreement,
        fleiss: beyondChance(percent, sum(pi.map((p) => p * p))),
        ac1: beyondChance(percent, sum(pi.map((p) => p * (1 - p))) / (size - 1)),
        options: options.map((option, at) => {
          const both = confusion[at]![at]!
          return { id: option, labels: totals[at]!, agreement: ratio(2 * both, both + sum(confusion[at]!)) }
        }),
        confusion,
        pairs: Array.from(tables, ([pair, table]) => cohen(pair.replace('\t', '+'), table)).sort((a, b) =>
          compareText(a.id, b.id),
        ),
      }
    },
  }
}

/** The reviews that agreement is measured on: a copy on a twin is not a second observation. */
export const originalReviews = ({ humans }: DecidedAnswer): DecidedAnswer['humans'] =>
  humans.filter((review) => !review.copied).sort((a, b) => compareText(a.reviewer, b.reviewer))

export function agreementOf(decided: DecidedAnswer[], rubric: Rubric): Agreement[] {
  const groups = new Map<string, ReturnType<typeof createAgreement>>()
  for (const answer of decided) {
    const reviews = originalReviews(answer)
    if (reviews.length < 2) continue
    for (const { check } of answer.decisions) {
      if (check.automatic) continue
      const unit: Unit = reviews
        .filter(({ labels }) => labels?.[check.id])
        .map((review) => [review.reviewer, check.options.indexOf(review.labels![check.id]!)])
      if (unit.length < 2) continue
      ensure(groups, groupOf(check), () => createAgreement(groupOf(check), check.options)).add(unit)
    }
  }
  return groupsOf(rubric).flatMap((id) => groups.get(id)?.finish() ?? [])
}
