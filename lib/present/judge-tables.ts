import { REFUSED } from '../domain/behind/opening'
import { judgedIn } from '../domain/figures'
import type { Assessment } from '../domain/judges/verdict'
import type { MetricId } from '../domain/metrics'
import { sum } from '../domain/numbers'
import type { Agreement, Judge, JudgeGroup, Results } from '../domain/report-schema'
import { metricColumns, valueText, withDash, type Breakdown } from './breakdowns'
import { figureName, notationOf } from './metrics'
import { groupName } from './results-table'
import { count, decimal, MISSING, optionName, percent, plural } from './wording'

type Column<T> = [head: string, measure: string, text: (part: T) => string]

/** A row for each group that has the part, and no column of dashes. Each figure opens the checks that it is the mean of. */
function byGroup<T>(
  judge: Judge,
  partOf: (group: JudgeGroup) => T | null,
  all: Column<T>[],
): Pick<Breakdown, 'head' | 'rows' | 'opens'> {
  const groups = judge.groups.filter((group) => partOf(group) !== null)
  const columns = all.filter(([, , text]) => groups.some((group) => text(partOf(group)!) !== MISSING))
  return {
    head: ['Checks', ...columns.map(([head]) => head)],
    rows: groups.map((group) => [groupName(group.id), ...columns.map(([, , text]) => text(partOf(group)!))]),
    opens: (row, column) =>
      columns[column - 1] && { judge: judge.id, group: groups[row]!.id, measure: columns[column - 1]![1] },
  }
}

export function accuracyTable(judge: Judge, agreement: Agreement[]): Breakdown {
  const between = (id: string): number | null => agreement.find((group) => group.id === id)?.percent ?? null
  const isCompared = judge.groups.some(({ id }) => between(id) !== null)
  const rows = judge.groups.map(({ id, accuracy, macro_f1, valid, requested }) => [
    groupName(id),
    percent(accuracy),
    ...(isCompared ? [percent(between(id))] : []),
    decimal(macro_f1),
    `${count(valid)} of ${count(requested)}`,
  ])
  return {
    title: 'Accuracy',
    note: withDash(
      'Accuracy is the share of checks on which the judge gave the label that people decided; one that it left out is wrong. Macro F1 gives a rare label as much weight as a common one: 1 is perfect.',
      rows,
      'no such check has two human reviews',
    ),
    head: ['Checks', 'Judge’s accuracy', ...(isCompared ? ['Reviewers’ agreement'] : []), 'Macro F1', 'Labelled'],
    rows,
    opens(row, column) {
      const group = judge.groups[row]!.id
      if (column === 0) return undefined
      return isCompared && column === 2 ? { group, measure: 'percent' } : { judge: judge.id, group }
    },
  }
}

export const ratingsTable = ({ id: judge, scales = [] }: Judge, report: Results): Breakdown => ({
  title: 'Ratings',
  note: 'In the scale’s own units. Bias is the mean of the judge’s rating less people’s, so above 0 it is more generous. The error is how far apart they are on average.',
  head: ['Scale', 'Compared', 'Bias', 'Mean error'],
  rows: scales.map(({ id, units, bias, mae }) => [
    groupName(id),
    count(units),
    notationOf(report, id as MetricId).difference(bias),
    decimal(mae),
  ]),
  opens: (row, column) =>
    column > 0 ? { judge, group: scales[row]!.id, measure: column === 2 ? 'bias' : 'mae' } : undefined,
})

export const seenTable = (judge: string, seen: Assessment['seen']): Breakdown => ({
  title: 'Which answers it saw',
  note: 'The audit covers the last column alone. A failed answer has no text to judge.',
  head: ['System', 'Answers', 'Given to the judge', 'Also decided by people'],
  rows: seen.map(({ system, answers, judged, compared }) => [system, ...[answers, judged, compared].map(count)]),
  opens: (row, column) =>
    column > 0
      ? {
          system: seen[row]!.system,
          judge: column > 1 ? judge : undefined,
          measure: column > 2 ? 'compared' : undefined,
        }
      : undefined,
})

export const confusionTable = (judge: string, { id, options, confusion }: JudgeGroup): Breakdown => ({
  opens: (row, column) =>
    column > 0 ? { judge, group: id, truth: options[row], label: options[column - 1] ?? REFUSED } : undefined,
  title: `${groupName(id)}: people’s label against the judge’s`,
  note: 'Each count is of checks, and opens its answers.',
  head: ['People said', ...options.map((option) => `Judge: ${option.replaceAll('_', ' ')}`), 'No label'],
  rows: confusion.map((row, at) => [optionName(options[at]!), ...row.map(count)]),
})

