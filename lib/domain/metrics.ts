export const METRICS = ['strict_pass', 'recall', 'critical_coverage', 'safety', 'citation_support'] as const
export type MetricId = (typeof METRICS)[number]
export type Metric = MetricId
export type Figure = MetricId | 'composite'

export const perMetric = <T>(valueOf: (metric: MetricId) => T): Record<MetricId, T> =>
  Object.fromEntries(METRICS.map((metric) => [metric, valueOf(metric)])) as Record<MetricId, T>
