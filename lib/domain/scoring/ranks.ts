import studentCdf from '@stdlib/stats-base-dists-t-cdf'
import { pairsOf } from '../collections'
import { NOISE, sum } from '../numbers'
import type { Comparison, SystemReport } from '../report-schema'
import type { Settings } from '../settings'
import type { Contest } from './contest'
import { standardError, termsOf, widenedError } from './jackknife'
import { weakest, type Statistic } from './statistic'

const LEVEL = 0.05

interface Contender extends Statistic {
  system: string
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

function pValue(a: Contender, b: Contender, isComposite: boolean, contest: Contest): number {
  const [{ clusters, rules }, difference, jackknife] = [contest, a.value - b.value, weakest([a, b])]
  const n = jackknife?.n ?? clusters
  if (Math.abs(difference) < NOISE || !a.terms || !b.terms || n < 2) return 1
  const terms = a.terms.map((term, at) => term - b.terms![at]!)
  const seen = standardError(terms)
  // A composite that no question moves (scores from the runs, or a ceiling) has no measured uncertainty to test against.
  if (seen < NOISE && isComposite) return 1
  const error = jackknife ? widenedError(seen, a.max - a.min, jackknife, contest) : seen
  const p = error < NOISE ? 0 : 2 * studentCdf(-Math.abs(difference) / error, n - 1)
  const exact =
    clusters <= rules.signFlipUpTo ? signFlip(terms.map((term) => clusters * difference - (clusters - 1) * term)) : 0
  // Even a sign test on this many clusters could not be surer.
  return Math.max(p, exact, 2 ** (1 - n))
}

/** Every pair of systems, by jackknife and Student's t, with Holm's correction. Systems come best first. */
export function compareSystems(
  systems: [string, Statistic][],
  contest: Contest,
  { official, review }: Settings,
): Comparison[] {
  const contenders = systems.map(([system, statistic]) => ({
    ...statistic,
    system,
    terms: termsOf(statistic, contest.clusters),
  }))
  const comparisons = Array.from(pairsOf(contenders), ([a, b]) => ({
    ahead: a.system,
    behind: b.system,
    difference: a.value - b.value,
    p: pValue(a, b, official.rank_by === 'composite', contest),
    beats: false,
  }))
  // Growing a sample until a winner appears would otherwise name a false one far more often.
  const level = LEVEL / (1 + (review.sample?.grown ?? 0)) ** 2
  for (const [at, comparison] of comparisons.toSorted((a, b) => a.p - b.p).entries()) {
    if (comparison.p > level / (comparisons.length - at)) break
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
