import { forEachUnit } from './agreement'
import { groupsOf } from './checks'
import { isSplit } from './final-labels'
import { cardByJudge } from './judges/audit'
import { forEachTrial } from './judges/trials'
import { sum } from './numbers'
import { OPEN, UNASKED, type JudgeCalls, type OutcomeTable, type Part, type SystemRows } from './outcomes/table'
import type { View } from './outcomes/view'
import { sampleOf } from './scoring/sampled'
import { scoreOf, type Scorecard } from './scoring/scorecard'

/** Which figure's answers to list. It is also the query of the Answers page. */
export interface Opening {
  system?: string
  /** A system's metric, on a `slice` of the questions, and by a `judge`'s labels alone if one is named. */
  metric?: string
  slice?: string
  /** With a system and a `group`: the answers whose final label is this. */
  option?: string
  /** With no metric: the answers that it labelled, or its trials in a `group`, or those where people said `truth` and it `label`. */
  judge?: string
  /** With no judge or option: the answers on which reviewers gave different labels in it. */
  group?: string
  truth?: string
  label?: string
}

/** Before a system's name, the slice of questions that it does not list as exposed. */
export const UNEXPOSED_TO = 'unexposed:'
/** In place of a judge's label where it gave none. */
export const REFUSED = 'no_label'

/** What one answer adds to a figure. */
export interface Contribution {
  row: number
  earned: number
  possible: number
  isOpen?: boolean
  /** The labels that it comes from, where one check gives them: people's, and a judge's beside them. */
  labels?: string[]
  judged?: string
}

export interface Behind {
  kind: 'metric' | 'share' | 'judged' | 'trials' | 'split'
  /** Worst first. */
  parts: Contribution[]
  /** The figure's answers, with those that add nothing to it, and how many more should be there. */
  of: number
  absent: number
  /** It is over a sample. */
  isSample?: boolean
  /** The figure as Results gives it. */
  value?: number | null
}

function partOf({ systems, exposures }: OutcomeTable, system: SystemRows, slice?: string): Part | undefined {
  if (!slice) return system.all
  return (
    system.slices.get(slice) ??
    exposures.find(({ id }) => UNEXPOSED_TO + id === slice)?.unexposed[systems.indexOf(system)]
  )
}

function outcomesIn({ answers, outcomes, checks }: OutcomeTable, row: number, group: number): number[] {
  const found: number[] = []
  for (let at = answers.first[row]!; at < answers.first[row + 1]!; at++)
    if (checks[outcomes.check[at]!]!.group === group) found.push(at)
  return found
}

/** The final label, or all the ratings that agreed within a tolerance. */
function labelsAt({ table, labels }: View, at: number): string[] {
  const { options, verdicts } = table.checks[table.outcomes.check[at]!]!
  return labels[at] === OPEN ? [] : (verdicts[labels[at]!]!.among ?? [labels[at]!]).map((place) => options[place]!.id)
}

function behindMetric(card: Scorecard, system: SystemRows, whole: Part, id: string): Behind | null {
  const { view } = card
  const metric = card.metrics.find((one) => one.id === id)
  if (!metric) return null
  const isSample = card.weightOf(system, metric) !== null
  const { rows, absent } = isSample ? sampleOf(view.table, whole) : whole
  const { earned, possible, open } = card.talliesOf(metric)
  const group = groupsOf(view.table.settings.rubric).indexOf(id)
  const parts = Array.from(rows, (row) => ({
    row,
    earned: earned[row]!,
    possible: possible[row]!,
    isOpen: open[row]! > 0,
    labels: group < 0 ? undefined : outcomesIn(view.table, row, group).flatMap((at) => labelsAt(view, at)),
  })).filter((part) => part.isOpen || part.possible > 0)
  parts.sort((a, b) => +a.isOpen - +b.isOpen || (a.isOpen ? 0 : a.earned / a.possible - b.earned / b.possible))
  return { kind: 'metric', parts, of: rows.length, absent, isSample, value: scoreOf(card, system, whole, metric).value }
}

