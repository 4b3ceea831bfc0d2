import type { AnswerName, ItemReading, Labels, Pair, Preference, Reading } from '../study'

// A pair as it is handed out. Its two readings are stored in the order of their texts, which says nothing of the systems.

const PREFIX = 'preference:'

/** One reading for an answer, and two for a pair. */
export function sidesOf({ rival, absent: _, ...first }: ItemReading, swapped = false): Reading[] {
  return !rival ? [first] : swapped ? [rival, first] : [first, rival]
}

export const turned = <P extends Pair>(pair: P, swapped = true): P =>
  swapped ? { ...pair, a: pair.b, b: pair.a } : pair

export const answersIn = ({ question, seed, a, b }: Pair): [AnswerName, AnswerName] => [
  { system: a, seed, question },
  { system: b, seed, question },
]

export const barePair = ({ question, seed, a, b }: Pair): Pair => ({ question, seed, a, b })

/** A preference's labels go by the prompt's id, and a review's by its check's. */
export const byCheck = (labels: Preference['labels']): Labels =>
  Object.fromEntries(Object.entries(labels).map(([id, label]) => [PREFIX + id, label]))

export const byPrompt = (labels: Labels): Preference['labels'] =>
  Object.fromEntries(Object.entries(labels).map(([id, label]) => [id.slice(PREFIX.length), label as 'a' | 'b' | 'tie']))
