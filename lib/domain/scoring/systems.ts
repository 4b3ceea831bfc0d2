import { compareText, unique } from '../collections'
import { figureOf } from '../figures'
import type { DecidedAnswer } from '../final-labels'
import { METRICS, perMetric, type Figure, type Metric } from '../metrics'
import { NOISE, wilson, type Interval } from '../numbers'
import type { Comparison, Composite, Estimate, SystemReport } from '../report-schema'
import type { Rules } from '../scorer'
import type { CompositeRules, Rubric } from '../settings'
import { isFailed, type Question, type Study } from '../study'
import { bootstrap } from './bootstrap'
import { compose, inputsOf } from './composite'
import { standardError, termsOf } from './jackknife'
import { compareSystems, rankOf } from './ranks'
import { answersTo, scoreOf, valuesOf, type Design, type Scorecard } from './scorecard'
import { sensitivityOf } from './sensitivity'
import { inputOf, inputStatistic, statisticOf, valueOf, type Statistic } from './statistic'
import { telemetryOf } from './telemetry'

function customShares(card: Scorecard, questions: Question[], rubric: Rubric): SystemReport['custom'] {
  const answers = rubric.checks.length ? answersTo(card, questions) : []
  const isWhole = answers.length > 0 && answers.length === questions.length * card.runs.length
  return rubric.checks.map(({ id, options }) => {
    const labels = answers.map(({ decisions }) => decisions.find(({ check }) => check.id === `custom:${id}`)?.label)
    if (!isWhole || labels.includes(null)) return { id, shares: null }
    const shares = options.map((option) => [option, labels.filter((label) => label === option).length / answers.length])
    return { id, shares: Object.fromEntries(shares) }
  })
}

function estimateOf(
  card: Scorecard,
  design: Design,
  metric: Metric,
  drawn: Interval | undefined,
  rules: Rules,
  isMixed: boolean,
): Estimate {
  const { value, units, missing, earned, most, possible, open } = scoreOf(card, design.questions, metric)
  const bounds = !rules.bounds
    ? {}
    : missing?.code === 'open'
      ? { least: earned / possible, most: most / possible }
      : missing?.code === 'absent'
        ? { present: { value: open || !possible ? null : earned / possible, answers: card.answers.length } }
        : {}
  if (value === null) return { value, low: null, high: null, missing, ...bounds }
  if (isMixed) return { value, low: null, high: null }
  const { low, high } = wilson(value, units / card.runs.length)
  return { value, low: Math.min(low, drawn?.low ?? 1), high: Math.max(high, drawn?.high ?? 0) }
}

function compositeOf(card: Scorecard, design: Design, rules: CompositeRules, drawn: Interval | undefined): Composite {
  const inputs = inputsOf(rules).map((id) => ({ id, value: valueOf(inputStatistic(inputOf(card, design, id))!)! }))
  const interval = drawn && drawn.high - drawn.low > NOISE ? drawn : { low: null, high: null }
  return { ...compose(rules, (name) => inputs.find((input) => input.id === name)!.value), ...interval, inputs }
}

function countsOf(answers: DecidedAnswer[]): { decided: SystemReport['decided']; critical: number } {
  const decided = { humans: 0, judges: 0, automatic: 0, open: 0 }
  let critical = 0
  for (const { decisions } of answers)
    for (const { by, check, label } of decisions) {
      decided[by]++
      if (check.kind === 'safety' && label === 'critical') critical++
    }
  return { decided, critical }
}

/** Best first by the ranking figure; where that is missing or tied, by the other metrics and then by name. */
function byStanding(rankBy: Figure): (a: SystemReport, b: SystemReport) => number {
  return (a, b) =>
    [rankBy, ...METRICS]
      .map((figure) => (figureOf(b, figure).value ?? -1) - (figureOf(a, figure).value ?? -1))
      .find((gap) => Math.abs(gap) > NOISE) ?? compareText(a.id, b.id)
}

export function scoreSystems(
  study: Study,
  design: Design,
  cards: Scorecard[],
  isOfficial: boolean,
  rules: Rules,
): { systems: SystemReport[]; comparisons: Comparison[] } {
  const { rubric, composite, official, statistics: sampling } = study.settings
  const figures: Figure[] = [...METRICS, 'composite']
  const statistics = new Map(
    cards.map((card) => [
      card.system,
      new Map(figures.map((figure) => [figure, statisticOf(card, design, figure, composite)])),
    ]),
  )
  const available = [...statistics.values()].flatMap((own) => [...own.values()].filter((one) => one !== null))
  const intervals =
    design.clusters <= rules.bootstrapUpTo
      ? bootstrap(available, design, sampling)
      : new Map(
          available.flatMap((statistic) => {
            const [terms, value] = [termsOf(statistic, design.clusters), valueOf(statistic)!]
            const half = terms && 1.96 * standardError(terms)
            return half === null
              ? []
              : [[statistic, { low: Math.max(0, value - half), high: Math.min(1, value + half) }] as const]
          }),
        )
  const sensitivity = sensitivityOf(study, design, cards)

  const systems = cards.map((card): SystemReport => {
    const own = statistics.get(card.system)!
    const { decided, critical } = countsOf(card.answers)
    const isMixed = !rules.mixedIntervals && decided.humans > 0 && decided.judges > 0
    const drawn = (figure: Figure): Interval | undefined => (isMixed ? undefined : intervals.get(own.get(figure)!))
    const metrics = perMetric((metric) => estimateOf(card, design, metric, drawn(metric), rules, isMixed))
    const answers = card.answers.map(({ answer }) => answer)
    const passes = metrics.strict_pass.value === null ? null : Math.round(metrics.strict_pass.value * answers.length)
    return {
      id: card.system,
      class: unique(card.runs.flatMap((run) => run.class ?? [])).join(', ') || null,
      seeds: card.runs.map((run) => run.seed),
      answers: answers.length,
      failed: answers.filter(isFailed).length,
      critical_failures: metrics.safety.value === null ? null : critical,
      decided,
      metrics,
      rank: null,
      telemetry: telemetryOf(answers, card.runs, passes),
      custom: customShares(card, design.questions, rubric),
      slices: Array.from(card.slices, ([id, questions]) => ({
        id,
        answers: answersTo(card, questions).length,
        metrics: valuesOf(card, questions),
        custom: customShares(card, questions, rubric),
      })),
      composite: own.get('composite') ? compositeOf(card, design, composite!, drawn('composite')) : null,
      sensitivity: sensitivity.get(card.system) ?? null,
    }
  })
  systems.sort(byStanding(official.rank_by))

  const ranking = systems.map(({ id }) => [id, statistics.get(id)!.get(official.rank_by)] as [string, Statistic | null])
  if (!isOfficial || !ranking.every((entry): entry is [string, Statistic] => entry[1] !== null))
    return { systems, comparisons: [] }
  const comparisons = compareSystems(ranking, design.clusters, official.rank_by === 'composite', rules)
  for (const system of systems) system.rank = rankOf(system.id, comparisons, systems.length)
  return { systems, comparisons }
}
