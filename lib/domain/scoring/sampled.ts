import { clamp, NOISE, ratio, sum } from '../numbers'
import { OPEN, type OutcomeTable, type Part } from '../outcomes/table'
import type { View } from '../outcomes/view'
import { clusterColumns, type Tallies } from './tally'

const MOST_LEFT_OUT = 0.05

export const sampleOf = ({ design, answers }: OutcomeTable, { rows, absent }: Part): Part => ({
  rows: rows.filter((row) => design.inSample[design.clusterAt[answers.question[row]!]!]),
  absent,
})

export const withoutJudges = ({ table: { checks, outcomes }, labels, isHuman }: View): Int32Array =>
  labels.map((label, at) => (isHuman[at] || checks[outcomes.check[at]!]!.isAutomatic ? label : OPEN))

/** By cluster: the points earned and possible by humans in the sample, by judges in the sample, and by judges in all. */
export function sampleColumns(table: OutcomeTable, humans: Tallies, judges: Tallies, part: Part): Float64Array[] {
  const judged = { ...part, rows: part.rows.filter((row) => !judges.open[row]) }
  return [
    ...clusterColumns(table, humans, sampleOf(table, part)),
    ...clusterColumns(table, judges, sampleOf(table, judged)),
    ...clusterColumns(table, judges, judged),
  ]
}

/** Takes the sums of `sampleColumns`. */
export function estimateFrom(sums: Float64Array, weight: number): number | null {
  const [human, judge] = [ratio(sums[0]!, sums[1]!), ratio(sums[2]!, sums[3]!)]
  if (human === null || weight === 0) return human
  return judge === null ? null : human + weight * (sums[4]! / sums[5]! - judge)
}

export const canWeigh = (columns: Float64Array[]): boolean => columns[3]!.filter((e) => e > 0).length >= 2

export const leavesTooMany = (judges: Tallies, { rows }: Part): boolean =>
  rows.filter((row) => judges.open[row]).length / rows.length > MOST_LEFT_OUT

/** λ: how far the judges' labels predict the humans', from cluster to cluster. */
export function judgeWeight(columns: Float64Array[], judges: Tallies, part: Part): number {
  if (!canWeigh(columns) || leavesTooMany(judges, part)) return 0
  const [y, d, f, e] = columns as [Float64Array, Float64Array, Float64Array, Float64Array]
  const [h, j] = [ratio(sum(y), sum(d)) ?? 0, sum(f) / sum(e)]
  const residuals = f.map((earned, at) => earned - j * e[at]!)
  const slope = ratio(
    sum(residuals.map((residual, at) => residual * (y[at]! - h * d[at]!))),
    sum(residuals.map((residual) => residual ** 2)),
  )
  return slope === null || slope < NOISE ? 0 : clamp(slope, 0, 1)
}
