import { indexBy, sameValue } from '../../domain/collections'
import { readsTheSame } from '../../domain/protocol'
import type { Question } from '../../domain/study'
import type { ParsedFolder } from '../../folder/parse'
import { listOf, plural } from '../../present/wording'
import { labelledQuestions } from '../store/plan-reopening'
import type { StoredStudy } from '../store/stored-study'

export interface QuestionPlan {
  added: Question[]
  changed: { id: number; question: Question }[]
  changes: string[]
}

export function planQuestions(stored: StoredStudy, { questions, faults }: ParsedFolder): QuestionPlan {
  const known = indexBy(stored.questions, ({ question }) => question.id)
  const labelled = labelledQuestions(stored)
  const added = questions.filter((question) => !known.has(question.id))
  const changed = questions.flatMap((question) => {
    const before = known.get(question.id)
    if (!before || sameValue(before.question, question)) return []
    if (labelled.has(before.id) && !readsTheSame(before.question, question))
      faults.add(
        question,
        `the wording or evidence of question "${question.id}" differs from the study’s, and its answers have labels or have been handed out. Exclude it, and add it again under a new id.`,
      )
    return [{ id: before.id, question }]
  })
  const describe = (verb: string, some: Question[]): string[] =>
    some.length ? [`${verb} ${plural(some.length, 'question')} (${listOf(some.map(({ id }) => id))}).`] : []
  return {
    added,
    changed,
    changes: [
      ...(known.size ? describe('Added', added) : []),
      ...describe(
        'Changed',
        changed.map(({ question }) => question),
      ),
    ],
  }
}
