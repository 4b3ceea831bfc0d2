import { unique } from '../../domain/collections'
import { figureOf, figuresOf } from '../../domain/figures'
import type { Figure } from '../../domain/metrics'
import {
  count,
  measurement,
  MISSING,
  optionName,
  percent,
  pValue,
  rankText,
  signedPoints,
} from '../../domain/number-text'
import { sum } from '../../domain/numbers'
import type { Estimate, Results, SystemReport, Telemetry } from '../../domain/report-schema'
import { groupName, is, list, n, percentOf, series, span, type Words } from './parts'

const MOST_PAIRS = 15
const MOST_CLAIMS = 6

export const figuresIn = (report: Results, words: Words): Figure[] =>
  figuresOf(report).filter((figure) => figure in words.figures)

export const recordedIn = ({ systems }: Results, names: Record<string, string>): (keyof Telemetry)[] =>
  (Object.keys(names) as (keyof Telemetry)[]).filter((id) => systems.some(({ telemetry }) => telemetry[id] !== null))

const along = (share: number): string => `${(share * 100).toFixed(2)}%`
const ids = (systems: { id: string }[]): string[] => systems.map(({ id }) => id)

const estimateView = (
  estimate: Estimate,
): { value: string; interval: string; bounds: string; present: object | null } => ({
  value: percentOf(estimate),
  interval: span(estimate.low, estimate.high),
  bounds: span(estimate.least, estimate.most),
  present:
    typeof estimate.present?.value === 'number'
      ? { value: percentOf(estimate.present), answers: n(estimate.present.answers) }
      : null,
})

function table(report: Results, words: Words): object {
  const [figures, measures] = [figuresIn(report, words), recordedIn(report, words.measures)]
  const estimates = report.systems.flatMap((system) => figures.map((figure) => estimateView(figureOf(system, figure))))
  return {
    figures: figures.map((figure) => ({ name: words.figures[figure], is: is(figure) })),
    measures: measures.map((id) => words.measures[id]),
    has_measures: measures.length > 0,
    has_bounds: estimates.some(({ bounds }) => bounds),
    has_present: estimates.some(({ present }) => present),
    rows: report.systems.map((system) => ({
      id: system.id,
      rank: rankText(system.rank),
      figures: figures.map((figure) => ({
        ...estimateView(figureOf(system, figure)),
        is: is(figure),
        critical: system.critical_failures === null ? MISSING : count(system.critical_failures),
      })),
      failed: n(system.failed),
      answers: n(system.answers),
      measures: measures.map((id) => measurement(id, system.telemetry[id])),
    })),
  }
}

function spread(report: Results, scored: SystemReport[], words: Words): object | null {
  const valueOf = (system: SystemReport): string => percentOf(figureOf(system, report.rank_by))
  const end = (system: SystemReport): object => ({
    ...estimateView(figureOf(system, report.rank_by)),
    systems: list(words, ids(scored.filter((other) => valueOf(other) === valueOf(system)))),
  })
  const [first, last] = [scored[0], scored.at(-1)]
  return first && last
    ? { top: end(first), bottom: end(last), level: valueOf(first) === valueOf(last), alone: first === last }
    : null
}

function ranking({ systems, comparisons }: Results, words: Words): object {
  const leaders = systems.filter(({ rank }) => rank?.best === 1)
  const claims = systems.flatMap(({ id }) => {
    const beaten = comparisons.filter(({ ahead, beats }) => beats && ahead === id).map(({ behind }) => behind)
    return beaten.length ? [{ id, beaten: list(words, beaten) }] : []
  })
  return {
    wins: n(comparisons.filter(({ beats }) => beats).length),
    pairs: n(comparisons.length),
    leaders: list(words, ids(leaders)),
    unbeaten: n(leaders.length),
    outright: leaders[0]?.rank?.worst === 1,
    claims: claims.slice(0, MOST_CLAIMS).map((claim, at) => ({ ...claim, first: at === 0 })),
    more_claims: claims.length > MOST_CLAIMS,
    too_many_pairs: comparisons.length > MOST_PAIRS,
    comparisons: comparisons.map(({ ahead, behind, difference, p, beats }) => ({
      ahead,
      behind,
      difference: signedPoints(difference),
      p: pValue(p),
      beats,
    })),
  }
}

function notices({ systems, questions }: Results, words: Words): object {
  const total = (by: 'humans' | 'judges' | 'open'): object => n(sum(systems.map(({ decided }) => decided[by] ?? 0)))
  const classes = unique(systems.flatMap((system) => system.class ?? [])).sort()
  const tilted = systems.filter(({ sensitivity }) => sensitivity)
  const moving = tilted.filter(({ sensitivity }) => sensitivity!.places.best !== sensitivity!.places.worst)
  return {
    humans: total('humans'),
    judges: total('judges'),
    open: total('open'),
    mixed: list(words, ids(systems.filter(({ decided }) => decided.humans && decided.judges))),
    incomplete: list(words, ids(systems.filter(({ answers, seeds }) => answers < questions * seeds.length))),
    classes: classes.length > 1 && list(words, classes),
    sensitivity: tilted.length > 1 && { moving: list(words, ids(moving)) },
  }
}

const customTables = ({ systems }: Results): object[] =>
  (systems[0]?.custom ?? []).map(({ id }, at) => {
    const options = unique(systems.flatMap(({ custom }) => Object.keys(custom[at]!.shares ?? {})))
    return {
      name: groupName(id),
      options: options.map(optionName),
      rows: systems.map(({ id, custom }) => ({
        id,
        cells: options.map((option) => percent(custom[at]!.shares?.[option] ?? null)),
      })),
    }
  })

/** All that needs only the report. */
export function resultsView(report: Results, words: Words): object {
  const { systems, rank_by } = report
  const scored = systems.filter((system) => figureOf(system, rank_by).value !== null)
  const seeds = unique(systems.flatMap((system) => system.seeds)).sort((a, b) => a - b)
  const name = words.figures[rank_by] ?? rank_by
  const harmful = systems.filter((system) => system.critical_failures)
  return {
    status: report.status,
    official: report.status === 'official',
    ranked: systems.some(({ rank }) => rank),
    rank_by: { name, lower: name.toLowerCase() },
    systems: n(systems.length),
    questions: n(report.questions),
    seeds: seeds.some(Boolean) && { all: list(words, seeds), count: n(seeds.length) },
    spread: spread(report, scored, words),
    harms: series(
      words,
      harmful.map(({ id, critical_failures }) => ({ id, answers: n(critical_failures!) })),
    ),
    has_harms: harmful.length > 0,
    bars: scored.map((system) => {
      const estimate = figureOf(system, rank_by)
      const at = [estimate.low, estimate.value, estimate.high].map((share) => along(share ?? estimate.value!))
      return { ...estimateView(estimate), id: system.id, at }
    }),
    table: table(report, words),
    ranking: ranking(report, words),
    notices: notices(report, words),
    custom: customTables(report),
  }
}
