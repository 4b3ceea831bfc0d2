import { groupsOf } from '../checks'
import { cardByJudge } from '../judges/audit'
import { forEachTrial, isJudged } from '../judges/trials'
import type { OutcomeTable, Part, SystemRows } from '../outcomes/table'
import type { Scorecard } from '../scoring/scorecard'
import { disputedIn, tiltedCard } from '../scoring/sensitivity'
import { UNEXPOSED_TO, type Opening } from './opening'
import type { Behind } from './parts'
import { behindMeasure, behindMetric, behindShare, behindVersus } from './scores'
import { behindTrials } from './trials'
import { behindMatches, behindSplits } from './units'

export type { Opening }
export { totalOf, type Contribution, type Total } from './parts'

function partOf({ systems, exposures }: OutcomeTable, system: SystemRows, slice?: string): Part | undefined {
  if (!slice) return system.all
  return (
    system.slices.get(slice) ??
    exposures.find(({ id }) => UNEXPOSED_TO + id === slice)?.unexposed[systems.indexOf(system)]
  )
}

const counted = (kind: Behind['kind'], rows: number[], of: number): Behind => ({
  kind,
  parts: rows.map((row) => ({ row, earned: 1, possible: 1 })),
  of,
})

function find(card: Scorecard, opening: Opening): Behind | null {
  const { view } = card
  const { table } = view
  const { metric, option, measure, disputes } = opening
  const [system, rival] = [opening.system, opening.against].map((name) => table.systems.find(({ id }) => id === name))
  const judge = table.judges.find(({ id }) => id === opening.judge)
  const group = groupsOf(table.settings.rubric).indexOf(opening.group ?? '')
  const part = system && partOf(table, system, opening.slice)
  if ((opening.system && !part) || (opening.judge && !judge) || (opening.group && group < 0)) return null
  if (system && part) {
    if (metric && opening.against)
      return rival && rival !== system ? behindVersus(card, [system, rival], metric, opening.outcome) : null
    if (metric) {
      const scored = judge
        ? cardByJudge(view, judge)
        : disputes
          ? tiltedCard(view, disputes === 'best' ? 'best' : 'worst')
          : card
      return behindMetric(scored, system, part, metric)
    }
    if (option) return group < 0 ? null : behindShare(view, part, group, option)
    if (disputes) return counted('disputed', disputedIn(view, part), part.rows.length)
    if (measure && group < 0 && !judge) return behindMeasure(card, system, measure)
  }
  if (metric ?? option) return null
  if (judge && group >= 0) return behindTrials(view, judge, group, opening)
  if (judge) {
    const rows = Array.from(part?.rows ?? table.answers.question.keys())
    const compared = new Set<number>()
    if (measure) forEachTrial(view, judge.plain, (_, row) => compared.add(row))
    return counted(
      'judged',
      rows.filter((row) => (measure ? compared.has(row) : isJudged(table, judge, row))),
      rows.length,
    )
  }
  if (group >= 0 && (measure ?? opening.truth ?? opening.reviewers)) return behindMatches(view, group, opening)
  return group >= 0 || opening.question ? behindSplits(view, group, opening) : null
}

const ACROSS_SYSTEMS: Behind['kind'][] = ['trials', 'audited', 'split', 'matched']

/** The answers that make up a figure, each with its part in it. Null where the opening names no figure of the study. */
export function behind(card: Scorecard, opening: Opening): Behind | null {
  const found = find(card, opening)
  if (!found || !ACROSS_SYSTEMS.includes(found.kind)) return found
  const { table } = card.view
  const system = table.systems.find(({ id }) => id === opening.system)
  const own = system && new Set(partOf(table, system, opening.slice)!.rows)
  return own ? { ...found, parts: found.parts.filter(({ row }) => own.has(row)) } : found
}