function behindShare(view: View, whole: Part, group: number, option: string): Behind {
  // Critical failures are counted among all answers, and a custom check's shares over the sample.
  const isSample = !!view.table.settings.review.sample && groupsOf(view.table.settings.rubric)[group] !== 'safety'
  const { rows, absent } = isSample ? sampleOf(view.table, whole) : whole
  const parts = Array.from(rows).flatMap((row) => {
    const labels = outcomesIn(view.table, row, group).flatMap((at) => labelsAt(view, at))
    const given = labels.filter((label) => label === option).length
    return given ? { row, earned: given / labels.length, possible: 1, labels } : []
  })
  return { kind: 'share', parts, of: rows.length, absent, isSample }
}

export function isJudged({ answers: { first } }: OutcomeTable, { plain }: JudgeCalls, row: number): boolean {
  for (let at = first[row]!; at < first[row + 1]!; at++) if (plain.labels[at] !== UNASKED) return true
  return false
}

function behindTrials(view: View, { plain }: JudgeCalls, group: number, { truth, label }: Opening): Contribution[] {
  const { checks, outcomes } = view.table
  const parts: Contribution[] = []
  forEachTrial(view, plain, (at, row) => {
    const check = checks[outcomes.check[at]!]!
    if (check.group !== group) return
    const [labels, judged] = [labelsAt(view, at), check.options[plain.labels[at]!]?.id ?? REFUSED]
    if ((truth && labels.join() !== truth) || (label && judged !== label)) return
    const earned = +labels.every((one) => one === judged)
    const last = parts.at(-1)
    if (last?.row === row) parts[parts.length - 1] = { row, earned: last.earned + earned, possible: last.possible + 1 }
    else parts.push({ row, earned, possible: 1, labels, judged })
  })
  return parts.sort((a, b) => a.earned / a.possible - b.earned / b.possible)
}

function behindSplits(view: View, group: number): Contribution[] {
  const parts: Contribution[] = []
  forEachUnit(view, ({ size, chosen }, place, row) => {
    const check = view.table.checks[place]!
    const labels = check.group === group ? chosen.slice(0, size).map((option) => check.options[option]!.id) : []
    if (!isSplit(labels)) return
    const last = parts.at(-1)
    if (last?.row === row) parts[parts.length - 1] = { row, earned: 0, possible: last.possible + 1 }
    else parts.push({ row, earned: 0, possible: 1, labels })
  })
  return parts
}

/** The answers that make up a figure, each with its part in it. Null where the opening names no figure of the study. */
export function behind(card: Scorecard, opening: Opening): Behind | null {
  const { view } = card
  const { table } = view
  const system = table.systems.find(({ id }) => id === opening.system)
  const judge = table.judges.find(({ id }) => id === opening.judge)
  const group = groupsOf(table.settings.rubric).indexOf(opening.group ?? '')
  const part = system && partOf(table, system, opening.slice)
  if ((opening.system && !part) || (opening.judge && !judge) || (opening.group && group < 0)) return null
  if (opening.metric)
    return system ? behindMetric(judge ? cardByJudge(view, judge) : card, system, part!, opening.metric) : null
  if (opening.option) return part && group >= 0 ? behindShare(view, part, group, opening.option) : null
  const rows = Array.from(part?.rows ?? table.answers.question.keys())
  const own = part && new Set(rows)
  const among = (kind: Behind['kind'], parts: Contribution[]): Behind => ({
    kind,
    parts: own ? parts.filter(({ row }) => own.has(row)) : parts,
    of: rows.length,
    absent: 0,
  })
  if (group >= 0)
    return judge
      ? among('trials', behindTrials(view, judge, group, opening))
      : among('split', behindSplits(view, group))
  return judge
    ? among(
        'judged',
        rows.filter((row) => isJudged(table, judge, row)).map((row) => ({ row, earned: 1, possible: 1 })),
      )
    : null
}

/** What the parts come to. Open ones earn nothing yet. */
export interface Total extends Omit<Behind, 'parts'> {
  answers: number
  open: number
  earned: number
  possible: number
}

export function totalOf({ parts, ...rest }: Behind): Total {
  const decided = parts.filter(({ isOpen }) => !isOpen)
  const [earned, possible] = [sum(decided.map((part) => part.earned)), sum(decided.map((part) => part.possible))]
  return { ...rest, answers: parts.length, open: parts.length - decided.length, earned, possible }
}
