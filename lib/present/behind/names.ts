import type { Opening, Total } from '../../domain/behind'
import { REFUSED } from '../../domain/behind/opening'
import type { MetricId } from '../../domain/metrics'
import { ALL_MEASURES, sliceName } from '../breakdowns'
import { figureName } from '../metrics'
import { groupName } from '../results-table'
import { optionName } from '../wording'

const quoted = (option: string): string => (option === REFUSED ? 'nothing' : `“${optionName(option)}”`)

/** The figures of a judge's audit that are a mean over its checks. */
const AUDITED: Record<string, string> = {
  bias: 'Bias',
  mae: 'Error',
  brier: 'Brier',
  nll: 'NLL',
  kl: 'KL',
  ece: 'ECE',
  aurc: 'AURC',
  flip: 'Label flips',
  both_correct: 'Right both times',
  half_l1: 'Probability moved',
  mean_confidence: 'Confidence without the evidence',
  share_over_90: 'At 90% or more without the evidence',
  entropy: 'Entropy without the evidence',
  confidence_drop: 'Drop in confidence',
}

const measureName = (id?: string): string => ALL_MEASURES.find((one) => one.id === id)!.name

function trialsName({ judge, truth, label, sure, measure }: Opening): string {
  const said = [truth && `people said ${quoted(truth)}`, label && `${judge} said ${quoted(label)}`].filter(Boolean)
  if (said.length > 0) return `where ${said.join(' and ')}`
  if (measure) return `the checks that ${judge} can keep with at most 5% wrong`
  return sure ? `where ${judge} has a confidence of ${sure} or more` : `${judge} against people`
}

function matchesName({ truth, label, reviewers }: Opening): string {
  if (truth) return `where one reviewer said ${quoted(truth)}${label ? ` and another ${quoted(label)}` : ''}`
  return reviewers ? `as labelled by ${reviewers}` : 'as the reviewers labelled it'
}

/** Which figure a list of answers is of. `reviewers` is written as it is given. */
export function openingTitle(kind: Total['kind'], opening: Opening): string {
  const {
    system,
    metric,
    slice,
    against,
    outcome,
    disputes,
    option,
    measure,
    judge,
    group = '',
    question,
    check,
  } = opening
  const tilt = disputes ? `, had every dispute gone ${disputes === 'best' ? 'its way' : 'against it'}` : ''
  const what: Record<typeof kind, () => string> = {
    metric: () => `${figureName(metric as MetricId)}${judge ? `, by ${judge} alone` : tilt}`,
    versus: () => `${figureName(metric as MetricId)}, against ${against}${outcome ? `: questions ${outcome}` : ''}`,
    share: () => `${groupName(group)}: ${quoted(option!)}`,
    disputed: () => 'Disputed answers',
    measured: () => measureName(measure),
    judged: () => `Given to ${judge}${measure ? ', and decided by people' : ''}`,
    trials: () => `${groupName(group)}, ${trialsName(opening)}`,
    audited: () => `${judge} on ${groupName(group).toLowerCase()}: ${AUDITED[measure!]}`,
    split: () =>
      question
        ? `Where reviewers disagree on one ${check ? 'fact' : 'question'}`
        : `${groupName(group)}, where reviewers’ labels differ`,
    matched: () => `${groupName(group)}, ${matchesName(opening)}`,
  }
  return [system, what[kind](), slice && sliceName(slice)].filter(Boolean).join(' · ')
}

/** Of the column that gives each answer's part. Empty where every answer counts for one. */
export function partHead(kind: Total['kind'], { metric, measure, group }: Opening): string {
  if (kind === 'metric' || kind === 'versus') return figureName(metric as MetricId)
  if (kind === 'measured')
    return measureName(measure === 'cost_per_pass_usd' ? 'cost_usd' : measure?.replace('_p95', ''))
  if (kind === 'audited') return AUDITED[measure!]!
  return kind === 'judged' || kind === 'disputed' ? '' : groupName(group ?? 'labels')
}
