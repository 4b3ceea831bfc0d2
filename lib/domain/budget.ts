import type { Check } from './checks'
import { FEWEST_SAMPLED, UNSEEN, waveAt } from './sample'
import type { ItemReading } from './study'

// A rough guide until reviewers have a measured pace: 200 words a minute, and a few seconds for each decision.
const SECONDS_PER_CHARACTER = 0.05
const SECONDS_PER_CHECK = 6

export const secondsToReview = ({ shown, rival }: ItemReading, checks: Check[]): number =>
  (shown.length + (rival?.shown.length ?? 0)) * SECONDS_PER_CHARACTER + checks.length * SECONDS_PER_CHECK

export const wordsIn = (text: string): number => text.split(/\s+/).length

/** Faster than anyone reads: 1,200 words a minute, and a quarter of a second to label a check. */
export const leastMs = (words: number, checks: number): number => words * 50 + checks * 250

const THREE_EVENINGS = 9 * 3600

/** Whether a full review is long enough, and the study large enough, for a sample to be worth suggesting. */
export const wantsSample = (seconds: number, clusters: number): boolean =>
  seconds > THREE_EVENINGS && clusters >= 2 * FEWEST_SAMPLED

export interface Size {
  clusters: number
  questions: number
  reviews: number
}

/** One cluster. A list of them is in order of draw. */
export type Drawn = Omit<Size, 'clusters'> & { draw: number; isFinished: boolean }

export function sizeBelow(drawn: Drawn[], share: number): Size {
  const size = { clusters: 0, questions: 0, reviews: 0 }
  for (const { draw, questions, reviews } of drawn) {
    if (draw >= share) break
    size.clusters++
    size.questions += questions
    size.reviews += reviews
  }
  return size
}

/** The share of the largest sample that the budget covers. It lies between two draws, and so is neither. */
export function affordableShare(drawn: Drawn[], budget: number): number {
  const beyond = drawn.findIndex(({ reviews }) => (budget -= reviews) < 0)
  return beyond < 0 ? 1 : ((drawn[beyond - 1]?.draw ?? 0) + drawn[beyond]!.draw) / 2
}

/** Where the waves that have all their reviews end, within the sample. */
export function finishedShare(drawn: Drawn[], waves: number, share: number): number {
  const open = drawn.find(({ draw, isFinished }) => draw < share && !isFinished)
  return open ? waveAt(open.draw, waves) / waves : share
}

/** What a budget covers on average. It uses no draw, so trying budgets tells nobody which clusters come first. */
export function expectedSize(whole: Size, budget: number): Size {
  const clusters = Math.min(whole.clusters, Math.floor((budget / whole.reviews) * whole.clusters))
  return { clusters, questions: Math.round((clusters / whole.clusters) * whole.questions), reviews: budget }
}

/** Half the width of a share's interval from this many clusters, where it is widest: near 50%, with no help from a judge. */
export const expectedMargin = (clusters: number): number => Math.hypot(1 / Math.sqrt(clusters), UNSEEN / 2 / clusters)
