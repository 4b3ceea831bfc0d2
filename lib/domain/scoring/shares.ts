import { OPEN, type Part } from '../outcomes/table'
import type { View } from '../outcomes/view'
import type { SystemReport } from '../report-schema'

/** For each custom check, each option's share of the answers. */
export function customShares({ table, labels }: View, { rows, absent }: Part): SystemReport['custom'] {
  const { first, isFailed } = table.answers
  return table.settings.rubric.checks.map(({ id, options }, place, all) => {
    if (rows.length === 0 || absent > 0) return { id, shares: null }
    const counts = options.map(() => 0)
    for (const row of rows) {
      if (isFailed[row]) continue
      // An answer's custom checks are its last.
      const label = labels[first[row + 1]! - all.length + place]!
      if (label === OPEN) return { id, shares: null }
      counts[label]!++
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
