import { figuresOf } from '../figures'
import { METRICS, perMetric, type Figure, type Metric } from '../metrics'
import { NOISE } from '../numbers'
import type { Analysis } from '../report'
import type { Settings } from '../settings'
import { bootstrap } from './bootstrap'
import { inputsOf } from './composite'
import { scoreOf, type Design } from './scorecard'
import { differenceOf, inputOf, statisticFrom, valueOf, type Input } from './statistic'

export interface Difference {
  figure: Figure
  /** The first system's figure less the second's, with its paired bootstrap interval. */
  value: number
  low: number | null
  high: number | null
  /** On how many questions each did better. A composite has no value per question. */
  questions: { a: number; b: number; tied: number } | null
}

/** All that comparing any two systems takes, without their answers. */
export interface Contest extends Pick<Design, 'clusters' | 'panels'>, Pick<Settings, 'composite' | 'statistics'> {
  figures: Figure[]
  /** A question with no value has NaN. */
  sheets: { system: string; inputs: Map<string, Input>; byQuestion: Record<Metric, Float64Array> }[]
}

export function contestOf({ study, design, cards, report }: Analysis): Contest {
  const { composite, statistics } = study.settings
  const names = [...METRICS, ...(composite ? inputsOf(composite) : [])]
  const sheets = cards.map((card) => ({
    system: card.system,
    inputs: new Map(names.map((name) => [name, inputOf(card, design, name)])),
    byQuestion: perMetric((metric) =>
      Float64Array.from(design.questions, (question) => scoreOf(card, [question], metric).value ?? NaN),
    ),
  }))
  return { clusters: design.clusters, panels: design.panels, composite, statistics, figures: figuresOf(report), sheets }
}

export function headToHead(contest: Contest, a: string, b: string): Difference[] {
  const pair = [a, b].map((id) => contest.sheets.find(({ system }) => system === id)!)
  const available = contest.figures.flatMap((figure) => {
    const [first, second] = pair.map(({ inputs }) =>
      statisticFrom((name) => inputs.get(name)!, figure, contest.composite),
    )
    return first && second ? [{ figure, statistic: differenceOf(first, second) }] : []
  })
  const intervals = bootstrap(
    available.map(({ statistic }) => statistic),
    contest,
    contest.statistics,
  )
  return available.map(({ figure, statistic }) => {
    const [first, second] = pair.map(({ byQuestion }) => (figure === 'composite' ? [] : [...byQuestion[figure]]))
    const gaps = first!.map((value, at) => value - second![at]!).filter((gap) => !Number.isNaN(gap))
    const [ahead, behind] = [gaps.filter((gap) => gap > NOISE).length, gaps.filter((gap) => gap < -NOISE).length]
    const drawn = intervals.get(statistic)
    return {
      figure,
      value: valueOf(statistic)!,
      // Where every draw gives the same difference, the interval would claim a certainty that so few questions cannot give.
      ...(drawn && drawn.high - drawn.low > NOISE ? drawn : { low: null, high: null }),
      questions: figure === 'composite' ? null : { a: ahead, b: behind, tied: gaps.length - ahead - behind },
    }
  })
}
