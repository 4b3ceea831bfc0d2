import type { Figure } from '../metrics'
import { sum, type Interval } from '../numbers'
import { bootstrap, type Draws } from './bootstrap'
import { statisticOf, type Contest, type Sheet } from './contest'
import { jackknifeInterval, standardError, termsOf } from './jackknife'
import { type Statistic } from './statistic'

/** Intervals by resampling clusters. A statistic that has none is left out. */
export function resample(statistics: Statistic[], contest: Contest, kept?: Draws): Map<Statistic, Interval> {
  if (contest.clusters <= contest.rules.bootstrapUpTo) return bootstrap(statistics, contest, contest.statistics, kept)
  const intervals = new Map<Statistic, Interval>()
  for (const statistic of statistics) {
    const terms = termsOf(statistic, contest.clusters)
    if (!terms) continue
    const [value, half] = [statistic.value, 1.96 * standardError(terms)]
    intervals.set(statistic, { low: value - half, high: value + half })
  }
  return intervals
}

/** The intervals last found for one table, with what they came from. A new label moves those of one system at most. */
export interface Resampled extends Draws {
  known: Map<string, { columns: Float64Array[]; interval?: Interval }>
}

const keyOf = (system: string, figure: Figure): string => `${system}\t${figure}`
const isSame = (a: Float64Array[], b: Float64Array[]): boolean =>
  a.length === b.length && a.every((column, at) => column.every((value, cluster) => value === b[at]![cluster]))

function outdated(contest: Contest, { known }: Resampled): Map<Statistic, string> {
  const found = new Map<Statistic, string>()
  for (const sheet of contest.sheets)
    for (const figure of contest.figures) {
      const [statistic, key] = [statisticOf(contest, sheet, figure), keyOf(sheet.system, figure)]
      const before = known.get(key)
      if (!statistic || statistic.isMixed || statistic.jackknife) continue
      if (!(before && isSame(before.columns, statistic.columns))) found.set(statistic, key)
    }
  return found
}

/** About how many multiplications `update` would take. Drawing a cluster costs some twenty. */
export function workToUpdate(contest: Contest, resampled: Resampled): number {
  const columns = sum(Array.from(outdated(contest, resampled).keys(), (statistic) => statistic.columns.length))
  if (columns === 0 || contest.clusters > contest.rules.bootstrapUpTo) return 0
  return (columns + (resampled.weights ? 0 : 20)) * (contest.clusters + 100) * contest.statistics.draws
}

export function update(contest: Contest, resampled: Resampled): Resampled {
  const wanted = outdated(contest, resampled)
  const intervals = resample([...wanted.keys()], contest, resampled)
  for (const [statistic, key] of wanted)
    resampled.known.set(key, { columns: statistic.columns, interval: intervals.get(statistic) })
  return resampled
}

/** Takes intervals that are up to date. */
export function intervalOf(contest: Contest, { known }: Resampled, sheet: Sheet, figure: Figure): Interval | undefined {
  const statistic = statisticOf(contest, sheet, figure)
  if (!statistic || statistic.isMixed) return undefined
  return statistic.jackknife ? jackknifeInterval(statistic, contest) : known.get(keyOf(sheet.system, figure))?.interval
}
