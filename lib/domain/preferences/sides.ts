import { indexBy, sameValue } from '../collections'
import { turnsOf } from '../conversation'
import { barePassage } from '../readings'
import {
  evidenceOf,
  pairKey,
  type AnswerName,
  type ChatTurn,
  type ItemReading,
  type Labels,
  type Pair,
  type Passage,
  type Preference,
  type Question,
  type Reading,
  type Study,
} from '../study'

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

export interface Context {
  instructions?: string
  turns?: ChatTurn[]
  evidence: Passage[]
}

export function contextIn(question: Question, reading: Reading): Context {
  const turns = turnsOf(question, reading)
  return {
    instructions: reading.shown_instructions,
    turns: turns.length > 0 ? turns : undefined,
    evidence: evidenceOf(question, reading).map(barePassage),
  }
}

/** What two answers were both given, and what each was given where they differ. */
export function splitContexts(question: Question, sides: Reading[]): { shared: Context; own?: Context[] } {
  const [a, b] = sides.map((side) => contextIn(question, side)) as [Context, Context]
  const part = (context: Context, isShared: boolean): Context => {
    const of = <K extends keyof Context>(field: K): Context[K] | undefined =>
      sameValue(a[field], b[field]) === isShared ? context[field] : undefined
    return { instructions: of('instructions'), turns: of('turns'), evidence: of('evidence') ?? [] }
  }
  return { shared: part(a, true), own: sameValue(a, b) ? undefined : [part(a, false), part(b, false)] }
}

/** Every pair that a study lists, or that has a preference. */
export const pairsIn = ({ pairs = [], preferences = [] }: Study): Pair[] =>
  [...indexBy([...preferences, ...pairs], pairKey).values()].map(barePair)
