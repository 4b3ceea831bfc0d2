import studentCdf from '@stdlib/stats-base-dists-t-cdf'
import { pairsOf } from '../collections'
import { NOISE, sum } from '../numbers'
import type { Comparison, SystemReport } from '../report-schema'
import type { Rules } from '../scorer'
import { standardError, termsOf } from './jackknife'
import { valueOf, type Statistic } from './statistic'

const LEVEL = 0.05

interface Contender {
  system: string
  value: number
  terms: Float64Array | null
}

/** The share of the ways to sign the values whose sum is at least as far from 0 as their own. */
function signFlip(values: Float64Array): number {
  // Each sum has a mirror image, so the first value keeps its sign.
  const sums = new Float64Array(2 ** (values.length - 1))
  sums[0] = sum(values)
  for (let at = 1, filled = 1; at < values.length; at++, filled *= 2)
    for (let way = 0; way < filled; way++) sums[filled + way] = sums[way]! - 2 * values[at]!
  const own = Math.abs(sums[0]) - 1e-9
  let asFar = 0
  for (let way = 0; way < sums.length; way++) if (Math.abs(sums[way]!) >= own) asFar++
  return asFar / sums.length
}

function pValue(a: Contender, b: Contender, isComposite: boolean, rules: Rules): number {
  const difference = a.value - b.value
  if (Math.abs(difference) < NOISE || !a.terms || !b.terms || a.terms.length < 2) return 1
  const terms = a.terms.map((term, at) => term - b.terms![at]!)
  const [clusters, error] = [terms.length, standardError(terms)]
  // A composite that no question moves (scores from the runs, or a ceiling) has no measured uncertainty to test against.
  if (error < NOISE && isComposite) return 1
  const p = error < NOISE ? 0 : 2 * studentCdf(-Math.abs(difference) / error, clusters - 1)
  const exact =
    clusters <= rules.signFlipUpTo ? signFlip(terms.map((term) => clusters * difference - (clusters - 1) * term)) : 0
  // Even a sign test on this many clusters could not be surer.
  return Math.max(p, exact, 2 ** (1 - clusters))
}

/** Every pair of systems, by jackknife and Student's t, with Holm's correction. Systems come best first. */
export function compareSystems(
  systems: [string, Statistic][],
  clusters: number,
  isComposite: boolean,
  rules: Rules,
): Comparison[] {
  const contenders = systems.map(([system, statistic]) => ({
    system,
    value: valueOf(statistic)!,
    terms: termsOf(statistic, clusters),
  }))
  const comparisons = Array.from(pairsOf(contenders), ([a, b]) => ({
    ahead: a.system,
    behind: b.system,
    difference: a.value - b.value,
    p: pValue(a, b, isComposite, rules),
    beats: false,
  }))
  for (const [at, comparison] of comparisons.toSorted((a, b) => a.p - b.p).entries()) {
    if (comparison.p > LEVEL / (comparisons.length - at)) break
    comparison.beats = true
  }
  return comparisons
}

export function rankOf(system: string, comparisons: Comparison[], systems: number): SystemReport['rank'] {
  const wins = comparisons.filter((comparison) => comparison.beats)
  return {
    best: 1 + wins.filter((win) => win.behind === system).length,
    worst: systems - wins.filter((win) => win.ahead === system).length,
  }
}
