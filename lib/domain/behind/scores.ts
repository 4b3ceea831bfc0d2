import { groupsOf } from '../checks'
import { ratio, sum } from '../numbers'
import type { Part, SystemRows } from '../outcomes/table'
import type { View } from '../outcomes/view'
import type { Telemetry } from '../report-schema'
import { questionValues } from '../scoring/contest'
import { outcomeOf } from '../scoring/head-to-head'
import { sampleOf } from '../scoring/sampled'
import { sampledInput, scoreOf, type Scorecard } from '../scoring/scorecard'
import { costPerPass, MEDIANS } from '../scoring/telemetry'
import { labelsAt, lowestFirst, totalOf, type Behind } from './parts'

function labelsIn(view: View, row: number, group: number): string[] {
  const { answers, outcomes, checks } = view.table
  const found: string[] = []
  for (let at = answers.first[row]!; at < answers.first[row + 1]!; at++)
    if (checks[outcomes.check[at]!]!.group === group) found.push(...labelsAt(view, at))
  return found
}

export function behindMetric(card: Scorecard, system: SystemRows, whole: Part, id: string): Behind | null {
  const { view } = card
  const metric = card.metrics.find((one) => one.id === id)
  if (!metric) return null
  const sampled = sampledInput(card, system, whole, metric)
  const { rows, absent } = sampled ? sampleOf(view.table, whole) : whole
  const { earned, possible, open } = card.talliesOf(metric)
  const group = groupsOf(view.table.settings.rubric).indexOf(id)
  const parts = Array.from(rows, (row) => ({
    row,
    earned: earned[row]!,
    possible: possible[row]!,
    isOpen: open[row]! > 0,
    labels: group < 0 ? undefined : labelsIn(view, row, group),
  })).filter((part) => part.isOpen || part.possible > 0)
  parts.sort((a, b) => +a.isOpen - +b.isOpen || (a.isOpen ? 0 : lowestFirst(a, b)))
  const weight = sampled?.jackknife!.weight
  const judged = (at: number): number => ratio(sum(sampled!.columns[at]!), sum(sampled!.columns[at + 1]!))!
  return {
    ...{ kind: 'metric', parts, of: rows.length, absent, isSample: !!sampled },
    value: scoreOf(card, system, whole, metric).value,
    judges: weight ? { sampled: judged(2), all: judged(4), weight } : undefined,
  }
}

/** Two systems' answers, question by question, from the one that the first lost by most. */
export function behindVersus(card: Scorecard, systems: SystemRows[], id: string, outcome?: string): Behind | null {
  const sides = systems.flatMap((system) => behindMetric(card, system, system.all, id) ?? [])
  if (sides.length < 2 || sides.some(({ value }) => value === null)) return null
  const metric = card.metrics.find((one) => one.id === id)!
  const [first, second] = systems.map((system) => questionValues(card, system, metric))
  const gaps = first!.map((value, at) => value - second![at]!)
  const isListed = (gap: number): boolean => !outcome || outcomeOf(gap) === outcome
  const { question } = card.view.table.answers
  const gapAt = (row: number): number => gaps[question[row]!]!
  const parts = sides.flatMap((side) => side.parts).filter(({ row }) => isListed(gapAt(row)))
  parts.sort((a, b) => (gapAt(a.row) || 0) - (gapAt(b.row) || 0) || question[a.row]! - question[b.row]!)
  const compared = gaps.filter(outcomeOf)
  return {
    ...{ kind: 'versus', parts, of: compared.length, isSample: sides.every(({ isSample }) => isSample) },
    versus: { sides: sides.map(totalOf), questions: compared.filter(isListed).length },
  }
}

export function behindShare(view: View, whole: Part, group: number, option: string): Behind {
  // Critical failures are counted among all answers, and a custom check's shares over the sample.
  const isSample = !!view.table.settings.review.sample && groupsOf(view.table.settings.rubric)[group] !== 'safety'
  const { rows, absent } = isSample ? sampleOf(view.table, whole) : whole
  const parts = Array.from(rows).flatMap((row) => {
    const labels = labelsIn(view, row, group)
    const given = labels.filter((label) => label === option).length
    return given ? { row, earned: given / labels.length, possible: 1, labels } : []
  })
  return { kind: 'share', parts, of: rows.length, absent, isSample }
}

const RECORDED_AS: Record<string, keyof Telemetry> = { ttft_p95_ms: 'ttft_ms', cost_per_pass_usd: 'cost_usd' }

/** For the cost of a pass, an answer's `possible` is whether it passes. */
export function behindMeasure(card: Scorecard, system: SystemRows, id: string): Behind | null {
  const { all, telemetry, measurements } = system
  const field = Object.hasOwn(RECORDED_AS, id) ? RECORDED_AS[id]! : (id as keyof Telemetry)
  if (!Object.hasOwn(measurements, field)) return null
  const { isFailed } = card.view.table.answers
  const passing = id === 'cost_per_pass_usd' ? card.metrics.find((one) => one.id === 'strict_pass') : undefined
  const parts = Array.from(all.rows, (row, at) => ({
    row,
    earned: measurements[field]![at]!,
    possible: passing ? card.talliesOf(passing).earned[row]! : 1,
  })).filter(({ row, earned }) => !Number.isNaN(earned) && !(isFailed[row] && MEDIANS.includes(field)))
  parts.sort((a, b) => (field.endsWith('_tok_s') ? a.earned - b.earned : b.earned - a.earned))
  const value = passing
    ? costPerPass(system, scoreOf(card, system, all, passing).value)
    : telemetry[id as keyof Telemetry]
  return { kind: 'measured', parts, of: all.rows.length, value }
}
