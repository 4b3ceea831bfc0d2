import { fractionOf, mean, sum } from '../numbers'
import { OPEN, UNASKED, type Calls } from '../outcomes/table'
import type { JudgeGroup } from '../report-schema'
import { confidenceOf, readOdds } from './trials'

type Shift = (plain: Float64Array, other: Float64Array) => number

/** What a variant's probabilities show, beside the plain ones of the same check. */
export const SHIFTS = {
  half_l1: (plain, other) => plain.reduce((total, p, at) => total + Math.abs(p - other[at]!), 0) / 2,
  mean_confidence: (_, odds) => confidenceOf(odds),
  share_over_90: (_, odds) => +(confidenceOf(odds) >= 0.9),
  entropy: (_, odds) => -sum(odds.map((p) => (p ? p * Math.log(p) : 0))) / Math.log(odds.length),
  confidence_drop: (plain, other) => confidenceOf(plain) - confidenceOf(other),
} satisfies Record<string, Shift>

interface Pairing {
  /** The outcomes that the judge was asked for in both ways. */
  pairs: number[]
  /** The mean of a measure of the two sets of probabilities, unless one is absent. */
  meanOf: (measure: Shift) => number | null
}

function pairUp(trials: number[], options: number, plain: Calls, other: Calls | undefined): Pairing {
  const pairs = other ? trials.filter((at) => other.labels[at] !== UNASKED) : []
  const [first, second] = [new Float64Array(options), new Float64Array(options)]
  const read = (at: number): boolean => readOdds(plain, at, first) && readOdds(other!, at, second)
  const isWeighed = pairs.every(read)
  return {
    pairs,
    meanOf: (measure) => (isWeighed ? mean(pairs.map((at) => (read(at) ? measure(first, second) : 0))) : null),
  }
}

export function reordered(
  trials: number[],
  options: number,
  truths: Int32Array,
  plain: Calls,
  other: Calls | undefined,
): JudgeGroup['reordered'] {
  const { pairs, meanOf } = pairUp(trials, options, plain, other)
  if (pairs.length === 0) return null
  const [a, b] = [plain.labels, other!.labels]
  return {
    pairs: pairs.length,
    both_correct: fractionOf(pairs, (at) => a[at] === truths[at] && b[at] === truths[at])!,
    flip: pairs.every((at) => a[at] !== OPEN && b[at] !== OPEN) ? fractionOf(pairs, (at) => a[at] !== b[at]) : null,
    half_l1: meanOf(SHIFTS.half_l1),
  }
}

export function noEvidence(
  trials: number[],
  options: number,
  plain: Calls,
  other: Calls | undefined,
): JudgeGroup['no_evidence'] {
  const { pairs, meanOf } = pairUp(trials, options, plain, other)
  if (pairs.length === 0) return null
  return {
    pairs: pairs.length,
    mean_confidence: meanOf(SHIFTS.mean_confidence),
    share_over_90: meanOf(SHIFTS.share_over_90),
    entropy: meanOf(SHIFTS.entropy),
    confidence_drop: meanOf(SHIFTS.confidence_drop),
  }
}
