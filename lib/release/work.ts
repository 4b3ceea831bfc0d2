import { unique } from '../domain/collections'
import { bareTurns } from '../domain/conversation'
import { agree, deciderFor, isSplit, votesOn, type DecidedAnswer } from '../domain/final-labels'
import { sum } from '../domain/numbers'
import { countMasks } from '../domain/readings'
import { isSampled } from '../domain/sample'
import { clusterOf, isFailed, type Adjudication, type Answer, type Review, type Study } from '../domain/study'

type Outcome = 'third_person' | 'consensus' | 'majority' | 'tolerance' | 'in_review' | 'open'
export type Channels = Record<'page' | 'token' | 'file', number>

/** What people did, with twins counted once. */
export interface Work {
  /** Of answers and of pairs, by the way that they came. */
  reviews: Channels
  blind: number
  rulings: Channels
  reviewers: Set<string>
  resolvers: Set<string>
  judges: Set<string>
  /** Answers that took a twin's reviews. */
  copies: number
  /** Answers with two or more reviews, and what became of those that they disagreed on. */
  compared: number
  disputes: Record<Outcome, number>
  /** Checks labelled again by people who had seen each other's labels. */
  afterConsensus: number
  /** Answers that were not shown as they were written, the names that were hidden, and the answers that had any. */
  masks: Record<'altered' | 'names' | 'answers', number>
}

export const noWork = (): Work => ({
  ...{ reviews: { page: 0, token: 0, file: 0 }, blind: 0, rulings: { page: 0, token: 0, file: 0 } },
  ...{ reviewers: new Set(), resolvers: new Set(), judges: new Set(), copies: 0, compared: 0, afterConsensus: 0 },
  disputes: { third_person: 0, consensus: 0, majority: 0, tolerance: 0, in_review: 0, open: 0 },
  masks: { altered: 0, names: 0, answers: 0 },
})

function outcomeOf({ decisions, humans }: DecidedAnswer, quota: number): Outcome | undefined {
  const split = decisions.filter(({ check }) => !check.automatic && !agree(check, votesOn(check, humans)))
  if (split.length === 0)
    return decisions.some(({ check }) => check.scale && isSplit(votesOn(check, humans))) ? 'tolerance' : undefined
  if (split.some(({ by }) => by === 'open')) return 'open'
  const ruling = split.find((decision) => decision.ruling)?.ruling
  if (!ruling) return humans.length < quota ? 'in_review' : 'majority'
  return humans.some(({ reviewer }) => ruling.by.includes(reviewer)) ? 'consensus' : 'third_person'
}

/** The raw and the shown text of all that a reviewer reads of an answer. */
function textsOf({ text, shown, turns, shown_turns, instructions, shown_instructions }: Answer): [string, string][] {
  const raw = bareTurns(turns) ?? []
  const texts: [string, string][] = [[text ?? '', shown]]
  for (const [at, turn] of (bareTurns(shown_turns) ?? []).entries()) if (raw[at]) texts.push([raw[at].text, turn.text])
  if (shown_instructions) texts.push([String(instructions ?? ''), shown_instructions])
  return texts
}

function addMasks({ masks }: Work, answer: Answer): void {
  const texts = textsOf(answer)
  const names = sum(texts.map(([raw, shown]) => countMasks(raw, shown)))
  masks.altered += +texts.some(([raw, shown]) => shown.trim() !== raw.trim())
  masks.names += names
  masks.answers += +(names > 0)
}

const channelOf = ({ via }: { via?: string }): keyof Channels => (via === 'page' || via === 'token' ? via : 'file')

function addReview(work: Work, review: Pick<Review, 'reviewer' | 'blind' | 'copied' | 'via'>): void {
  if (review.copied) return
  work.reviews[channelOf(review)]++
  work.blind += +!!review.blind
  work.reviewers.add(review.reviewer)
}

/** Adds that of a study, or of a part of one. */
export function addWork(work: Work, study: Study): void {
  const { settings, answers, reviews, preferences = [] } = study
  const [decide, rulings] = [deciderFor(study), new Set<Adjudication>()]
  for (const answer of answers) {
    if (!isFailed(answer)) addMasks(work, answer)
    const decided = decide(answer)
    const humans: (Review & { after_consensus?: string[] })[] = decided.humans
    if (humans.length > 0 && humans.every(({ copied }) => copied)) {
      work.copies++
      continue
    }
    for (const review of humans) addReview(work, review)
    for (const { ruling, label } of decided.decisions) if (ruling && label !== null) rulings.add(ruling)
    work.afterConsensus += unique(humans.flatMap((review) => review.after_consensus ?? [])).length
    if (humans.length < 2 || !isSampled(settings.review, clusterOf(decided.question))) continue
    work.compared++
    const outcome = outcomeOf(decided, settings.review.reviewers)
    if (outcome) work.disputes[outcome]++
  }
  for (const ruling of rulings) {
    work.rulings[channelOf(ruling)]++
    for (const name of ruling.by) work.resolvers.add(name)
  }
  for (const preference of preferences) if (preference.kind === 'human') addReview(work, preference)
  for (const { kind, reviewer } of [...reviews, ...preferences]) if (kind === 'model') work.judges.add(reviewer)
}
