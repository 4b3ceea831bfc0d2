// Final labels as the table has them, for those who want them answer by answer.
import { checksOf } from '../checks'
import type { DecidedAnswer, Decision } from '../final-labels'
import type { Answer, AnswerName, Question } from '../study'
import { MARK, type OutcomeTable } from './table'
import type { View } from './view'

export function namesIn({ systems, design, answers }: OutcomeTable): (AnswerName & { row: number })[] {
  const questions = [...design.questions.keys()]
  return systems.flatMap(({ id: system, all }) =>
    Array.from(all.rows, (row) => ({
      row,
      system,
      seed: answers.seed[row]!,
      question: questions[answers.question[row]!]!,
    })),
  )
}

/** Whether its reviewers disagreed, or someone ruled on it. The table does not say who, or why. */
export const isContested = ({ answers: { marks, first }, outcomes }: OutcomeTable, row: number): boolean =>
  !!(marks[row]! & (MARK.split | MARK.sentBack)) || outcomes.isRuled.subarray(first[row], first[row + 1]).includes(1)

/** For an answer that is not contested. It comes without its reviews. */
export function decidedIn(
  { table, labels, isHuman }: View,
  row: number,
  question: Question,
  answer: Answer,
): DecidedAnswer {
  const decisions = checksOf(table.settings.rubric, question, answer).map((check, nth): Decision<never> => {
    const at = table.answers.first[row]! + nth
    const verdict = table.checks[table.outcomes.check[at]!]!.verdicts[labels[at]!]
    if (!verdict) return { check, label: null, by: 'open' }
    const by = isHuman[at] ? 'humans' : check.automatic ? 'automatic' : 'judges'
    return { check, label: verdict.id, by, among: verdict.among?.map((place) => check.options[place]!) }
  })
  return { answer, question, humans: [], judges: [], decisions }
}
