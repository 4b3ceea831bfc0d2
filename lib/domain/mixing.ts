import type { Check } from './checks'
import { NOISE } from './numbers'
import { isRight } from './practice'
import type { Labels } from './study'

/** Why an answer with known labels is mixed into the queue: as an attention check, or to keep a lone system company. */
export const MIXED_AS = ['attention', 'cover'] as const
export type MixedAs = (typeof MIXED_AS)[number]

export interface Match {
  right: number
  asked: number
}

/** Within a scale's tolerance is a match, as it is between two reviewers. */
export const matchOf = (checks: Check[], given: Labels, known: Labels): Match => ({
  right: checks.filter((check) => isRight(check, given, known)).length,
  asked: checks.length,
})

const FEWEST_CHECKS = 2
const ANSWERS_PER_CHECK = 10
const PASSING_SHARE = 0.8

/** How many attention checks go with this many answers. */
export const checksFor = (answers: number): number => Math.max(FEWEST_CHECKS, Math.ceil(answers / ANSWERS_PER_CHECK))

export const isPassed = ({ right, asked }: Match): boolean => right >= asked * PASSING_SHARE - NOISE

export const failsChecks = (passed: number, given: number): boolean => given > 0 && passed <= given / 2

/** What the labels would have been with the sides the other way round. */
export const mirrored = (labels: Labels): Labels =>
  Object.fromEntries(Object.entries(labels).map(([id, label]) => [id, { a: 'b', b: 'a' }[label] ?? label]))
