import type { QuestionView } from '../../contracts/pages'
import { askedChecksOf } from '../../domain/checks'
import { factsWanted } from '../../domain/settings'
import type { Question } from '../../domain/study'
import { questionText } from '../../present/wording'
import type { Person } from '../access/actor'
import { readStudy } from '../access/scope'
import { included, loadQuestion } from '../store/load-question'
import { questionCounts } from '../store/outline'
import { labelledQuestions } from '../store/plan-reopening'
import { readingView } from '../store/reading-views'

const PAGE = 50

export interface QuestionList {
  rows: { id: string; question: string; facts: number; passages: number }[]
  total: number
  withoutFacts: number
  more: boolean
}

export const listQuestions = (actor: Person, name: string, page: number): Promise<QuestionList> =>
  readStudy(actor, name, 'manage', async (scope) => {
    const { questions: total, withoutFacts } = await questionCounts(scope)
    const rows = await scope.tx.question.findMany({ ...included(scope), skip: (page - 1) * PAGE, take: PAGE })
    return {
      rows: rows
        .map(({ row }): Question => JSON.parse(row))
        .map(({ id, question, facts, evidence }) => ({
          id,
          question: questionText({ question }),
          facts: facts.length,
          passages: evidence.length,
        })),
      total,
      withoutFacts: factsWanted(scope.study.settings, withoutFacts, total),
      more: total > page * PAGE,
    }
  })

/** The answers come as a reviewer would read them, in an order that says nothing of their systems. */
export function readQuestion(actor: Person, name: string, id: string | undefined): Promise<QuestionView> {
  return readStudy(actor, name, 'manage', async (scope) => {
    const stored = await loadQuestion(scope, id)
    const found = stored.questions[0]!
    const sets = [...new Set(stored.answers.map(({ set }) => set))].filter((set) => set.reading.shown)
    return {
      question: found.question,
      previews: sets
        .sort((a, b) => a.key.localeCompare(b.key))
        .slice(0, 5)
        .map((set) =>
          readingView({
            ...found,
            reading: set.reading,
            checks: askedChecksOf(stored.settings.rubric, found.question, set.reading),
          }),
        ),
      next: (await scope.tx.question.findFirst(included(scope, { id: { gt: found.id } })))?.name ?? null,
      isAmending: scope.study.protocol !== null,
      isLabelled: labelledQuestions(stored).has(found.id),
    }
  })
}
