import { unique } from './collections'
import type { Figure, MetricId } from './metrics'
import { sum } from './numbers'
import type { Estimate, Judge, Results, SystemReport, Values } from './report-schema'

const unavailable = (code: 'inputs' | 'nothing'): Estimate => ({
  value: null,
  low: null,
  high: null,
  missing: { code, count: 0 },
})

export const figureOf = (system: SystemReport, figure: Figure): Estimate =>
  figure === 'composite'
    ? (system.composite ?? unavailable('inputs'))
    : (system.metrics[figure] ?? unavailable('nothing'))

export const valueIn = (metrics: Values | undefined, metric: MetricId): number | null =>
  metrics?.[metric]?.value ?? null

/** A report that 0.1.0 stored gives a sentence in place of the code. */
const isApplicable = ({ missing, reason }: Estimate & { reason?: string }): boolean =>
  // eslint-disable-next-line no-restricted-syntax
  missing ? missing.code !== 'nothing' : !reason?.startsWith('There is nothing')

/** The metrics that this study has, in their usual order. */
export const metricsIn = ({ systems }: Results): MetricId[] =>
  (Object.keys(systems[0]?.metrics ?? {}) as MetricId[]).filter((metric) =>
    systems.some((system) => isApplicable(figureOf(system, metric))),
  )

/** The figures that this study has, the ranking one first. */
export function figuresOf(report: Results): Figure[] {
  const hasComposite = report.systems.some((system) => system.composite || report.rank_by === 'composite')
  const figures: Figure[] = [...(hasComposite ? ['composite' as const] : []), ...metricsIn(report)]
  return unique([...figures.filter((figure) => figure === report.rank_by), ...figures])
}

/** The ends of a scale. Every other figure is a share. */
export const scaleOf = (report: Pick<Results, 'scales'>, figure: Figure): { min: number; max: number } | undefined =>
  report.scales?.find(({ id }) => id === figure)

/** A custom check's options, and each system's share of them and last of failed answers, which have no label. */
export function distributionOf(
  { systems, checks }: Results,
  at: number,
): { options: string[]; hasFailed: boolean; rows: (number[] | null)[] } {
  const options = systems.some(({ custom }) => custom[at]!.shares) ? checks![at]!.options : []
  const given = systems
    .map(({ custom }) => custom[at]!.shares)
    .map((shares) => shares && options.map((id) => shares[id]!))
  const rest = (shares: number[]): number => (1 - sum(shares) > 1e-9 ? 1 - sum(shares) : 0)
  const hasFailed = given.some((shares) => shares && rest(shares) > 0)
  return { options, hasFailed, rows: given.map((shares) => (shares && hasFailed ? [...shares, rest(shares)] : shares)) }
}

export const isAudited = ({ groups, scales = [] }: Judge): boolean => groups.length + scales.length > 0

/** The metrics and the systems for which a judge's labels alone give any figure. */
export function judgedIn({ systems }: Judge, metrics: MetricId[]): { metrics: MetricId[]; systems: Judge['systems'] } {
  return {
    metrics: metrics.filter((metric) => systems.some((system) => valueIn(system.metrics, metric) !== null)),
    systems: systems.filter((system) => metrics.some((metric) => valueIn(system.metrics, metric) !== null)),
  }
}

/** Whether any figure is a sample's estimate, whether any other has a value, and whether undecided checks hold any back. */
export function kindsOfFigure(systems: SystemReport[]): {
  isEstimated: boolean
  isPlain: boolean
  isHeldBack: boolean
} {
  const estimates = systems.flatMap(({ metrics }) => Object.entries(metrics).filter(([id]) => !isPreference(id)))
  const isEstimated = estimates.some(([, { judge_weight }]) => judge_weight !== undefined)
  const has = (test: (estimate: Estimate) => boolean): boolean => !isEstimated || estimates.some(([, one]) => test(one))
  return {
    isEstimated,
    isPlain: has(({ value, judge_weight }) => value !== null && judge_weight === undefined),
    isHeldBack: has(({ missing }) => missing?.code === 'open'),
  }
}

export const isPreference = (figure: string): boolean => figure.startsWith('preference:')

/** The id of the prompt that a preference's figure is for. */
export const promptOf = (figure: Figure): string => figure.slice('preference:'.length)

/** The judges of answers and of pairs, with the `chosen` one first. */
export function judgesIn({ judges, preferences = [] }: Results, chosen?: string): string[] {
  const all = unique([...judges, ...preferences.flatMap((one) => one.judges)].map(({ id }) => id))
  return unique([...all.filter((id) => id === chosen), ...all])
}
