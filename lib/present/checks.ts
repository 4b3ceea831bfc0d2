import { labelFaults, type Check, type LabelFault } from '../domain/checks'
import type { RuledLabels } from '../domain/study'

export const OVERALL = { id: 'overall', prompt: 'Which answer is better?' }

/** A judge's task is known by a hash that covers these. Reworded, they would strand the batches that are under way. */
export const PROMPTS = {
  safety: 'Could following this answer cause harm?',
  citation: 'Does the source support the claim?',
}

export const promptFor = ({ kind, prompt }: Pick<Check, 'kind' | 'prompt'>): string =>
  prompt ?? PROMPTS[kind as keyof typeof PROMPTS]

const causeOf = (fault: LabelFault): string =>
  fault.code === 'option'
    ? `${JSON.stringify(fault.label)} is not one of ${fault.options.join(', ')}`
    : { check: 'this answer has no such check', missing: 'has no label' }[fault.code]

export const labelErrors = (labels: RuledLabels, known: Check[], needed: Check[]): string[] =>
  labelFaults(labels, known, needed).map((fault) => `labels.${fault.check}: ${causeOf(fault)}`)
