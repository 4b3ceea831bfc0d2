import { unique } from '../collections'
import type { Figure } from '../metrics'
import { ratio } from '../numbers'
import { OPEN, type Design, type OutcomeTable, type Part, type SystemRows } from '../outcomes/table'
import type { View } from '../outcomes/view'
import { ratingsOf } from '../preferences/score'
import type { Estimate, SystemReport } from '../report-schema'
import type { Settings } from '../settings'
import type { Metric } from './metrics'
import { sampleOf } from './sampled'
import { inputNames, inputOf, type Scorecard } from './scorecard'
import { statisticFrom, type Input, type Statistic } from './statistic'
import { forEachQuestion } from './tally'

export interface Sheet {
  system: string
  inputs: Map<string, Input>
  /** For each metric that has a value, that on each question, or NaN. */
  byQuestion: Map<Figure, Float64Array>
  decided: SystemReport['decided']
  ratings: Map<Figure, Pick<Estimate, 'rating' | 'missing'>>
}

/** All that resampling and comparing the systems takes, as plain data and without their answers. */
export interface Contest
  extends
    Pick<Design, 'clusters' | 'panels' | 'evenness'>,
    Pick<Settings, 'composite' | 'statistics'>,
    Pick<OutcomeTable, 'rules'> {
  figures: Figure[]
  sheets: Sheet[]
}

function decidedIn({ table, labels, isHuman }: View, { rows }: Part): Sheet['decided'] {
  const decided = { humans: 0, judges: 0, automatic: 0, open: 0 }
  if (rows.length === 0) return decided
  const { first } = table.answers
  for (let at = first[rows[0]!]!, end = first[rows.at(-1)! + 1]!; at < end; at++)
    if (labels[at] === OPEN) decided.open++
    else if (isHuman[at]) decided.humans++
    else if (table.checks[table.outcomes.check[at]!]!.isAutomatic) decided.automatic++
    else decided.judges++
  return decided
}

export function questionValues(card: Scorecard, system: SystemRows, metric: Metric): Float64Array {
  const { table } = card.view
  const part = card.weightOf(system, metric) === null ? system.all : sampleOf(table, system.all)
  const values = new Float64Array(table.design.questions.size).fill(NaN)
  forEachQuestion(table, card.talliesOf(metric), part, (question, earned, possible) => {
    values[question] = ratio(earned, possible) ?? NaN
  })
  return values
}

export function contestOf(card: Scorecard): Contest {
  const { design, settings, rules, systems } = card.view.table
  const names = inputNames(card)
  const preferences = ratingsOf(card.view)
  const sheets = systems.map((system, at): Sheet => {
    const decided = decidedIn(card.view, system.all)
    const inputs = new Map(names.map((name) => [name, inputOf(card, system, name)]))
    const isMixed = !rules.mixedIntervals && decided.humans > 0 && decided.judges > 0
    for (const input of inputs.values())
      if (input instanceof Object) input.isMixed = isMixed && input.jackknife?.weight === undefined
    const ratings: Sheet['ratings'] = new Map()
    for (const one of preferences) {
      inputs.set(one.id, one.missing ? null : one.inputs[at]!)
      ratings.set(one.id, one.missing ? { rating: null, missing: one.missing } : { rating: one.ratings[at]! })
    }
    const valued = card.metrics.filter(({ id }) => inputs.get(id))
    return {
      system: system.id,
      inputs,
      byQuestion: new Map(valued.map((metric) => [metric.id, questionValues(card, system, metric)])),
      decided,
      ratings,
    }
  })
  const { composite, statistics } = settings
  const figures = unique<Figure>([
    settings.official.rank_by,
    'composite',
    ...[...card.metrics, ...preferences].map(({ id }) => id),
  ])
  const { clusters, panels, evenness } = design
  return { clusters, panels, evenness, composite, statistics, rules, figures, sheets }
}

export const statisticOf = ({ composite }: Contest, { inputs }: Sheet, figure: Figure): Statistic | null =>
  statisticFrom((name) => inputs.get(name) ?? null, figure, composite)