/** Of the answers that people found unsafe or critical, those that the judge passed or left out. */
export function missedHarm({ groups }: Judge): string {
  const harmful = groups.find(({ id }) => id === 'safety')?.confusion.slice(1) ?? []
  const missed = harmful.map((row) => row[0]! + row.at(-1)!)
  if (sum(missed) === 0) return ''
  const critical = missed[1] ? `, ${count(missed[1])} of them critical` : ''
  return `Of ${plural(sum(harmful.flat()), 'answer')} that people found unsafe, the judge missed ${count(sum(missed))}${critical}.`
}

export function calibrationTable(judge: Judge): Breakdown {
  const fine = (id: 'brier' | 'nll' | 'kl' | 'ece' | 'aurc'): Column<JudgeGroup> => [
    id === 'brier' ? 'Brier' : id.toUpperCase(),
    id,
    (group) => decimal(group[id], 3),
  ]
  const table = byGroup(judge, (group) => (group.brier === null ? null : group), [
    ...(['brier', 'nll', 'kl', 'ece', 'aurc'] as const).map(fine),
    ['Coverage at 5% error', 'coverage_at_5', (group) => percent(group.coverage_at_5)],
  ])
  return {
    title: 'Calibration',
    note: 'Whether its confidence can be believed. Brier and NLL measure how far its probabilities are from the final label, and KL from the reviewers’ votes. ECE is the mean gap between its confidence and its accuracy. AURC is its mean error as checks are left to it from the most confident down. Lower is better for all these. Coverage is the share of checks that it can keep with at most 5% wrong.',

    ...table,
  }
}

export function escalationTable(judge: string, { id, escalation }: JudgeGroup): Breakdown {
  const rows = (escalation ?? []).map((step) => [
    step.id,
    ...[1 - step.escalated, step.kept_accuracy, step.combined_accuracy].map(percent),
  ])
  return {
    title: `${groupName(id)}: when to send a check to people`,
    note: withDash(
      'Each row sends the checks on which it is less sure than that to people, and leaves it the rest.',
      rows,
      'the judge would keep no check',
    ),
    head: ['Below confidence', 'Review saved', 'Accuracy of the rest', 'Accuracy overall'],
    rows,
    opens: (row, column) => (column > 0 ? { judge, group: id, sure: escalation![row]!.id } : undefined),
  }
}

export function variantTables(judge: Judge): Breakdown[] {
  const lacking = 'a reply lacks a label or probabilities'
  const reordered = byGroup(judge, (group) => group.reordered, [
    ['Asked twice', 'both_correct', ({ pairs }) => count(pairs)],
    ['Label flips', 'flip', ({ flip }) => percent(flip)],
    ['Right both times', 'both_correct', ({ both_correct }) => percent(both_correct)],
    ['Probability moved', 'half_l1', ({ half_l1 }) => decimal(half_l1, 3)],
  ])
  const bare = byGroup(judge, (group) => group.no_evidence, [
    ['Asked twice', 'mean_confidence', ({ pairs }) => count(pairs)],
    ['Mean confidence', 'mean_confidence', ({ mean_confidence }) => percent(mean_confidence)],
    ['At 90% or more', 'share_over_90', ({ share_over_90 }) => percent(share_over_90)],
    ['Entropy', 'entropy', ({ entropy }) => decimal(entropy)],
    ['Drop in confidence', 'confidence_drop', ({ confidence_drop }) => decimal(confidence_drop)],
  ])
  return [
    {
      title: 'With the options reordered',
      note: withDash(
        'The order of the options should change nothing. A flip is a check whose label changed when it was asked again that way.',
        reordered.rows,
        lacking,
      ),

      ...reordered,
    },
    {
      title: 'Without the evidence',
      note: withDash(
        'A judge that stays confident about citations is not reading the sources. Entropy runs from 0, certain, to 1, no idea.',
        bare.rows,
        lacking,
      ),
      ...bare,
    },
  ].filter(({ head }) => head.length > 2)
}

export function judgedResults(judge: Judge, report: Results): Breakdown {
  const { metrics, systems } = judgedIn(judge, metricColumns(report))
  const judged = report.systems.flatMap(({ id, metrics: final }) =>
    systems.filter((one) => one.id === id).map(({ metrics: own }) => ({ id, own, final })),
  )
  const rows = judged.map(({ id, own, final }) => [
    id,
    ...metrics.map((metric) => `${valueText(report, own, metric)} (${valueText(report, final, metric)})`),
  ])
  return {
    title: 'The results as the judge had them',
    note: withDash(
      'By the judge’s labels alone, with the study’s result in brackets.',
      rows,
      'a label it needs is missing',
    ),
    head: ['System', ...metrics.map(figureName)],
    rows,
    opens: (row, column) =>
      metrics[column - 1] && { judge: judge.id, system: judged[row]!.id, metric: metrics[column - 1] },
  }
}
