import type { Unit } from './outcomes/table'
import { unique } from './collections'
import { ratio, sum, zeros } from './numbers'
import type { Agreement } from './report-schema'

/** Krippendorff's alpha over a scale's values, leaving out the options that have none. Takes units one at a time. */
export function createScaleAgreement(values: (number | null)[]): {
  add: (unit: Unit) => void
  finish: () => Pick<Agreement, 'alpha_interval' | 'alpha_ordinal'>
} {
  const levels = unique(values.filter((value) => value !== null)).sort((a, b) => a - b)
  const levelOf = values.map((value) => (value === null ? -1 : levels.indexOf(value)))
  const coincidences = levels.map(() => zeros(levels.length))
  const given: number[] = []
  return {
    add({ size, chosen }) {
      let count = 0
      for (let at = 0; at < size; at++) if (levelOf[chosen[at]!]! >= 0) given[count++] = levelOf[chosen[at]!]!
      for (let a = 0; a < count; a++)
        for (let b = 0; b < count; b++) if (a !== b) coincidences[given[a]!]![given[b]!]! += 1 / (count - 1)
    },
    finish() {
      const totals = coincidences.map(sum)
      const alpha = (places: number[]): number | null => {
        const weighed = (count: (a: number, b: number) => number): number =>
          sum(places.flatMap((one, a) => places.map((other, b) => count(a, b) * (one - other) ** 2)))
        const observed = (sum(totals) - 1) * weighed((a, b) => coincidences[a]![b]!)
        const disagreement = ratio(
          observed,
          weighed((a, b) => totals[a]! * totals[b]!),
        )
        return disagreement === null ? null : 1 - disagreement
      }
      const midRanks = totals.map((total, at) => sum(totals.slice(0, at)) + total / 2)
      return { alpha_interval: alpha(levels), alpha_ordinal: alpha(midRanks) }
    },
  }
}
