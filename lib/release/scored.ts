import { unique } from '../domain/collections'
import { agree, decideStudy, isSplit, votesOn, type DecidedAnswer } from '../domain/final-labels'
import { sum } from '../domain/numbers'
import { reportOf } from '../domain/report'
import type { Report } from '../domain/report-schema'
import { isSampled } from '../domain/sample'
import type { ScorerVersion } from '../domain/scorer'
import { clusterOf, type Adjudication, type AnswerName, type Review, type Study } from '../domain/study'

// All that a release knows of the scorer.

type Outcome = 'third_person' | 'consensus' | 'majority' | 'tolerance' | 'in_review' | 'open'

/** What people did, with twins counted once. */
interface Work {
  /** Of answers and of pairs. */
  reviews: Pick<Review, 'reviewer' | 'blind' | 'via'>[]
  rulings: Adjudication[]
  /** Answers that took a twin's reviews. */
  copies: number
  /** Answers with two or more reviews, and what became of those that they disagreed on. */
  compared: number
  disputes: Record<Outcome, number>
  /** Checks labelled again by people who had seen each other's labels. */
  afterConsensus: number
}

export interface Scored {
  study: Study
  report: Report
  work: Work
  /** Each answer's final labels, null where a check is open. */
  labels: { answer: AnswerName; decisions: { check: { id: string }; label: string | null }[] }[]
}

function outcomeOf({ decisions, humans }: DecidedAnswer, quota: number): Outcome | undefined {
  const split = decisions.filter(({ check }) => !check.automatic && !agree(check, votesOn(check, humans)))
  if (split.length === 0)
    return decisions.some(({ check }) => check.scale && isSplit(votesOn(check, humans))) ? 'tolerance' : undefined
  if (split.some(({ by }) => by === 'open')) return 'open'
  const ruling = split.find((decision) => decision.ruling)?.ruling
  if (!ruling) return humans.length < quota ? 'in_review' : 'majority'
  return humans.some(({ reviewer }) => ruling.by.includes(reviewer)) ? 'consensus' : 'third_person'
}

function workOf(decided: DecidedAnswer[], { settings, preferences = [] }: Study): Work {
  const rules = settings.review
  const original = decided.filter(({ humans }) => humans.length === 0 || humans.some(({ copied }) => !copied))
  const compared = original.filter(({ humans, question }) => humans.length > 1 && isSampled(rules, clusterOf(question)))
  const disputes = { third_person: 0, consensus: 0, majority: 0, tolerance: 0, in_review: 0, open: 0 }
  for (const outcome of compared.map((answer) => outcomeOf(answer, rules.reviewers))) if (outcome) disputes[outcome]++
  return {
    reviews: [
      ...original.flatMap(({ humans }) => humans),
      ...preferences.filter(({ kind }) => kind === 'human'),
    ].filter(({ copied }) => !copied),
    rulings: unique(
      original.flatMap(({ decisions }) =>
        decisions.flatMap(({ ruling, label }) => (ruling && label !== null ? ruling : [])),
      ),
    ),
    copies: decided.length - original.length,
    compared: compared.length,
    disputes,
    afterConsensus: sum(
      original.map(
        ({ humans }) =>
          unique(humans.flatMap((review: Review & { after_consensus?: string[] }) => review.after_consensus ?? []))
            .length,
      ),
    ),
  }
}

export const finalLabels = (study: Study): Scored['labels'] => decideStudy(study)

export function score(study: Study, version: ScorerVersion): Scored {
  const decided = decideStudy(study)
  return {
    study,
    report: reportOf(study, version),
    work: workOf(decided, study),
    labels: decided,
  }
}
