import { groupBy } from '../collections'
import { binOf, brierOf, klOf, MOST_WRONG, nllOf } from '../judges/calibration'
import { confidenceOf, forEachTrial, ratingError, readOdds, readVotes } from '../judges/trials'
import { SHIFTS } from '../judges/variants'
import { NOISE, sum } from '../numbers'
import { UNASKED, type Calls, type JudgeCalls } from '../outcomes/table'
import type { View } from '../outcomes/view'
import { REFUSED, type Opening } from './opening'
import { addPart, labelsAt, lowestFirst, type Behind, type Contribution } from './parts'

interface Trial {
  at: number
  row: number
  labels: string[]
  judged: string
  isRight: boolean
  odds?: Float64Array
  confidence?: number
}

function oddsIn({ table }: View, calls: Calls | undefined, at: number): Float64Array | undefined {
  const odds = new Float64Array(table.checks[table.outcomes.check[at]!]!.options.length)
  return calls && readOdds(calls, at, odds) ? odds : undefined
}

function trialsIn(view: View, { plain }: JudgeCalls, group: number): Trial[] {
  const { checks, outcomes } = view.table
  const trials: Trial[] = []
  forEachTrial(view, plain, (at, row) => {
    const check = checks[outcomes.check[at]!]!
    if (check.group !== group) return
    const [labels, judged, odds] = [
      labelsAt(view, at),
      check.options[plain.labels[at]!]?.id ?? REFUSED,
      oddsIn(view, plain, at),
    ]
    trials.push({
      at,
      row,
      labels,
      judged,
      isRight: labels.every((one) => one === judged),
      odds,
      confidence: odds && confidenceOf(odds),
    })
  })
  return trials
}

/** By confidence, from the highest: the share that is wrong of the trials with at least that much. */
function risksIn(trials: Trial[]): Map<number | undefined, number> {
  let [kept, wrong] = [0, 0]
  const tied = groupBy(
    trials.toSorted((a, b) => b.confidence! - a.confidence!),
    ({ confidence }) => confidence,
  )
  return new Map(
    Array.from(tied, ([confidence, some]) => [
      confidence,
      (wrong += some.filter(({ isRight }) => !isRight).length) / (kept += some.length),
    ]),
  )
}

/** What a trial adds to a figure that is a mean over trials. Undefined leaves the trial out. */
type Measure = (trial: Trial) => number | undefined

function calibrationMeasure(view: View, trials: Trial[], id: string): Measure | undefined {
  if (!trials.every(({ odds }) => odds)) return undefined
  if (id === 'brier' || id === 'nll') return ({ odds, at }) => (id === 'nll' ? nllOf : brierOf)(odds!, view.labels[at]!)
  if (id === 'kl') return ({ odds, at, row }) => klOf(odds!, readVotes(view, at, row, odds!.slice()))
  if (id === 'aurc') {
    const risks = risksIn(trials)
    return ({ confidence }) => risks.get(confidence)
  }
  if (id !== 'ece') return undefined
  const bin = ({ confidence }: Trial): number => binOf(confidence!, view.table.settings.statistics.ece_bins)
  const excess = ({ confidence, isRight }: Trial): number => confidence! - +isRight
  const signs = new Map(Array.from(groupBy(trials, bin), ([at, some]) => [at, sum(some.map(excess)) < 0 ? -1 : 1]))
  return (trial) => signs.get(bin(trial))! * excess(trial)
}

function measureOf(
  view: View,
  { plain, reordered, no_evidence }: JudgeCalls,
  trials: Trial[],
  id: string,
): Measure | undefined {
  if (id === 'bias' || id === 'mae')
    return ({ at }) => {
      const error = ratingError(view, plain, at)
      return error && id === 'mae' ? Math.abs(error) : error
    }
  if (id === 'flip' || id === 'both_correct')
    return ({ at, isRight }) => {
      const again = reordered?.labels[at] ?? UNASKED
      return again === UNASKED
        ? undefined
        : +(id === 'flip' ? again !== plain.labels[at] : isRight && again === view.labels[at])
    }
  if (!Object.hasOwn(SHIFTS, id)) return calibrationMeasure(view, trials, id)
  return ({ at, odds }) => {
    const other = oddsIn(view, id === 'half_l1' ? reordered : no_evidence, at)
    return odds && other && SHIFTS[id as keyof typeof SHIFTS](odds, other)
  }
}

export function behindTrials(view: View, judge: JudgeCalls, group: number, opening: Opening): Behind | null {
  const { truth, label, sure, measure: id } = opening
  const trials = trialsIn(view, judge, group)
  const isCoverage = id === 'coverage_at_5'
  const measure = id && !isCoverage ? measureOf(view, judge, trials, id) : ({ isRight }: Trial): number => +isRight
  if (!measure) return null
  const least = isCoverage
    ? ([...risksIn(trials)].findLast(([, risk]) => risk <= MOST_WRONG + NOISE)?.[0] ?? Infinity)
    : Number(sure ?? 0)
  const parts: Contribution[] = []
  for (const trial of trials) {
    const { row, labels, judged, confidence } = trial
    if ((truth && labels.join() !== truth) || (label && judged !== label) || !((confidence ?? 0) >= least)) continue
    const earned = measure(trial)
    if (earned !== undefined) addPart(parts, { row, earned, possible: 1, labels, judged, confidence })
  }
  const isLoss = !!id && !isCoverage
  parts.sort((a, b) => (isLoss && id !== 'both_correct' ? lowestFirst(b, a) : lowestFirst(a, b)))
  return { kind: isLoss ? 'audited' : 'trials', parts, of: trials.length }
}
