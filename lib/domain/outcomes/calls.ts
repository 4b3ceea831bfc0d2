import type { Check } from '../checks'
import { compareText, ensure } from '../collections'
import { judgeLabel } from '../final-labels'
import { VARIANTS } from '../judges/variant-names'
import { sum } from '../numbers'
import type { Review } from '../study'
import { picked, withRoom } from './columns'
import { OPEN, UNASKED, type Calls, type JudgeCalls, type OutcomeTable } from './table'

type Draft = Omit<Calls, 'odds'> & { odds: number[] }
/** By judge, and then by variant. */
export type DraftCalls = Map<string, Map<string, Draft>>

const blank = (): Draft => ({
  reviewed: new Uint8Array(0),
  labels: new Int32Array(0),
  oddsAt: new Int32Array(0),
  odds: [],
})

/** A row, and the places of its outcomes. */
export interface Span {
  row: number
  first: number
  end: number
}

function callsOn(judges: DraftCalls, judge: string, variant: string, { row, end }: Span): Draft {
  const variants = ensure(judges, judge, () => new Map([['plain', blank()]]))
  const calls = ensure(variants, variant, blank)
  calls.reviewed = withRoom(calls.reviewed, row + 1)
  calls.reviewed[row] = 1
  calls.labels = withRoom(calls.labels, end, UNASKED)
  return calls
}

function addOdds(calls: Draft, at: number, odds: Iterable<number>): void {
  calls.oddsAt = withRoom(calls.oddsAt, calls.labels.length, OPEN)
  calls.oddsAt[at] = calls.odds.length
  calls.odds.push(...odds)
}

export function addCalls(judges: DraftCalls, review: Review, checks: Check[], span: Span): void {
  const [calls, { first }] = [callsOn(judges, review.reviewer, review.variant ?? 'plain', span), span]
  checks.forEach((check, at) => {
    if (!review.variant && review.unasked?.includes(check.id)) return
    const label = judgeLabel(review, check)
    calls.labels[first + at] = label === undefined ? OPEN : check.options.indexOf(label)
    const given = review.probabilities?.[check.id]
    if (!given) return
    const weights = check.options.map((option) => given[option]!)
    const total = sum(weights)
    addOdds(
      calls,
      first + at,
      weights.map((weight) => weight / total),
    )
  })
}

export function copyCalls(judges: DraftCalls, from: OutcomeTable, row: number, span: Span): void {
  for (const judge of from.judges)
    for (const variant of ['plain', ...VARIANTS] as const) {
      const given = judge[variant]
      if (!given?.reviewed[row]) continue
      const calls = callsOn(judges, judge.id, variant, span)
      for (let at = span.first, was = from.answers.first[row]!; at < span.end; at++, was++) {
        calls.labels[at] = given.labels[was]!
        const [odds, { options }] = [given.oddsAt[was] ?? OPEN, from.checks[from.outcomes.check[was]!]!]
        if (odds !== OPEN) addOdds(calls, at, given.odds.subarray(odds, odds + options.length))
      }
    }
}

/** `order` lists the rows in the table's order, and `places` the outcomes. */
export function callsInOrder(judges: DraftCalls, order: Int32Array, places: Int32Array): JudgeCalls[] {
  const ordered = (calls?: Draft): Calls | undefined =>
    calls && {
      reviewed: picked(calls.reviewed, order),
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
