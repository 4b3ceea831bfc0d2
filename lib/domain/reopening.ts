import type { Check } from './checks'
import { sameValue } from './collections'
import type { RuledLabels } from './study'

export interface ChangedChecks {
  /** Checks whose labels no longer stand, and new ones. */
  affected: string[]
  /** Those of them that people must label. The rest are gone. */
  asked: string[]
}

export function changedChecks(before: Check[], after: Check[]): ChangedChecks {
  // A practice answer's key may have been stored with words for a check that has none of the study's own.
  const same = (a: Check, b: Check): boolean =>
    a.id === b.id && (b.prompt ?? a.prompt) === a.prompt && sameValue(a.options, b.options)
  const changed = after.filter((check) => !before.some((old) => same(old, check)))
  const gone = before.filter((old) => !after.some(({ id }) => id === old.id))
  return {
    affected: [...changed, ...gone].map(({ id }) => id),
    asked: changed.filter(({ automatic }) => !automatic).map(({ id }) => id),
  }
}

export const without = <T>(byCheck: Record<string, T> | undefined, checks: string[]): Record<string, T> =>
  Object.fromEntries(Object.entries(byCheck ?? {}).filter(([id]) => !checks.includes(id)))

interface ResolutionRow {
  stage: string
  by: number[]
  body: { labels: RuledLabels; reason: string }
}

/** Version 0.1.0 could store a revision with no labels. Its reason belongs to the resolution that it revised. */
function withoutEmpty<R extends ResolutionRow>(rows: R[]): R[] {
  const kept: R[] = []
  for (const row of rows) {
    const revised = kept.findLast(({ stage }) => stage === 'final')
    if (row.stage === 'reopened' || Object.keys(row.body.labels).length > 0) kept.push(row)
    else if (row.stage === 'final' && revised && sameValue(revised.by, row.by))
      kept[kept.indexOf(revised)] = { ...revised, body: { ...revised.body, reason: row.body.reason } }
  }
  return kept
}

/** A `cancelled` row undoes the last sending back of the checks that it names, and what was proposed since. */
function withoutCancelled<R extends ResolutionRow>(rows: R[]): R[] {
  let kept: R[] = []
  for (const row of rows) {
    if (row.stage !== 'cancelled') kept.push(row)
    else
      for (const check of Object.keys(row.body.labels)) {
        const from = kept.findLastIndex(({ body }) => body.labels[check] === null)
        kept = kept.flatMap((one, at) => {
          if (at !== from) return at > from && one.stage === 'proposal' ? [] : one
          const labels = without(one.body.labels, [check])
          return Object.keys(labels).length > 0 ? { ...one, body: { ...one.body, labels } } : []
        })
      }
  }
  return kept
}

/** In place of a label in a revision: its author takes back their overruling, so that what the reviewers agreed stands again. */
export const AS_AGREED = ''

export const takenBack = (labels: RuledLabels): string[] => Object.keys(labels).filter((id) => labels[id] === AS_AGREED)

function withoutTakenBack<R extends ResolutionRow>(rows: R[]): R[] {
  return rows.flatMap((row, at) => {
    if (row.stage !== 'final') return row
    const revisions = rows.slice(at).filter(({ stage, by }) => stage === 'final' && row.by.includes(by[0]!))
    const checks = revisions.flatMap(({ body }) => takenBack(body.labels))
    if (checks.length === 0) return row
    const labels = without(row.body.labels, checks)
    return Object.keys(labels).length === 0 ? [] : { ...row, body: { ...row.body, labels } }
  })
}

/** An amendment leaves a `reopened` row that names checks. Earlier rows lose their labels for those. */
export function resolutionsInForce<R extends ResolutionRow>(rows: R[]): R[] {
  return withoutCancelled(withoutTakenBack(withoutEmpty(rows))).flatMap((row, at, all) => {
    const reopened = all.slice(at).filter(({ stage }) => stage === 'reopened')
    if (reopened.length === 0) return row
    const checks = reopened.flatMap(({ body }) => Object.keys(body.labels))
    const labels = without(row.body.labels, checks)
    return row.stage === 'proposal' || Object.keys(labels).length === 0 ? [] : { ...row, body: { ...row.body, labels } }
  })
}
