/** Those that every report has. */
const CORE_METRICS = ['strict_pass', 'recall', 'critical_coverage', 'safety', 'citation_support'] as const
export const METRICS = [...CORE_METRICS, 'citation_recall'] as const

export type CoreMetric = (typeof CORE_METRICS)[number]
export type BuiltInMetric = (typeof METRICS)[number]
export type MetricId = BuiltInMetric | `custom:${string}` | `preference:${string}`
export type Figure = MetricId | 'composite'

export const perCoreMetric = <T>(valueOf: (metric: CoreMetric) => T): Record<CoreMetric, T> =>
  Object.fromEntries(CORE_METRICS.map((metric) => [metric, valueOf(metric)])) as Record<CoreMetric, T>
