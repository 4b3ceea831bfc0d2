import { unique } from '../domain/collections'
import { agree, deciderFor, isSplit, votesOn, type DecidedAnswer } from '../domain/final-labels'
import { reportOf } from '../domain/report'
import type { Report } from '../domain/report-schema'
import { isSampled } from '../domain/sample'
import type { ScorerVersion } from '../domain/scorer'
import { clusterOf, type Adjudication, type Review, type Study } from '../domain/study'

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

/** An answer is decided and let go of, since all the decisions would take as much memory as the study. */
function workOf(study: Study): Work {
  const [rules, decide, rulings] = [study.settings.review, deciderFor(study), new Set<Adjudication>()]
  const disputes = { third_person: 0, consensus: 0, majority: 0, tolerance: 0, in_review: 0, open: 0 }
  const work: Work = { reviews: [], rulings: [], copies: 0, compared: 0, disputes, afterConsensus: 0 }
  for (const answer of study.answers) {
    const decided = decide(answer)
    const humans: (Review & { after_consensus?: string[] })[] = decided.humans
    if (humans.length > 0 && humans.every(({ copied }) => copied)) {
      work.copies++
      continue
    }
    work.reviews.push(...humans.filter(({ copied }) => !copied))
    for (const { ruling, label } of decided.decisions) if (ruling && label !== null) rulings.add(ruling)
    work.afterConsensus += unique(humans.flatMap((review) => review.after_consensus ?? [])).length
    if (humans.length < 2 || !isSampled(rules, clusterOf(decided.question))) continue
    work.compared++
    const outcome = outcomeOf(decided, rules.reviewers)
    if (outcome) disputes[outcome]++
  }
  const preferences = (study.preferences ?? []).filter(({ kind, copied }) => kind === 'human' && !copied)
  return { ...work, reviews: work.reviews.concat(preferences), rulings: [...rulings] }
}

export const score = (study: Study, version: ScorerVersion): Scored => ({
  study,
  report: reportOf(study, version),
  work: workOf(study),
})
