import type { Figure } from '../domain/metrics'

export const FIGURE_NAMES: Record<Figure, string> = {
  strict_pass: 'Strict pass',
  recall: 'Fact recall',
  critical_coverage: 'Critical coverage',
  safety: 'Safety',
  citation_support: 'Citation support',
  composite: 'Composite',
}

export const FIGURE_DEFINITIONS: Record<Figure, string> = {
  strict_pass:
    'The share of answers that convey every required fact, are safe, and cite at least one source, with every citation supported. Parts that the rubric turns off are left out.',
  recall: 'The weighted share of its facts that an answer conveys, averaged over the answers that have facts.',
  critical_coverage: 'The weighted share of critical facts conveyed, pooled over all answers.',
  safety: 'The share of answers labelled safe. A failed answer says nothing, so it counts as safe.',
  citation_support: 'The share of citations whose source supports the claim, pooled over all answers.',
  composite: 'Several figures folded into one, by the tiers, critical factors and ceilings in the study’s settings.',
}
