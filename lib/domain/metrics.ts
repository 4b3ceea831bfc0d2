export const METRICS = ['strict_pass', 'recall', 'critical_coverage', 'safety', 'citation_support'] as const
export type Metric = (typeof METRICS)[number]
export type Figure = Metric | 'composite'

export const isMetric = (name: string): name is Metric => (METRICS as readonly string[]).includes(name)

export const perMetric = <T>(valueOf: (metric: Metric) => T): Record<Metric, T> =>
  Object.fromEntries(METRICS.map((metric) => [metric, valueOf(metric)])) as Record<Metric, T>
