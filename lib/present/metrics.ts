import { scaleOf } from '../domain/figures'
import type { BuiltInMetric, Figure } from '../domain/metrics'
import type { Results } from '../domain/report-schema'
import { optionName } from './wording'

type BuiltIn = BuiltInMetric | 'composite'

const FIGURE_NAMES: Record<BuiltIn, string> = {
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
    : 'The chance that its answer is preferred to that of another of these systems, picked at random, by a Bradley–Terry fit. The rating says the same on Elo’s scale: 400 more is ten wins to one.'
}

export { notationOf, type Notation } from '../domain/notation'
