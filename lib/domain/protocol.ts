import { canonical, compareText, sameValue } from './collections'
import { imagesOf, turnsOf } from './conversation'
import { allowsCitations, type Rubric, type Settings } from './settings'
import type { Question } from './study'

export const PROTOCOL_PARTS = ['guidelines', 'rubric', 'review', 'official', 'statistics', 'composite'] as const

/** What is hashed at the first hand-out. After that, changing it is an amendment. */
export const protocolOf = (settings: Settings, questions: Question[]): string =>
  canonical({
    ...Object.fromEntries(PROTOCOL_PARTS.map((part) => [part, settings[part]])),
    questions: questions.toSorted((a, b) => compareText(a.id, b.id)),
  })

/** Whether labels given under one rubric are still whole, and mean the same, under the other. */
export function asksTheSame(a: Rubric, b: Rubric): boolean {
  const shape = (rubric: Rubric): unknown => [
    rubric.safety,
    allowsCitations(rubric),
    rubric.partial_credit === null,
    rubric.checks.map(({ id, prompt, options }) => [id, prompt, options]),
    (rubric.preferences ?? []).map(({ id, prompt }) => [id, prompt]),
  ]
  return sameValue(shape(a), shape(b))
}

/** Whether the question, what leads up to it and its evidence read the same. */
export function readsTheSame(a: Question, b: Question): boolean {
  const shape = (question: Question): unknown => [
    question.question,
    turnsOf(question),
    imagesOf(question),
    question.evidence.map(({ id, text, title }) => [id, text, title ?? '']),
  ]
  return sameValue(shape(a), shape(b))
}

/** Whether the same labels make the same disputes under both. */
export function agreesTheSame(a: Rubric, b: Rubric): boolean {
  const shape = ({ checks }: Rubric): unknown =>
    checks.map(({ values, tolerance }) => (tolerance ? [values, tolerance] : null))
  return sameValue(shape(a), shape(b))
}
