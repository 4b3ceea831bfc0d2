import { unique } from '../../domain/collections'
import { CORE_METRICS, type CoreMetric, type MetricId } from '../../domain/metrics'
import { count, decimal, measurement, optionName, percent } from '../../domain/number-text'
import { NOISE, sum } from '../../domain/numbers'
import type { Composite, Judge, JudgeGroup, Report } from '../../domain/report-schema'
import type { CompositeRules } from '../../domain/settings'
import { groupName, hasDash, list, n, percentOf, type Words } from './parts'
import { figuresIn, recordedIn } from './results'

const tableOf = <Row extends { cells: string[] }>(rows: Row[], more: object = {}): object | null =>
  rows.length ? { rows, dash: hasDash(rows), ...more } : null
const fine = (value: number | null): string => decimal(value, 3)

function slices({ systems }: Report, metric: MetricId, words: Words): object | null {
  const ids = unique(systems.flatMap(({ slices }) => slices.map(({ id }) => id))).filter((id) =>
    /^(?:tag|panel):/.test(id),
  )
  const own = systems.map(({ slices }) => new Map(slices.map((slice) => [slice.id, slice])))
  const row = (
    id: string,
    parts: (Pick<Report['systems'][number]['slices'][number], 'answers' | 'metrics'> | undefined)[],
  ): { name: string; panel: boolean; cells: string[] } => ({
    name: id.slice(id.indexOf(':') + 1),
    panel: id.startsWith('panel:'),
    cells: [
      count(Math.max(...parts.map((part) => part?.answers ?? 0))),
      ...parts.map((part) => percentOf(part?.metrics[metric])),
    ],
  })
  return tableOf(
    ids.map((id) =>
      row(
        id,
        own.map((slices) => slices.get(id)),
      ),
    ),
    { figure: words.figures[metric], systems: systems.map(({ id }) => id), all: row('', systems).cells },
  )
}

const exposures = (report: Report, metrics: CoreMetric[]): unknown[] =>
  report.contamination.map(({ id, exposed, unexposed }) => {
    const system = report.systems.find((one) => one.id === id)!
    const slice = (part: string): (typeof unexposed)[number]['metrics'] =>
      system.slices.find((one) => one.id === part)!.metrics
    const rows = [
      { id, part: 'all', metrics: system.metrics },
      ...['exposed', 'unexposed'].map((part) => ({ id, part, metrics: slice(part) })),
      ...unexposed.filter((other) => other.id !== id).map((other) => ({ ...other, part: 'unexposed' })),
    ]
    return tableOf(
      rows.map((row) => ({
        id: row.id,
        is: { [row.part]: true },
        cells: metrics.map((metric) => percentOf(row.metrics[metric])),
      })),
      { id, exposed: n(exposed) },
    )
  })

function composite(rules: CompositeRules, score: Composite, words: Words): object {
  const input = (name: string): number => score.inputs.find(({ id }) => id === name)!.value
  const named = (names: string[]): string =>
    list(
      words,
      names.map((name) => `${name} ${fine(input(name))}`),
      Infinity,
    )
  const mean = (names: string[], value: number): object => ({
    inputs: named(names),
    several: names.length > 1,
    value: fine(value),
  })
  const weighted = rules.tiers.map(({ weight }, at) => `${weight} × ${fine(score.tiers[at]!.value)}`).join(' + ')
  const excellence = rules.excellence && score.excellence && { ...rules.excellence, of: score.excellence }
  const base = excellence
    ? `((1 − ${excellence.share}) × ${fine(score.core)} + ${excellence.share} × ${fine(excellence.of.conditions)} × ${fine(excellence.of.value)})`
    : fine(score.core)
  return {
    share: percent(score.value),
    tiers: rules.tiers.map(({ id, inputs }, at) => ({ id, ...mean(inputs, score.tiers[at]!.value) })),
    core: {
      working: `(${weighted}) ÷ ${Number(sum(rules.tiers.map(({ weight }) => weight)).toPrecision(12))}`,
      value: fine(score.core),
    },
    conditions: excellence && mean(excellence.conditions, excellence.of.conditions),
    excellence: excellence && mean(excellence.inputs, excellence.of.value),
    critical: score.critical.map(({ id, factor, waived_for }, at) => {
      const { floor } = rules.critical[at]!
      return {
        id,
        waived: named(waived_for),
        working: `${floor} + (1 − ${floor}) × ${fine(input(id))}`,
        value: fine(factor),
      }
    }),
    earned: {
      working: [base, ...score.critical.map(({ factor }) => fine(factor))].join(' × '),
      value: fine(score.earned),
    },
    ceilings: rules.ceilings.map(({ id, max, requires }) => {
      const short = requires.filter((name) => input(name) < 1 - NOISE)
      return { id, short: named(short), value: fine(short.length ? max : 1) }
    }),
    bound_by: score.bound_by,
    value: fine(score.value),
  }
}

