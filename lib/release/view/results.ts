import { unique } from '../../domain/collections'
import { distributionOf, figureOf, figuresOf, isPreference, kindsOfFigure, scaleOf } from '../../domain/figures'
import type { Figure } from '../../domain/metrics'
import { notationOf } from '../../domain/notation'
import { count, measurement, MISSING, optionName, percent, pValue, rankText } from '../../domain/number-text'
import { sum } from '../../domain/numbers'
import type { Results, SystemReport, Telemetry } from '../../domain/report-schema'
import { groupName, is, list, n, nameOf, series, span, type Words } from './parts'
import { preferencesView } from './preferences'

const MOST_PAIRS = 15
const MOST_CLAIMS = 6

export const figuresIn = (report: Results, words: Words): Figure[] =>
  figuresOf(report).filter((figure) => figure in words.figures || scaleOf(report, figure) || isPreference(figure))

export const recordedIn = ({ systems }: Results, names: Record<string, string>): (keyof Telemetry)[] =>
  (Object.keys(names) as (keyof Telemetry)[]).filter((id) => systems.some(({ telemetry }) => telemetry[id] !== null))

export const along = (share: number): string => `${(share * 100).toFixed(2)}%`
const ids = (systems: { id: string }[]): string[] => systems.map(({ id }) => id)

function estimateView(
  report: Results,
  system: SystemReport,
  figure: Figure,
): { value: string; interval: string; bounds: string; present: object | null; rated: object | false } {
  const { value, low, high, least, most, present, answers = system.answers } = figureOf(system, figure)
  const notation = notationOf(report, figure)
  return {
    value: notation.value(value),
    interval: span(low, high, notation),
    bounds: span(least, most, notation),
    present:
      typeof present?.value === 'number' ? { value: notation.value(present.value), answers: n(present.answers) } : null,
    rated: answers < system.answers && n(answers),
  }
}

function figureView(report: Results, figure: Figure, words: Words): object {
  const [name, scale] = [nameOf(words, figure), scaleOf(report, figure)]
  return {
    name,
    lower: name.toLowerCase(),
    is: is(figure),
    preference: isPreference(figure),
    scale: scale ? { min: scale.min, max: scale.max } : null,
  }
}

function table(report: Results, words: Words): object {
  const [figures, measures] = [figuresIn(report, words), recordedIn(report, words.measures)]
  const isJackknifed = (figure: Figure): boolean => !!scaleOf(report, figure) || isPreference(figure)
  const estimates = report.systems.flatMap((system) => figures.map((figure) => estimateView(report, system, figure)))
  return {
    figures: figures.map((figure) => figureView(report, figure, words)),
    has_scales: figures.some((figure) => scaleOf(report, figure)),
    has_jackknife: figures.some(isJackknifed),
    only_jackknife: figures.length > 0 && figures.every(isJackknifed),
    has_rated: estimates.some(({ rated }) => rated),
    measures: measures.map((id) => words.measures[id]),
    has_measures: measures.length > 0,
    has_bounds: estimates.some(({ bounds }) => bounds),
    has_present: estimates.some(({ present }) => present),
    rows: report.systems.map((system) => ({
      id: system.id,
      rank: rankText(system.rank),
      figures: figures.map((figure) => ({
        ...estimateView(report, system, figure),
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
  const valueOf = (system: SystemReport): string => estimateView(report, system, report.rank_by).value
  const end = (system: SystemReport): object => ({
    ...estimateView(report, system, report.rank_by),
    systems: list(words, ids(scored.filter((other) => valueOf(other) === valueOf(system)))),
  })
  const [first, last] = [scored[0], scored.at(-1)]
  return first && last
    ? { top: end(first), bottom: end(last), level: valueOf(first) === valueOf(last), alone: first === last }
    : null
}

function ranking(report: Results, words: Words): object {
  const { systems, comparisons } = report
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
      difference: notationOf(report, report.rank_by).difference(difference),
      p: pValue(p),
      beats,
    })),
  }
}

function notices(report: Results, words: Words): object {
  const { systems, questions } = report
  const total = (by: 'humans' | 'judges' | 'open'): object => n(sum(systems.map(({ decided }) => decided[by] ?? 0)))
  const { isPlain, isHeldBack } = kindsOfFigure(systems)
  const classes = unique(systems.flatMap((system) => system.class ?? [])).sort()
  const tilted = systems.filter(({ sensitivity }) => sensitivity)
  const moving = tilted.filter(({ sensitivity }) => sensitivity!.places.best !== sensitivity!.places.worst)
  return {
    humans: total('humans'),
    judges: isPlain ? total('judges') : n(0),
    open: isHeldBack ? total('open') : n(0),
    mixed: list(
      words,
      ids(systems.filter((one) => one.decided.humans && one.decided.judges && kindsOfFigure([one]).isPlain)),
    ),
    incomplete:
      !figuresOf(report).every(isPreference) &&
      list(words, ids(systems.filter(({ answers, seeds }) => answers < questions * seeds.length))),
    classes: classes.length > 1 && list(words, classes),
    sensitivity: tilted.length > 1 && { moving: list(words, ids(moving)) },
  }
}

const customTables = (report: Results): object[] =>
  (report.systems[0]?.custom ?? []).map(({ id }, at) => {
    const { options, hasFailed, rows } = distributionOf(report, at)
    const blank = Array<null>(options.length + Number(hasFailed)).fill(null)
    return {
      name: groupName(id),
      options: options.map(optionName),
      has_failed: hasFailed,
      rows: report.systems.map((system, row) => ({ id: system.id, cells: (rows[row] ?? blank).map(percent) })),
    }
  })

/** All that needs only the report. */
export function resultsView(report: Results, words: Words): object {
  const { systems, rank_by } = report
  const scored = systems.filter((system) => figureOf(system, rank_by).value !== null)
  const seeds = unique(systems.flatMap((system) => system.seeds)).sort((a, b) => a - b)
  const { min, max } = notationOf(report, rank_by)
  const { isEstimated, isPlain, isHeldBack } = kindsOfFigure(systems)
  const harmful = systems.filter((system) => system.critical_failures)
  return {
    status: report.status,
    official: report.status === 'official',
    blind: !!report.blind,
    ranked: systems.some(({ rank }) => rank),
    rank_by: figureView(report, rank_by, words),
    systems: n(systems.length),
    questions: n(report.questions),
    seeds: seeds.some(Boolean) && { all: list(words, seeds), count: n(seeds.length) },
    estimated: isEstimated && { questions: n(report.sampled_questions!), is_partly: isPlain || isHeldBack },
    has_plain_intervals: isPlain && figuresIn(report, words).length > 0,

    spread: spread(report, scored, words),
    harms: series(
      words,
      harmful.map(({ id, critical_failures }) => ({ id, answers: n(critical_failures!) })),
    ),
    has_harms: harmful.length > 0,
    bars: scored.map((system) => {
      const estimate = figureOf(system, rank_by)
      const at = [estimate.low, estimate.value, estimate.high].map((end) =>
        along(((end ?? estimate.value!) - min) / (max - min)),
      )
      return { ...estimateView(report, system, rank_by), id: system.id, at }
    }),
    table: table(report, words),
    ranking: ranking(report, words),
    notices: notices(report, words),
    preferences: preferencesView(report),
    custom: customTables(report),
  }
}
