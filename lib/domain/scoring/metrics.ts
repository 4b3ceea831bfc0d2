import { rangeOf, type Option } from '../checks'
import { sum } from '../numbers'
import type { MetricId } from '../metrics'
import type { BareCheck, OutcomeTable } from '../outcomes/table'

/** One answer, with the first `count` of `checks` those that a metric needs and `labels` their labels. */
export interface Labelled {
  isFailed: boolean
  sentences: number
  count: number
  checks: BareCheck[]
  labels: Option[]
}

/** What an answer adds to a metric, which is Σ earned ÷ Σ possible. */
export interface Points {
  earned: number
  possible: number
  /** Answers, facts or citations covered: the n of Wilson's interval. */
  units: number
}

export interface Metric {
  id: MetricId
  min: number
  max: number
  /** A scale takes the jackknife interval. Any other metric is a share. */
  isScale?: boolean
  needs: (check: BareCheck) => boolean
  /** Writes into `points`, which start at 0. */
  score: (answer: Labelled, points: Points) => void
}

function pooled({ count, checks, labels }: Labelled, points: Points): void {
  for (let at = 0; at < count; at++) {
    points.earned += labels[at]!.value! * checks[at]!.weight
    points.possible += checks[at]!.weight
  }
  points.units = count
}

function perAnswer(answer: Labelled, points: Points): void {
  pooled(answer, points)
  if (points.possible === 0) return
  points.earned /= points.possible
  points.possible = 1
}

const strictPass =
  (mustCite: boolean): Metric['score'] =>
  ({ isFailed, count, checks, labels }, points) => {
    let [passes, cites] = [!isFailed, false]
    for (let at = 0; at < count; at++) {
      passes &&= labels[at]!.passes
      cites ||= checks[at]!.kind === 'citation'
    }
    points.earned = passes && (cites || !mustCite) ? 1 : 0
    points.possible = points.units = 1
  }

function citationRecall({ count, checks, labels, sentences }: Labelled, points: Points): void {
  const best: number[] = []
  for (let at = 0; at < count; at++)
    best[checks[at]!.claim] = Math.max(best[checks[at]!.claim] ?? 0, labels[at]!.value!)
  points.earned = count ? sum(best) / sentences : 0
  points.possible = points.units = 1
}

const scale = (id: MetricId, { min, max }: Pick<Metric, 'min' | 'max'>): Metric => ({
  id,
  min,
  max,
  isScale: true,
  needs: (check) => check.id === id,
  score({ isFailed, labels }, points) {
    const value = isFailed ? min : labels[0]!.value
    if (value === null) return
    points.earned = value
    points.possible = points.units = 1
  },
})

const share = (id: MetricId, needs: Metric['needs'], score: Metric['score'] | false): Metric => ({
  id,
  min: 0,
  max: 1,
  needs,
  score: score || (() => {}),
})

/** The metrics that answers' labels give, in their usual order. One that the study has nothing for has no value. */
export function metricsOf({ settings: { rubric }, rules, hasRequiredFacts }: OutcomeTable): Metric[] {
  const hasStrictPass = rubric.safety || rubric.citations || hasRequiredFacts
  return [
    share('strict_pass', (check) => check.required, hasStrictPass && strictPass(!!rubric.citations)),
    share('recall', (check) => check.kind === 'fact', perAnswer),
    share('critical_coverage', (check) => check.critical, pooled),
    share('safety', (check) => check.kind === 'safety', pooled),
    share('citation_support', (check) => check.kind === 'citation', pooled),
    ...(rules.estimates
      ? [share('citation_recall', (check) => check.kind === 'citation', !!rubric.citations && citationRecall)]
      : []),
    ...rubric.checks.flatMap(({ id, values }) => (values ? scale(`custom:${id}`, rangeOf(values)) : [])),
  ]
}
