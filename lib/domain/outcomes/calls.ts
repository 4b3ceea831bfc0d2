import type { Check } from '../checks'
import { compareText, ensure } from '../collections'
import { judgeLabel } from '../final-labels'
import { sum } from '../numbers'
import type { Review } from '../study'
import { picked, withRoom } from './columns'
import { OPEN, UNASKED, type Calls, type JudgeCalls } from './table'

type Draft = Omit<Calls, 'odds'> & { odds: number[] }
/** By judge, and then by variant. */
export type DraftCalls = Map<string, Map<string, Draft>>

const blank = (): Draft => ({ labels: new Int32Array(0), oddsAt: new Int32Array(0), odds: [] })

/** `first` is the place of the answer's first outcome. */
export function addCalls(judges: DraftCalls, review: Review, checks: Check[], first: number): void {
  const variants = ensure(judges, review.reviewer, () => new Map([['plain', blank()]]))
  const calls = ensure(variants, review.variant ?? 'plain', blank)
  calls.labels = withRoom(calls.labels, first + checks.length, UNASKED)
  checks.forEach((check, at) => {
    if (!review.variant && review.unasked?.includes(check.id)) return
    const label = judgeLabel(review, check)
    calls.labels[first + at] = label === undefined ? OPEN : check.options.indexOf(label)
    const given = review.probabilities?.[check.id]
    if (!given) return
    calls.oddsAt = withRoom(calls.oddsAt, calls.labels.length, OPEN)
    calls.oddsAt[first + at] = calls.odds.length
    const weights = check.options.map((option) => given[option]!)
    const total = sum(weights)
    for (const weight of weights) calls.odds.push(weight / total)
  })
}

/** `places` lists the outcomes in the table's order. */
export function callsInOrder(judges: DraftCalls, places: Int32Array): JudgeCalls[] {
  const ordered = (calls?: Draft): Calls | undefined =>
    calls && {
      labels: picked(calls.labels, places, UNASKED),
      oddsAt: calls.odds.length ? picked(calls.oddsAt, places, OPEN) : calls.oddsAt,
      odds: Float64Array.from(calls.odds),
    }
  return Array.from(judges, ([id, variants]) => ({
    id,
    plain: ordered(variants.get('plain'))!,
    reordered: ordered(variants.get('reordered')),
    no_evidence: ordered(variants.get('no_evidence')),
  })).sort((a, b) => compareText(a.id, b.id))
}
