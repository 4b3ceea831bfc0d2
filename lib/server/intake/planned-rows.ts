import { answersIn } from '../../domain/preferences/sides'
import { answerKey } from '../../domain/study'
import type { StudyRows } from '../store/load-study'
import type { PlannedSet } from '../store/twin-planner'
import type { ImportPlan } from './plan-import'
import { resolutionBody, reviewBody, type Names } from './write-people'

/** A new study's plan as the loader would read it back. Only the twin sets have their real ids. */
export function plannedRows(plan: ImportPlan, names: Names, idOf: (set: PlannedSet) => number): StudyRows {
  const questionIds = new Map(plan.questions.added.map((question, at) => [question, at]))
  const memberId = (name: string): number => names.get(name)!.id
  return {
    questions: [...plan.questions.added.entries()],
    runs: [],
    sets: plan.sets.map((set) => {
      const { question, hash, reading, doubtful, sentences = null } = set.content
      return {
        id: idOf(set),
        key: '',
        questionId: questionIds.get(question)!,
        hash,
        reading,
        sentences,
        doubtful,
        handedOut: false,
        unblinded: [],
        uncounted: [],
        disputers: [],
        reviews: set.reviews.map((review) => ({
          memberId: memberId(review.reviewer),
          body: reviewBody(review),
          answerName: null,
        })),
        resolutions: set.adjudications.map((row) => ({ by: row.by.map(memberId), body: resolutionBody(row) })),
      }
    }),
    answers: plan.answers.map(({ raw, set }, at) => [at, idOf(set), raw]),
    judged: plan.answers.flatMap(({ judges }, at) =>
      judges.map((review): StudyRows['judged'][number] => [0, at, review]),
    ),
    pairs: plan.pairs.pairs.map(({ pair, set, judges }, at) => {
      const [first, second] = answersIn(pair).map(answerKey)
      return [at, idOf(set), first!, second!, judges]
    }),
  }
}
