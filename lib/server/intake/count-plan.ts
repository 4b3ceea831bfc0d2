import type { ImportSummary } from '../../contracts/imports'
import { standingOf } from '../../domain/allocation/standing'
import { secondsToReview } from '../../domain/budget'
import { askedChecksOf, needsReview } from '../../domain/checks'
import { ensure, groupBy, indexBy, unique } from '../../domain/collections'
import { sum } from '../../domain/numbers'
import { isSampled } from '../../domain/sample'
import type { Settings } from '../../domain/settings'
import { answerKey, clusterOf, isFailed, type Question } from '../../domain/study'
import type { StoredStudy } from '../store/stored-study'
import type { PlannedSet } from '../store/twin-planner'
import { runsAfter, type ImportPlan } from './plan-import'

/** They can be added up over the parts of an import. */
export type Counts = Omit<
  ImportSummary,
  | 'study'
  | 'created'
  | 'changed'
  | 'dry_run'
  | 'changes'
  | 'unread'
  | 'notes'
  | 'differences'
  | 'suggests_sample'
  | 'lone_system'
> & {
  /** The systems that have an answer left to review. */
  awaited: string[]
}

export function addCounts<T>(a: T, b: T): T {
  if (typeof a === 'number') return (a + (b as number)) as T
  if (Array.isArray(a)) return unique([...a, ...(b as unknown[])]) as T
  return Object.fromEntries(
    Object.entries(a as object).map(([key, own]) => [key, addCounts(own, b[key as keyof T])]),
  ) as T
}

export function countPlan(stored: StoredStudy, plan: ImportPlan, settings: Settings): Counts {
  const arriving = plan.answers.filter((answer) => answer.arrival)
  const readings = arriving.map((answer) => answer.arrival!.reading!)
  const runs = runsAfter(stored, plan)

  const sampled = new Map<Question, boolean>()
  const isInSample = (question: Question): boolean =>
    ensure(sampled, question, () => isSampled(settings.review, clusterOf(question)))
  const outstanding = Array.from(
    new Map([
      ...groupBy(plan.answers, ({ set }) => set),
      ...plan.pairs.pairs.map(({ set }): [PlannedSet, never[]] => [set, []]),
    ]),
    ([set, answers]) => {
      const { question, reading } = set.content
      const checks = askedChecksOf(settings.rubric, question, reading)
      const humans = [...(set.stored?.reviews ?? []).map(({ body }) => ({ reviewer: '', ...body })), ...set.reviews]
      const isLive = needsReview(settings.rubric, reading, checks) && isInSample(question)
      const { wanted } = standingOf(
        { checks, humans, rulings: [], holds: 0, isLive, isProposed: false },
        settings.review,
      )
      return {
        answers,
        wanted,
        seconds: wanted && wanted * secondsToReview(reading, checks),
      }
    },
  ).filter(({ wanted }) => wanted > 0)

  const carried = sum(plan.retirements.map(({ answer, judges }) => answer.judges.length - judges.length))
  const twinSets = groupBy(
    plan.answers.filter(({ set }) => !isFailed(set.content.reading)),
    ({ set }) => set,
  )
  const reviewable = arriving.filter(({ set }) => !isFailed(set.content.reading))
  const live = new Set(plan.answers.map(({ set }) => set.stored))
  const brought = new Set(arriving.map(({ raw }) => answerKey(raw)))
  const reviewsOf = (isLive: boolean): number =>
    sum(
      unique(plan.retirements.map(({ answer }) => answer.set)).map((set) =>
        live.has(set) === isLive ? set.reviews.length : 0,
      ),
    )
  const { pairs, retired } = plan.pairs
  const reviewsIn = (ofPairs: boolean): number =>
    sum(plan.sets.map(({ content, reviews }) => (!!content.reading.rival === ofPairs ? reviews.length : 0)))
  const paired = new Set(pairs.map(({ set }) => set.stored))
  return {
    added: {
      questions: plan.questions.added.length,
      runs: plan.runs.added.length,
      answers: arriving.length,
      reviews: reviewsIn(false),
      pairs: pairs.filter(({ stored }) => !stored).length,
      preferences:
        reviewsIn(true) + sum(pairs.map(({ stored, judges }) => judges.length - (stored?.judges.length ?? 0))),
      judge_reviews: sum(plan.answers.map(({ judges }) => judges.length)) - carried,
      adjudications: sum(plan.sets.map((set) => set.adjudications.length)),
    },
    systems: unique(runs.map((run) => run.system)).sort(),
    seeds: unique(runs.map((run) => run.seed)).sort((a, b) => a - b),
    gaps:
      runs.length * (stored.questions.length + plan.questions.added.length) -
      plan.answers.length -
      (stored.unread ?? 0),
    without_facts: [
      ...indexBy(
        [...stored.questions, ...plan.questions.changed].map(({ question }) => question).concat(plan.questions.added),
        ({ id }) => id,
      ).values(),
    ].filter(({ facts }) => facts.length === 0).length,
    failed: arriving.length - reviewable.length,
    twins: sum(
      Array.from(twinSets.values(), (twins) =>
        Math.min(twins.length - 1, twins.filter(({ arrival }) => arrival).length),
      ),
    ),
    retired: {
      answers: plan.retirements.length,
      not_brought: plan.retirements.filter(({ answer }) => !brought.has(answerKey(answer.raw))).length,
      reviews: reviewsOf(false),
      preferences:
        sum(unique(retired.map(({ set }) => set)).map((set) => (paired.has(set) ? 0 : set.reviews.length))) +
        sum(retired.map(({ judges }) => judges.length)),
      judge_reviews: sum(plan.retirements.map(({ judges }) => judges.length)),
    },
    kept_reviews: reviewsOf(true),
    unchanged_text: plan.retirements.filter(({ isInherited }) => isInherited).length,
    citations: sum(readings.map(({ citations }) => citations.length)),
    masks: sum(readings.map(({ masks }) => masks)),
    doubtful: unique(readings.flatMap(({ doubtful }) => doubtful)),
    reviews_wanted: sum(outstanding.map(({ wanted }) => wanted)),
    pair_reviews_wanted: sum(outstanding.map(({ answers, wanted }) => (answers.length ? 0 : wanted))),
    review_seconds: sum(outstanding.map(({ seconds }) => seconds)),
    awaited: unique(outstanding.flatMap(({ answers }) => answers.map(({ raw }) => raw.system))),
  }
}
