import { groupsOf } from './checks'
import { compareText } from './collections'
import { agree, isSplit } from './final-labels'
import { NOISE, ratio, sum, zeros } from './numbers'
import { CELL, findReviews, HEAD, OPEN, type BareCheck, type Unit } from './outcomes/table'
import type { View } from './outcomes/view'
import type { Agreement } from './report-schema'
import { createScaleAgreement } from './scale-agreement'

/** `agree`, for options by their indexes. */
export const agreeAt = ({ options, scale }: BareCheck, chosen: number[]): boolean =>
  !isSplit(chosen) ||
  (!!scale?.tolerance &&
    agree(
      { options: options.map(({ id }) => id), scale },
      chosen.map((at) => options[at]!.id),
    ))

const beyondChance = (observed: number, chance: number): number | null =>
  1 - chance > NOISE ? (observed - chance) / (1 - chance) : null

/** `counts` has how often the first of two reviewers chose each option, then the second, and last how often they agreed. */
function cohen(id: string, counts: number[], options: number): Agreement['pairs'][number] {
  let [units, expected] = [0, 0]
  for (let at = 0; at < options; at++) {
    units += counts[at]!
    expected += counts[at]! * counts[options + at]!
  }
  const percent = counts.at(-1)! / units
  return { id, units, percent, cohen: beyondChance(percent, expected / units ** 2) }
}

/** Takes units one at a time, and keeps none. */
export function createAgreement(
  id: string,
  options: string[],
  names: string[],
): { add: (unit: Unit) => void; finish: () => Agreement } {
  const size = options.length
  const [shares, totals] = [zeros(size), zeros(size)]
  const confusion = options.map(() => zeros(size))
  const pairs = new Map<number, number[]>()
  let [units, disagreements, agreeing, mismatch] = [0, 0, 0, 0]
  return {
    add({ size: m, reviewers, chosen }) {
      let matches = 0
      for (let first = 0; first < m; first++) {
        const a = chosen[first]!
        shares[a]! += 1 / m
        totals[a]!++
        for (let second = first + 1; second < m; second++) {
          const b = chosen[second]!
          const key = reviewers[first]! * names.length + reviewers[second]!
          const counts = pairs.get(key) ?? pairs.set(key, zeros(2 * size + 1)).get(key)!
          counts[a]!++
          counts[size + b]!++
          confusion[a]![b]!++
          if (a !== b) confusion[b]![a]!++
          else {
            counts[2 * size]!++
            matches += 2
          }
        }
      }
      units++
      if (matches < m * (m - 1)) disagreements++
      agreeing += matches / (m * (m - 1))
      mismatch += (m * (m - 1) - matches) / (m - 1)
    },
    finish() {
      const percent = agreeing / units
      const pi = shares.map((share) => share / sum(shares))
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
        pairs: Array.from(pairs, ([key, counts]) =>
          cohen(`${names[Math.floor(key / names.length)]}+${names[key % names.length]}`, counts, size),
        ).sort((a, b) => compareText(a.id, b.id)),
      }
    },
  }
}

/** A copy on a twin is not a second observation. `unit` is used again after each visit. */
export function forEachUnit({ table, counts }: View, visit: (unit: Unit, check: number, row: number) => void): void {
  const { count: rows, first } = table.answers
  const { cells } = table.votes
  const unit: Unit = { size: 0, reviewers: [], chosen: [] }
  const places: number[] = []
  for (let row = 0; row < rows; row++) {
    const reviews = counts[row] ? findReviews(table, row, 'originals', places) : 0
    if (reviews < 2) continue
    for (let at = first[row]!; at < first[row + 1]!; at++) {
      unit.size = 0
      for (let review = 0; review < reviews; review++) {
        const label = cells[places[review]! + HEAD + at - first[row]!]!
        if (label === OPEN) continue
        unit.reviewers[unit.size] = cells[places[review]! + CELL.reviewer]!
        unit.chosen[unit.size++] = label
      }
      if (unit.size >= 2) visit(unit, table.outcomes.check[at]!, row)
    }
  }
}

export function agreementOf(view: View): Agreement[] {
  const { checks, settings, votes } = view.table
  const [ids, names] = [groupsOf(settings.rubric), [...votes.reviewers.keys()]]
  const groups = ids.map((): ReturnType<typeof createAgreement> | undefined => undefined)
  const scales = ids.map((): ReturnType<typeof createScaleAgreement> | undefined => undefined)
  forEachUnit(view, (unit, check) => {
    const { group, options, scale } = checks[check]!
    groups[group] ??= createAgreement(
      ids[group]!,
      options.map(({ id }) => id),
      names,
    )
    groups[group].add(unit)
    if (scale) (scales[group] ??= createScaleAgreement(scale.values)).add(unit)
  })
  return groups.flatMap((group, at) => (group ? { ...group.finish(), ...scales[at]?.finish() } : []))
}
