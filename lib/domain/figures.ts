import { unique } from './collections'
import { METRICS, type Figure } from './metrics'
import type { Estimate, Results, SystemReport } from './report-schema'

export const figureOf = (system: SystemReport, figure: Figure): Estimate =>
  figure === 'composite'
    ? (system.composite ?? { value: null, low: null, high: null, missing: { code: 'inputs', count: 0 } })
    : system.metrics[figure]

/** A report that 0.1.0 stored gives a sentence in place of the code. */
const isApplicable = ({ missing, reason }: Estimate & { reason?: string }): boolean =>
  missing ? missing.code !== 'nothing' : !reason?.startsWith('There is nothing')

/** The figures that this study has, the ranking one first. */
export function figuresOf(report: Results): Figure[] {
  const has = (figure: Figure): boolean =>
    report.systems.some((system) =>
      figure === 'composite' ? system.composite || report.rank_by === figure : isApplicable(system.metrics[figure]),
    )
  return unique<Figure>([report.rank_by, 'composite', ...METRICS]).filter(has)
}
