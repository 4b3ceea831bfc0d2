import { checksOf, type Check } from '../domain/checks'
import { sum } from '../domain/numbers'
import { strayQuotes } from '../domain/quotes'
import type { Rubric } from '../domain/settings'
import {
  answerKey,
  describeAnswer,
  isFailed,
  type Adjudication,
  type Answer,
  type AnswerName,
  type Question,
  type Review,
} from '../domain/study'
import { labelErrors } from '../present/checks'
import type { Faults } from './faults'

export interface Labelled {
  rubric: Rubric
  questions: Map<string, Question>
  answers: Map<string, Answer>
  systems: Set<string>
  /** Keys of the answers that already have a blind human review. */
  reviewedBlind: Set<string>
}

const TOLERANCE = 0.02 + 1e-9

function checkProbabilities(review: Review, checks: Check[], faults: Faults): void {
  for (const [id, odds] of Object.entries(review.probabilities ?? {})) {
    const options = checks.find((check) => check.id === id)?.options
    const total = sum(Object.values(odds))
    const fail = (cause: string): void => faults.add(review, `probabilities.${id}: ${cause}`)
    if (!options) fail('this answer has no such check')
    else if (Object.keys(odds).length !== options.length || !options.every((option) => Object.hasOwn(odds, option)))
      fail(`must name exactly the options ${options.join(', ')}`)
    else if (Math.abs(total - 1) > TOLERANCE) fail(`sums to ${total.toFixed(3)}, and must sum to 1 within 0.02`)
  }
}

/** Checks reviews and adjudications against the answers that they name. */
export function checkLabels(reviews: Review[], adjudications: Adjudication[], context: Labelled, faults: Faults): void {
  const { rubric, questions, answers } = context
  // Rows of one answer come together, so the last list of checks is worth keeping.
  let last: { answer: Answer; checks: Check[] } | undefined
  const lookUp = (row: AnswerName): typeof last => {
    const answer = answers.get(answerKey(row))
    if (!answer) return void faults.add(row, `system, seed, question: there is no answer from ${describeAnswer(row)}`)
    if (last?.answer === answer) return last
    const question = questions.get(answer.question)!
    // A label on a failed answer's custom check is harmless, and is ignored like its other labels.
    const reading = isFailed(answer) ? { shown: '-', citations: [] } : answer
    return (last = { answer, checks: checksOf(rubric, question, reading) })
  }
  const blind = new Set(context.reviewedBlind)

  for (const review of reviews) {
    const isHuman = review.kind === 'human'
    if (isHuman && (review.variant ?? review.probabilities))
      faults.add(review, 'only a model’s review has a variant or probabilities')
    if (review.guess && !context.systems.has(review.guess))
      faults.add(review, `guess: there is no system "${review.guess}"`)
    const found = lookUp(review)
    if (!found) continue
    if (isHuman && review.blind) blind.add(answerKey(review))
    const needed =
      isHuman && review.blind && !isFailed(found.answer) ? found.checks.filter((check) => !check.automatic) : []
    for (const error of labelErrors(review.labels ?? {}, found.checks, needed)) faults.add(review, error)
    checkProbabilities(review, found.checks, faults)
    for (const [check, remark] of Object.entries(review.remarks ?? {})) {
      if (!found.checks.some(({ id }) => id === check))
        faults.add(review, `remarks.${check}: this answer has no such check`)
      else
        for (const field of strayQuotes(found.answer.shown, remark))
          faults.add(
            review,
            `remarks.${check}.${field}: is not in the shown text${field === 'quote' ? '' : ', or not at those offsets'}`,
          )
    }
  }

  for (const adjudication of adjudications) {
    const found = lookUp(adjudication)
    if (!found) continue
    for (const error of labelErrors(adjudication.labels, found.checks, [])) faults.add(adjudication, error)
    const givesLabel = Object.values(adjudication.labels).some((label) => label !== null)
    if (givesLabel && adjudication.blind === undefined && blind.has(answerKey(adjudication)))
      faults.add(
        adjudication,
        'blind: this answer has blind reviews. Was the adjudication blind too? Write "blind": true or "blind": false.',
      )
  }
}