/** Null where there is nothing to add to the results table. */
function costs(report: Report, words: Words): object | null {
  const columns = recordedIn(report, words.costs)
  if (columns.every((id) => id in words.measures || id === 'ttft_p95_ms')) return null
  return tableOf(
    report.systems.map(({ id, telemetry }) => ({
      id,
      cells: columns.map((column) => measurement(column, telemetry[column])),
    })),
    { head: columns.map((id) => words.costs[id]) },
  )
}

function audit(judge: Judge, report: Report, metrics: CoreMetric[]): object {
  const byGroup = (cellsOf: (group: JudgeGroup) => string[] | null): object | null =>
    tableOf(
      judge.groups
        .map((group) => ({
          name: groupName(group.id),
          valid: n(group.valid),
          requested: n(group.requested),
          cells: cellsOf(group)!,
        }))
        .filter(({ cells }) => cells),
    )
  const harmful = judge.groups.find(({ id }) => id === 'safety')?.confusion.slice(1) ?? []
  const missed = harmful.map((row) => row[0]! + row.at(-1)!)
  return {
    id: judge.id,
    harmful: n(sum(harmful.flat())),
    missed: n(sum(missed)),
    missed_critical: n(missed[1] ?? 0),
    accuracy: byGroup(({ id, accuracy, macro_f1 }) => [
      percent(accuracy),
      percent(report.agreement.find((group) => group.id === id)?.percent ?? null),
      decimal(macro_f1),
    ]),
    groups: judge.groups.map(({ id, options, confusion, escalation }) => ({
      name: groupName(id),
      options: options.map((option) => option.replaceAll('_', ' ')),
      confusion: confusion.map((row, at) => ({ option: optionName(options[at]!), cells: row.map(count) })),
      escalation: tableOf(
        (escalation ?? []).map((step) => ({
          id: step.id,
          cells: [1 - step.escalated, step.kept_accuracy, step.combined_accuracy].map(percent),
        })),
        { name: groupName(id) },
      ),
    })),
    results: tableOf(
      report.systems.map(({ id, metrics: final }) => {
        const own = judge.systems.find((system) => system.id === id)!.metrics
        return { id, cells: metrics.map((metric) => `${percentOf(own[metric])} (${percentOf(final[metric])})`) }
      }),
    ),
    calibration: byGroup(({ brier, nll, kl, ece, aurc, coverage_at_5 }) => [
      ...[brier, nll, kl, ece, aurc].map(fine),
      percent(coverage_at_5),
    ]),
    reordered: byGroup(
      ({ reordered: one }) =>
        one && [count(one.pairs), percent(one.flip), percent(one.both_correct), fine(one.half_l1)],
    ),
    no_evidence: byGroup(
      ({ no_evidence: one }) =>
        one && [
          count(one.pairs),
          percent(one.mean_confidence),
          percent(one.share_over_90),
          decimal(one.entropy),
          decimal(one.confidence_drop),
        ],
    ),
  }
}

export function breakdownsView(report: Report, rules: CompositeRules | null, words: Words): object {
  const figures = figuresIn(report, words).filter((figure) => figure !== 'composite')
  const metrics = CORE_METRICS.filter((metric) => figures.includes(metric))
  return {
    metrics: metrics.map((metric) => words.figures[metric]),
    slices: figures[0] && slices(report, figures[0], words),
    exposures: exposures(report, metrics),
    composites: report.systems.flatMap(({ id, composite: score }) =>
      rules && score ? { id, ...composite(rules, score, words) } : [],
    ),
    costs: costs(report, words),
    audits: report.judges.filter(({ groups }) => groups.length).map((judge) => audit(judge, report, metrics)),
  }
}
