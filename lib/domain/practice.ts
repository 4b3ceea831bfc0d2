import type { Check } from './checks'
import { agree } from './final-labels'
import { NOISE, sum } from './numbers'
import type { Labels } from './study'

export interface Attempt {
  practiceId: number
  try: number
  right: number
  asked: number
}

export interface PracticeStanding {
  try: 1 | 2
  /** The answers left in this try. */
  due: number[]
  done: number
  /** The share of labels right in the last try that is over. */
  score: number | null
  bar?: 'due' | 'failed'
}

/** Fewer answers than this are too few to pass or fail anyone on. */
const FEWEST_IN_A_TRY = 3

/** With a pass mark and enough answers, the later half is kept for the second try. */
export const firstTryOf = (answers: number[], mark: number): number[] =>
  mark > 0 && answers.length >= 2 * FEWEST_IN_A_TRY ? answers.slice(0, Math.ceil(answers.length / 2)) : answers

/** A rating is right if it is within the scale's tolerance of the key. */
export const isRight = (check: Pick<Check, 'id' | 'options' | 'scale'>, given: Labels, key: Labels): boolean =>
  check.id in given && agree(check, [given[check.id]!, key[check.id]!])

export const scoreOf = (attempts: Attempt[]): number | null =>
  attempts.length ? sum(attempts.map(({ right }) => right)) / sum(attempts.map(({ asked }) => asked)) : null

/** Where one person is in the practice round. Each try is scored alone, and there are two. */
export function practiceStanding(answers: number[], attempts: Attempt[], mark: number): PracticeStanding {
  const [first, second] = [attempts.filter((one) => one.try === 1), attempts.filter((one) => one.try === 2)]
  const untried = (ids: number[], made: Attempt[]): number[] =>
    ids.filter((id) => !made.some(({ practiceId }) => practiceId === id))
  const passes = (made: Attempt[]): boolean => (scoreOf(made) ?? 1) >= mark - NOISE

  const left = second.length ? [] : untried(firstTryOf(answers, mark), first)
  if (left.length > 0) return { try: 1, due: left, done: first.length, score: null, bar: 'due' }
  if (passes(first)) return { try: 1, due: [], done: first.length, score: scoreOf(first) }

  const unseen = untried(answers, first)
  const due = untried(unseen.length >= FEWEST_IN_A_TRY ? unseen : answers, second)
  const last = due.length === 0 && second.length > 0 ? second : first
  const bar = due.length > 0 ? 'due' : passes(last) ? undefined : 'failed'
  return { try: 2, due, done: second.length, score: scoreOf(last), bar }
}
