import { unique } from '../../domain/collections'
import { isAudited, judgedIn, metricsIn } from '../../domain/figures'
import type { MetricId } from '../../domain/metrics'
import { notationOf } from '../../domain/notation'
import { count, decimal, measurement, optionName, percent } from '../../domain/number-text'
import { NOISE, sum } from '../../domain/numbers'
import type { Composite, Judge, JudgeGroup, Report, Results } from '../../domain/report-schema'
import type { CompositeRules } from '../../domain/settings'
import { groupName, hasDash, list, n, nameOf, valueOf, type Words } from './parts'
import { figuresIn, recordedIn } from './results'

const tableOf = <Row extends { cells: string[] }>(rows: Row[], more: object = {}): object | null =>
  rows.length ? { rows, dash: hasDash(rows), ...more } : null
const fine = (value: number | null): string => decimal(value, 3)

function slices(report: Results, metric: MetricId, words: Words): object | null {
  const { systems } = report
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
      ...parts.map((part) => valueOf(report, metric, part?.metrics[metric])),
    ],
  })
  return tableOf(
    ids.map((id) =>
      row(
        id,
        own.map((slices) => slices.get(id)),
      ),
    ),
    { figure: nameOf(words, metric), systems: systems.map(({ id }) => id), all: row('', systems).cells },
  )
}

const exposures = (report: Results, metrics: MetricId[]): unknown[] =>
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
        cells: metrics.map((metric) => valueOf(report, metric, row.metrics[metric])),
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
function costs(report: Results, words: Words): object | null {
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

function audit(judge: Judge, report: Report, metrics: MetricId[], words: Words): object {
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
  const judged = judgedIn(judge, metrics)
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
    scales: tableOf(
      (judge.scales ?? []).map(({ id, units, bias, mae }) => ({
        name: groupName(id),
        cells: [count(units), notationOf(report, id as MetricId).difference(bias), decimal(mae)],
      })),
    ),
    results: tableOf(
      report.systems.flatMap(({ id, metrics: final }) => {
        const own = judged.systems.find((system) => system.id === id)?.metrics
        const cell = (metric: MetricId): string =>
          `${valueOf(report, metric, own![metric])} (${valueOf(report, metric, final[metric])})`
        return own ? { id, cells: judged.metrics.map(cell) } : []
      }),
      { metrics: judged.metrics.map((metric) => nameOf(words, metric)) },
    ),
    calibration: byGroup(({ brier, nll, kl, ece, aurc, coverage_at_5 }) =>
      brier === null ? null : [...[brier, nll, kl, ece, aurc].map(fine), percent(coverage_at_5)],
    ),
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

/** The ranking one first. */
const slicedIn = (report: Results, words: Words): MetricId[] =>
  figuresIn(report, words).filter(
    (figure): figure is MetricId => figure !== 'composite' && !figure.startsWith('preference:'),
  )

const columnsIn = (report: Results, words: Words): MetricId[] =>
  metricsIn(report).filter((metric) => slicedIn(report, words).includes(metric))

/** All that needs only the results, with the slices of the first `sliced` metrics. */
export function tablesView(report: Results, rules: CompositeRules | null, words: Words, sliced: number): object {
  const metrics = columnsIn(report, words)
  return {
    metrics: metrics.map((metric) => nameOf(words, metric)),
    slices: slicedIn(report, words)
      .slice(0, sliced)
      .flatMap((metric) => slices(report, metric, words) ?? []),
    exposures: exposures(report, metrics),
    composites: report.systems.flatMap(({ id, composite: score }) =>
      rules && score ? { id, ...composite(rules, score, words) } : [],
    ),
    costs: costs(report, words),
  }
}

export const breakdownsView = (report: Report, rules: CompositeRules | null, words: Words): object => ({
  ...tablesView(report, rules, words, 1),
  audits: report.judges.filter(isAudited).map((judge) => audit(judge, report, columnsIn(report, words), words)),
})
