import { compareText } from './collections'
import { withCitations, type Settings } from './settings'

export type Labels = Record<string, string>
/** A label of `null` sends the check back: it is open until a later adjudication labels it. */
export type RuledLabels = Record<string, string | null>
export type Probabilities = Record<string, Record<string, number>>

/** Words of the shown text. The offsets count code points from 0, and `end` is that of the first one after them. */
export interface Quote {
  text: string
  start: number
  end: number
}

/** As it was given. Read its quotes with `quotesOf`. */
export interface Remark {
  note?: string
  /** One that does not say where it is. */
  quote?: string
  quotes?: (Partial<Quote> & Pick<Quote, 'text'>)[]
}

export type Remarks = Record<string, Remark>

export interface Passage {
  id: string
  text: string
  title?: string
  url?: string
}

export interface Fact {
  id: string
  text: string
  weight: number
  critical: boolean
  required: boolean
}

export const TURN_ROLES = ['system', 'user', 'assistant', 'tool'] as const

/** One message of the conversation before a question. */
export interface ChatTurn {
  role: (typeof TURN_ROLES)[number]
  text: string
  images?: string[]
}

export interface Question {
  id: string
  question: string
  turns?: ChatTurn[]
  /** Once read, each is `media/SHA-256.EXTENSION`. */
  images?: string[]
  evidence: Passage[]
  facts: Fact[]
  tags: string[]
  cluster?: string
  panel?: string
}

export interface Citation {
  id: string
  source: string
  claim: string
}

export interface RunName {
  system: string
  seed: number
}

export interface AnswerName extends RunName {
  question: string
}

export interface Run extends RunName {
  aliases?: string[]
  class?: string
  contamination?: string
  exposed_questions?: string[]
  memory_bytes?: number
  scores?: Record<string, number>
  [field: string]: unknown
}

/** An answer as a file gives it. */
export interface RawAnswer extends AnswerName {
  text?: string
  error?: unknown
  evidence?: Passage[]
  /** The conversation as this system had it. It replaces the question's. */
  turns?: ChatTurn[]
  /** The system message that is the same for a whole run. */
  instructions?: string
  shown?: string
  shown_turns?: ChatTurn[]
  shown_instructions?: string
  citations?: Citation[]
  /** How many sentences the shown text has. */
  sentences?: number
  [field: string]: unknown
}

/** All that a reviewer reads of an answer. Twins have the same. */
export interface Reading {
  shown: string
  citations: Citation[]
  evidence?: Passage[]
  shown_turns?: ChatTurn[]
  shown_instructions?: string
}

/** What is handed out: an answer's reading, or a pair's two. */
export interface ItemReading extends Reading {
  rival?: Reading
  /** The key of a pair that lacks one of its answers, and so has no twin. */
  absent?: string
}

export type Answer = RawAnswer & Reading

export interface Review extends AnswerName {
  reviewer: string
  kind: 'human' | 'model'
  labels?: Labels
  blind?: boolean
  copied?: boolean
  note?: string
  remarks?: Remarks
  guess?: string | null
  probabilities?: Probabilities
  variant?: 'reordered' | 'no_evidence'
  via?: string
  active_ms?: number
  /** A judge's: checks that were amended after it gave its labels. */
  unasked?: string[]
  /** A judge's: it came after human labels on the system were seen, so it may have been tuned on a sample. */
  late?: boolean
  /** Of a pair: its second reading was shown first. */
  swapped?: boolean
}

export interface Adjudication extends AnswerName {
  by: string[]
  labels: RuledLabels
  reason: string
  blind?: boolean
  via?: string
}

/** Two systems' answers to one question at one seed, in no order. */
export interface Pair {
  question: string
  seed: number
  a: string
  b: string
}

/** `a` is the one that was shown first. */
export interface Preference extends Pair {
  reviewer: string
  kind: 'human' | 'model'
  labels: Record<string, 'a' | 'b' | 'tie'>
  blind?: boolean
  note?: string
  variant?: 'reordered'
  copied?: boolean
  via?: string
  active_ms?: number
}

export interface Amendment {
  date: string
  change: string
  reason: string
  by?: string
  seen_results?: boolean
}

export interface Study {
  settings: Settings
  questions: Question[]
  runs: Run[]
  answers: Answer[]
  reviews: Review[]
  adjudications: Adjudication[]
  pairs?: Pair[]
  preferences?: Preference[]
}

// Ids hold no control characters, so these keys cannot collide.
export const runKey = (name: RunName): string => `${name.system}\t${name.seed}`
export const answerKey = (name: AnswerName): string => `${name.system}\t${name.seed}\t${name.question}`
export const reviewKey = (review: Review): string => `${answerKey(review)}\t${review.reviewer}\t${review.variant ?? ''}`

export const pairKey = ({ question, seed, a, b }: Pair): string =>
  `${question}\t${seed}\t${a < b ? `${a}\t${b}` : `${b}\t${a}`}`

export const byName = (a: AnswerName, b: AnswerName): number =>
  compareText(a.system, b.system) || a.seed - b.seed || compareText(a.question, b.question)

export const nameOf = ({ system, seed, question }: AnswerName): AnswerName => ({ system, seed, question })
export const describeRun = (name: RunName): string => `${name.system} at seed ${name.seed}`
export const describeAnswer = (name: AnswerName): string => `${describeRun(name)}, question ${name.question}`

export const givenLabels = (labels: RuledLabels): Labels =>
  Object.fromEntries(Object.entries(labels).filter((entry): entry is [string, string] => entry[1] !== null))

export const isFailed = (reading: Pick<Reading, 'shown'>): boolean => reading.shown === ''
export const evidenceOf = (question: Question, answer: Pick<Reading, 'evidence'>): Passage[] =>
  answer.evidence ?? question.evidence
export const clusterOf = (question: Pick<Question, 'id' | 'cluster'>): string => question.cluster ?? question.id
export const titleOf = (settings: Pick<Settings, 'title' | 'name'>): string => settings.title || settings.name

/** The settings, with whether citations count settled. */
export const settingsIn = ({ settings, answers }: Study): Settings =>
  withCitations(settings, settings.rubric.citations ?? answers.some(({ citations }) => citations.length > 0))

/** Every run that has a row or an answer. One with no row has no fields. */
export function runsOf(study: { runs: Run[]; answers: RunName[] }): Run[] {
  const runs = new Map(study.runs.map((run) => [runKey(run), run]))
  for (const { system, seed } of study.answers) {
    const key = runKey({ system, seed })
    if (!runs.has(key)) runs.set(key, { system, seed })
  }
  return [...runs.values()]
}
