import { unique } from './collections'
import { evidenceOf, type Answer, type Question } from './study'
import { countSentences } from './text/citations'

/** What citation recall divides by: never fewer than the claims that are cited. */
export function sentencesOf(question: Question, answer: Answer): number {
  const sources = evidenceOf(question, answer).map(({ id }) => id)
  const found = Number.isInteger(answer.sentences) ? answer.sentences! : countSentences(answer.shown, sources)
  return Math.max(found, unique(answer.citations.map(({ claim }) => claim)).length)
}
