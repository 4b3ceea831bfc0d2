import type { Check } from './checks'
import { sameValue } from './collections'
import type { Labels } from './study'

export interface ChangedChecks {
  /** Checks whose labels no longer stand, and new ones. */
  affected: string[]
  /** Those of them that people must label. The rest are gone. */
  asked: string[]
}

export function changedChecks(before: Check[], after: Check[]): ChangedChecks {
  const same = (a: Check, b: Check): boolean =>
    a.id === b.id && a.prompt === b.prompt && sameValue(a.options, b.options)
  const changed = after.filter((check) => !before.some((old) => same(old, check)))
  const gone = before.filter((old) => !after.some(({ id }) => id === old.id))
  return {
    affected: [...changed, ...gone].map(({ id }) => id),
    asked: changed.filter(({ automatic }) => !automatic).map(({ id }) => id),
  }
}

export const without = <T>(byCheck: Record<string, T> | undefined, checks: string[]): Record<string, T> =>
  Object.fromEntries(Object.entries(byCheck ?? {}).filter(([id]) => !checks.includes(id)))

/** An amendment leaves a `reopened` row that names checks. Earlier rows lose their labels for those. */
export function resolutionsInForce<R extends { stage: string; body: { labels: Labels } }>(rows: R[]): R[] {
  return rows.flatMap((row, at) => {
    const reopened = rows.slice(at).filter(({ stage }) => stage === 'reopened')
    if (reopened.length === 0) return row
    const checks = reopened.flatMap(({ body }) => Object.keys(body.labels))
    const labels = without(row.body.labels, checks)
    return row.stage === 'proposal' || Object.keys(labels).length === 0 ? [] : { ...row, body: { ...row.body, labels } }
  })
}
