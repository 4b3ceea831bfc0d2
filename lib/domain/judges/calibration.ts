import { NOISE, ratio, sum } from '../numbers'
import type { Calibration } from '../report-schema'
import { confidenceOf } from './trials'

const FLOOR = 1e-9
export const MOST_WRONG = 0.05
const CURVE_POINTS = 100
const THRESHOLDS = ['0.4', '0.5', '0.6', '0.7', '0.8', '0.9']

export const UNCALIBRATED: Calibration = {
  brier: null,
  nll: null,
  kl: null,
  ece: null,
  coverage_at_5: null,
  aurc: null,
  reliability: null,
  risk_curve: null,
  escalation: null,
}

/** Accepts trials by falling confidence, equal confidences together. Takes all the confidences, and the wrong ones'. */
function byConfidence(
  all: Float64Array,
  wrong: Float64Array,
): Pick<Calibration, 'coverage_at_5' | 'aurc' | 'risk_curve' | 'escalation'> {
  const total = all.length
  const [coverages, risks] = [[] as number[], [] as number[]]
  let [left, wrongLeft, aurc, coverage_at_5] = [total, wrong.length, 0, 0]
  while (left > 0) {
    const [before, confidence] = [left, all[left - 1]]
    while (left > 0 && all[left - 1] === confidence) left--
    while (wrongLeft > 0 && wrong[wrongLeft - 1] === confidence) wrongLeft--
    const risk = (wrong.length - wrongLeft) / (total - left)
    aurc += ((before - left) / total) * risk
    if (risk <= MOST_WRONG + NOISE) coverage_at_5 = (total - left) / total
    coverages.push((total - left) / total)
    risks.push(risk)
  }
  const risk_curve = []
  for (let at = risks.length - 1; at >= 0; at -= Math.ceil(risks.length / CURVE_POINTS))
    risk_curve.unshift({ coverage: coverages[at]!, risk: risks[at]! })
  const escalation = THRESHOLDS.map((id) => {
    const threshold = Number(id)
    const [kept, errors] = [all, wrong].map((some) => some.length - 1 - some.findLastIndex((one) => one < threshold))
    return {
      id,
      escalated: 1 - kept! / total,
      kept_accuracy: ratio(kept! - errors!, kept!),
      combined_accuracy: 1 - errors! / total,
    }
  })
  return { coverage_at_5, aurc, risk_curve, escalation }
}

export const binOf = (confidence: number, bins: number): number => Math.min(Math.floor(bins * confidence), bins - 1)

export const nllOf = (odds: Float64Array, truth: number): number => -Math.log(Math.max(odds[truth]!, FLOOR))

export function brierOf(odds: Float64Array, truth: number): number {
  let total = 0
  for (let at = 0; at < odds.length; at++) total += (odds[at]! - +(at === truth)) ** 2
  return total
}

export function klOf(odds: Float64Array, votes: Float64Array): number {
  let total = 0
  for (let at = 0; at < odds.length; at++)
    if (votes[at]) total += votes[at]! * Math.log(votes[at]! / Math.max(odds[at]!, FLOOR))
  return total
}

/** Takes trials one at a time. `votes` has the share of the humans' labels that each option got. */
export function createCalibration(bins: number): {
  add: (odds: Float64Array, votes: Float64Array, truth: number, isRight: boolean) => void
  finish: () => Calibration
} {
  const [all, wrong] = [[] as number[], [] as number[]]
  const binned = Array.from({ length: bins }, () => ({ count: 0, confidence: 0, right: 0 }))
  const totals = { brier: 0, nll: 0, kl: 0 }
  return {
    add(odds, votes, truth, isRight) {
      const confidence = confidenceOf(odds)
      all.push(confidence)
      if (!isRight) wrong.push(confidence)
      const bin = binned[binOf(confidence, bins)]!
      bin.count++
      bin.confidence += confidence
      if (isRight) bin.right++
      totals.nll += nllOf(odds, truth)
      totals.brier += brierOf(odds, truth)
      totals.kl += klOf(odds, votes)
    },
    finish() {
      const trials = all.length
      const reliability = binned
        .filter(({ count }) => count > 0)
        .map(({ count, confidence, right }) => ({ count, confidence: confidence / count, accuracy: right / count }))
      return {
        brier: totals.brier / trials,
        nll: totals.nll / trials,
        kl: totals.kl / trials,
        ece: sum(reliability.map((bin) => (bin.count / trials) * Math.abs(bin.accuracy - bin.confidence))),
        reliability,
        ...byConfidence(Float64Array.from(all).sort(), Float64Array.from(wrong).sort()),
      }
    },
  }
}
