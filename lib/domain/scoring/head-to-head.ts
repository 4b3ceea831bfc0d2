import type { Figure } from '../metrics'
import { clamp, NOISE } from '../numbers'
import { statisticOf, type Contest } from './contest'
import { resample } from './intervals'
import { differenceInterval } from './jackknife'
import { differenceOf } from './statistic'

export interface Difference {
  figure: Figure
  /** The first system's figure less the second's, with its paired interval. */
  value: number
  low: number | null
  high: number | null
  /** On how many questions each did better. A composite has no value per question. */
  questions: Record<Outcome, number> | null
}

export const OUTCOMES = ['won', 'tied', 'lost'] as const
type Outcome = (typeof OUTCOMES)[number]

/** Of a question, from the first system's value on it less the second's. It has none unless both have a value. */
export const outcomeOf = (gap: number): Outcome | undefined =>
  Number.isNaN(gap) ? undefined : gap > NOISE ? 'won' : gap < -NOISE ? 'lost' : 'tied'

function questionsWon([first, second]: (Float64Array | undefined)[]): Difference['questions'] {
  if (!first || !second) return null
  const counts = { won: 0, tied: 0, lost: 0 }
  first.forEach((value, at) => {
    const outcome = outcomeOf(value - second[at]!)
    if (outcome) counts[outcome]++
  })
  return counts
}

export function headToHead(contest: Contest, a: string, b: string): Difference[] {
  const pair = [a, b].map((id) => contest.sheets.find(({ system }) => system === id)!)
  const available = contest.figures.flatMap((figure) => {
    const [first, second] = pair.map((sheet) => statisticOf(contest, sheet, figure))
    return first && second ? [{ figure, statistic: differenceOf(first, second) }] : []
  })
  const statistics = available.map(({ statistic }) => statistic).filter(({ isMixed }) => !isMixed)
  const intervals = resample(
    statistics.filter(({ jackknife }) => !jackknife),
    contest,
  )
  return available.map(({ figure, statistic }) => {
    const { value, min, max, jackknife, isMixed } = statistic
    const drawn = jackknife && !isMixed ? differenceInterval(statistic, contest) : intervals.get(statistic)
    return {
      figure,
      value,
      // Where every draw gives the same difference, the interval would claim a certainty that so few questions cannot give.
      ...(drawn && drawn.high - drawn.low > NOISE
        ? { low: clamp(drawn.low, min, max), high: clamp(drawn.high, min, max) }
        : { low: null, high: null }),
      questions: questionsWon(pair.map(({ byQuestion }) => byQuestion.get(figure))),
    }
  })
}
