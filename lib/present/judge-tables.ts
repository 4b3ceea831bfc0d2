import { sum } from '../domain/numbers'
import type { Agreement, Judge, JudgeGroup, Results } from '../domain/report-schema'
import { metricColumns, valueText, withDash, type Breakdown } from './breakdowns'
import { figureName } from './metrics'
import { groupName, type Table } from './results-table'
import { count, decimal, optionName, percent, plural } from './wording'

export const REFUSED = 'no_label'

const byGroup = <T>(judge: Judge, part: (group: JudgeGroup) => T | null, cells: (part: T) => string[]): string[][] =>
  judge.groups.flatMap((group) => {
    const found = part(group)
    return found === null ? [] : [[groupName(group.id), ...cells(found)]]
  })

/** `agreement` is null for someone who may not see it yet. */
export function accuracyTable(judge: Judge, agreement: Agreement[] | null): Breakdown {
  const rows = byGroup(
    judge,
    (group) => group,
    ({ id, accuracy, macro_f1, valid, requested }) => [
      percent(accuracy),
      percent(agreement?.find((group) => group.id === id)?.percent ?? null),
      decimal(macro_f1),
      `${count(valid)} of ${count(requested)}`,
    ],
  )
  const reason = agreement ? 'no such check has two human reviews' : 'you have not opened the Agreement page yet'
  return {
    title: 'Accuracy',
    note: withDash('Against the labels that people decided. A check that the judge left out is wrong.', rows, reason),
    head: ['Checks', 'Judge’s accuracy', 'Reviewers’ agreement', 'Macro F1', 'Valid of requested'],
    rows,
  }
}

export const confusionTable = ({ id, options, confusion }: JudgeGroup): Breakdown => ({
  title: `${groupName(id)}: people’s label against the judge’s`,
  note: '',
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
  const rows = byGroup(
    judge,
    (group) => group,
    ({ brier, nll, kl, ece, aurc, coverage_at_5 }) => [
      ...[brier, nll, kl, ece, aurc].map((value) => decimal(value, 3)),
      percent(coverage_at_5),
    ],
  )
  return {
    title: 'Calibration',
    note: withDash(
      'Lower is better, except for coverage. AURC is the area under the curve of error against coverage.',
      rows,
      'the judge did not give probabilities for every such check',
    ),
    head: ['Checks', 'Brier', 'NLL', 'KL', 'ECE', 'AURC', 'Coverage at 5% error'],
    rows,
  }
}

export function escalationTable({ id, escalation }: JudgeGroup): Breakdown {
  const rows = (escalation ?? []).map((step) => [
    step.id,
    ...[1 - step.escalated, step.kept_accuracy, step.combined_accuracy].map(percent),
  ])
  return {
    title: `${groupName(id)}: when to send a check to people`,
    note: withDash('', rows, 'the judge would keep no check'),
    head: ['Below confidence', 'Review saved', 'Accuracy of the rest', 'Accuracy overall'],
    rows,
  }
}

export function variantTables(judge: Judge): Breakdown[] {
  const lacking = 'a reply lacks a label or probabilities'
  const reordered = byGroup(
    judge,
    (group) => group.reordered,
    (one) => [count(one.pairs), percent(one.flip), percent(one.both_correct), decimal(one.half_l1, 3)],
  )
  const bare = byGroup(
    judge,
    (group) => group.no_evidence,
    (one) => [
      count(one.pairs),
      percent(one.mean_confidence),
      percent(one.share_over_90),
      decimal(one.entropy),
      decimal(one.confidence_drop),
    ],
  )
  return [
    {
      title: 'With the options reordered',
      note: withDash('The order of the options should change nothing.', reordered, lacking),
      head: ['Checks', 'Pairs', 'Label flips', 'Right both times', 'Probability moved'],
      rows: reordered,
    },
    {
      title: 'Without the evidence',
      note: withDash('A judge that stays confident about citations is not reading the sources.', bare, lacking),
      head: ['Checks', 'Pairs', 'Mean confidence', 'At 90% or more', 'Entropy', 'Drop in confidence'],
      rows: bare,
    },
  ].filter(({ rows }) => rows.length > 0)
}

export function judgedResults(judge: Judge, report: Results): Breakdown {
  const metrics = metricColumns(report)
  const rows: Table['rows'] = report.systems.map(({ id, metrics: final }) => {
    const own = judge.systems.find((system) => system.id === id)!.metrics
    return [id, ...metrics.map((metric) => `${valueText(report, own, metric)} (${valueText(report, final, metric)})`)]
  })
  return {
    title: 'The results as the judge had them',
    note: withDash(
      'By the judge’s labels alone, with the study’s result in brackets.',
      rows,
      'a label it needs is missing',
    ),
    head: ['System', ...metrics.map(figureName)],
    rows,
  }
}
