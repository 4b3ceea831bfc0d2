import { compareText, indexBy, unique } from '../collections'
import { figureOf } from '../figures'
import type { Figure } from '../metrics'
import { clamp, NOISE, wilson, type Interval } from '../numbers'
import type { SystemRows } from '../outcomes/table'
import type { Comparison, Composite, Estimate, SystemReport } from '../report-schema'
import { inputsOf } from '../settings'
import { compose } from './composite'
import { statisticOf, type Contest, type Sheet } from './contest'
import { intervalOf, type Resampled } from './intervals'
import type { Metric } from './metrics'
import { compareSystems, rankOf } from './ranks'
import { byMetric, scoreOf, valuesOf, type Scorecard } from './scorecard'
import { sensitivityOf } from './sensitivity'
import { criticalFailures, customShares } from './shares'
import { inputStatistic, rescaled, type Measured, type Statistic } from './statistic'
import { costPerPass } from './telemetry'

const NO_INTERVAL = { low: null, high: null }

function estimateOf(card: Scorecard, system: SystemRows, sheet: Sheet, metric: Metric, drawn?: Interval): Estimate {
  const { value, units, ...rest } = scoreOf(card, system, system.all, metric)
  const input = sheet.inputs.get(metric.id) as Measured | null
  if (value === null || input!.isMixed || input!.jackknife) return { value, ...(drawn ?? NO_INTERVAL), ...rest }
  const { low, high } = wilson(value, units / system.runs.length)
  return { value, low: clamp(drawn?.low ?? 1, 0, low), high: clamp(drawn?.high ?? 0, high, 1), ...rest }
}

function compositeOf(contest: Contest, sheet: Sheet, drawn?: Interval): Composite | null {
  const rules = contest.composite
  if (!rules || !statisticOf(contest, sheet, 'composite')) return null
  const inputs = inputsOf(rules).map((id) => {
    const input = inputStatistic(sheet.inputs.get(id)!)!
    return { id, value: rescaled(input, input.value) }
  })
  const interval =
    drawn && drawn.high - drawn.low > NOISE
      ? { low: clamp(drawn.low, 0, 1), high: clamp(drawn.high, 0, 1) }
      : NO_INTERVAL
  return { ...compose(rules, (name) => inputs.find((input) => input.id === name)!.value), ...interval, inputs }
}

/** Best first by the first figure; where that is missing or tied, by the others and then by name. */
function byStanding(figures: Figure[]): (a: SystemReport, b: SystemReport) => number {
  const standing = (system: SystemReport, figure: Figure): number => figureOf(system, figure).value ?? -Infinity
  return (a, b) =>
    figures.map((figure) => standing(b, figure) - standing(a, figure)).find((gap) => Math.abs(gap) > NOISE) ??
    compareText(a.id, b.id)
}

export function scoreSystems(
  card: Scorecard,
  contest: Contest,
  resampled: Resampled,
  isOfficial: boolean,
): { systems: SystemReport[]; comparisons: Comparison[] } {
  const { view } = card
  const { table } = view
  const { rank_by } = table.settings.official
  const sensitivity = sensitivityOf(card)

  const systems = table.systems.map((system, at): SystemReport => {
    const { id, all, runs, telemetry } = system
    const sheet = contest.sheets[at]!
    const drawn = (figure: Figure): Interval | undefined => intervalOf(contest, resampled, sheet, figure)
    const metrics = byMetric(card, (metric) => estimateOf(card, system, sheet, metric, drawn(metric.id)))
    for (const [figure, rating] of sheet.ratings)
      metrics[figure] = {
        value: statisticOf(contest, sheet, figure)?.value ?? null,
        ...(drawn(figure) ?? NO_INTERVAL),
        ...rating,
      }

    return {
      id,
      class: unique(runs.flatMap(({ run }) => run.class ?? [])).join(', ') || null,
      seeds: runs.map(({ run }) => run.seed),
      answers: all.rows.length,
      failed: all.rows.filter((row) => table.answers.isFailed[row]).length,
      critical_failures: metrics.safety.value === null ? null : criticalFailures(view, all),
      decided: sheet.decided,
      metrics,
      rank: null,
      telemetry: {
        ...telemetry,
        cost_per_pass_usd: costPerPass(system, metrics.strict_pass.value),
      },
      custom: customShares(view, all),
      slices: Array.from(system.slices, ([slice, part]) => ({
        id: slice,
        answers: part.rows.length,
        metrics: valuesOf(card, system, part),
        custom: customShares(view, part),
      })),
      composite: compositeOf(contest, sheet, drawn('composite')),
      sensitivity: sensitivity[at] ?? null,
    }
  })
  systems.sort(byStanding([rank_by, ...contest.figures.filter((figure) => figure !== 'composite')]))

  const sheets = indexBy(contest.sheets, ({ system }) => system)
  const ranking = systems.map(({ id }): [string, Statistic | null] => [
    id,
    statisticOf(contest, sheets.get(id)!, rank_by),
  ])
  if (!isOfficial || !ranking.every((entry): entry is [string, Statistic] => entry[1] !== null))
    return { systems, comparisons: [] }
  const comparisons = compareSystems(ranking, contest, table.settings)
  for (const system of systems) system.rank = rankOf(system.id, comparisons, systems.length)
  return { systems, comparisons }
}
