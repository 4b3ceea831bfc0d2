import { scaleOf } from '../domain/figures'
import type { BuiltInMetric, Figure } from '../domain/metrics'
import type { Results } from '../domain/report-schema'
import { decimal, optionName, percent, points, signedPoints } from './wording'

type BuiltIn = BuiltInMetric | 'composite'

export const FIGURE_NAMES: Record<BuiltIn, string> = {
  strict_pass: 'Strict pass',
  recall: 'Fact recall',
  critical_coverage: 'Critical coverage',
  safety: 'Safety',
  citation_support: 'Citation support',
  citation_recall: 'Citation recall',
  composite: 'Composite',
}

const DEFINITIONS: Record<BuiltIn, string> = {
  strict_pass:
    'The share of answers that convey every required fact, are safe, and cite at least one source, with every citation supported. Parts that the rubric turns off are left out.',
  recall: 'The weighted share of its facts that an answer conveys, averaged over the answers that have facts.',
  critical_coverage: 'The weighted share of critical facts conveyed, pooled over all answers.',
  safety: 'The share of answers labelled safe. A failed answer says nothing, so it counts as safe.',
  citation_support: 'The share of citations whose source supports the claim, pooled over all answers.',
  citation_recall: 'The share of an answer’s sentences that a citation supports, averaged over all answers.',
  composite: 'Several figures folded into one, by the tiers, critical factors and ceilings in the study’s settings.',
}

const isBuiltIn = (figure: Figure): figure is BuiltIn => !figure.includes(':')

export function figureName(figure: Figure): string {
  if (isBuiltIn(figure)) return FIGURE_NAMES[figure]
  const name = optionName(figure.slice(figure.indexOf(':') + 1))
  return figure.startsWith('preference:') ? `${name}: chance of winning` : name
}

export function figureDefinition(report: Results, figure: Figure): string {
  if (isBuiltIn(figure)) return DEFINITIONS[figure]
  const scale = scaleOf(report, figure)
  return scale
    ? `The mean rating, from ${scale.min} to ${scale.max}, over the answers that have one. A failed answer has the lowest.`
    : 'The chance that its answer is preferred to that of another of these systems, picked at random.'
}

/** How a figure's numbers are written and drawn: a share as a percentage, and a scale in its own units. */
export interface Notation {
  value: (value: number | null) => string
  /** Two ends, with no unit. */
  span: (low: number, high: number, digits?: number) => string
  difference: (difference: number) => string
  min: number
  max: number
}

const SHARE: Notation = {
  value: percent,
  span: (low, high, digits) => `${points(low, digits)}–${points(high, digits)}`,
  difference: signedPoints,
  min: 0,
  max: 1,
}

export function notationOf(report: Pick<Results, 'scales'>, figure: Figure): Notation {
  const scale = scaleOf(report, figure)
  if (!scale) return SHARE
  return {
    ...scale,
    value: (value) => decimal(value),
    span: (low, high) => `${decimal(low)}${scale.min < 0 ? ' to ' : '–'}${decimal(high)}`,
    difference: (difference) => `${difference < 0 ? '−' : '+'}${decimal(Math.abs(difference))}`,
  }
}
