import { OPEN, type Part } from '../outcomes/table'
import type { View } from '../outcomes/view'
import { sampleOf } from './sampled'
import type { SystemReport } from '../report-schema'

/** For each custom check, each option's share of the answers. */
export function customShares({ table, labels }: View, part: Part): SystemReport['custom'] {
  const { rows, absent } = table.settings.review.sample ? sampleOf(table, part) : part
  const { first, isFailed } = table.answers
  return table.settings.rubric.checks.map(({ id, options }, place, all) => {
    if (rows.length === 0 || absent > 0) return { id, shares: null }
    const counts = options.map(() => 0)
    for (const row of rows) {
      if (isFailed[row]) continue
      // An answer's custom checks are its last.
      const at = first[row + 1]! - all.length + place
      const label = labels[at]!
      if (label === OPEN) return { id, shares: null }
      const { among } = table.checks[table.outcomes.check[at]!]!.verdicts[label]!
      if (among) for (const option of among) counts[option]! += 1 / among.length
      else counts[label]!++
    }
    return { id, shares: Object.fromEntries(options.map((option, at) => [option, counts[at]! / rows.length])) }
  })
}

export function criticalFailures({ table, labels }: View, { rows }: Part): number {
  const { first } = table.answers
  const critical = table.checks.map(({ kind, options }) =>
    kind === 'safety' ? options.findIndex(({ id }) => id === 'critical') : NaN,
  )
  let count = 0
  for (const row of rows)
    for (let at = first[row]!; at < first[row + 1]!; at++)
      if (labels[at] === critical[table.outcomes.check[at]!]) count++
  return count
}
