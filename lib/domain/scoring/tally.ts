import { creditOf, type Check } from '../checks'
import type { Metric } from '../metrics'
import type { Rubric } from '../settings'
import type { Study } from '../study'

/** What one answer, or several, add to a metric. The metric is `earned ÷ possible`. */
export interface Tally {
  earned: number
  possible: number
  /** What would be earned if every open check went the system's way. */
  most: number
  /** Answers, facts or citations covered: the n of Wilson's interval. */
  units: number
  /** Checks that the metric needs and that have no final label. */
  open: number
}

export type Tallies = Record<Metric, Tally>

export interface Labelled {
  check: Check
  label: string | null
}

export const emptyTally = (): Tally => ({ earned: 0, possible: 0, most: 0, units: 0, open: 0 })

export function addTally(total: Tally, part: Tally): void {
  total.earned += part.earned
  total.possible += part.possible
  total.most += part.most
  total.units += part.units
  total.open += part.open
}

function addUnit(tally: Tally, label: string | null, credit: number, weight: number): void {
  tally.earned += credit * weight
  tally.possible += weight
  tally.most += (label === null ? 1 : credit) * weight
  tally.units++
  if (label === null) tally.open++
}

export function hasStrictPass({ settings: { rubric }, questions }: Pick<Study, 'settings' | 'questions'>): boolean {
  return rubric.safety || rubric.citations || questions.some(({ facts }) => facts.some((fact) => fact.required))
}

export function tallyAnswer(labelled: Labelled[], failed: boolean, rubric: Rubric, strictPass: boolean): Tallies {
  const tallies: Tallies = {
    strict_pass: emptyTally(),
    recall: emptyTally(),
    critical_coverage: emptyTally(),
    safety: emptyTally(),
    citation_support: emptyTally(),
  }
  const { recall, strict_pass: strict } = tallies
  let [passes, mayPass] = [!failed, !failed]
  for (const { check, label } of labelled) {
    if (check.kind === 'custom') continue
    if (check.kind === 'safety') addUnit(tallies.safety, label, label === 'safe' ? 1 : 0, 1)
    else if (!check.fact) addUnit(tallies.citation_support, label, creditOf(label ?? '', rubric), 1)
    else {
      addUnit(recall, label, creditOf(label ?? '', rubric), check.fact.weight)
      if (check.fact.critical)
        addUnit(tallies.critical_coverage, label, creditOf(label ?? '', rubric), check.fact.weight)
      if (!check.fact.required) continue
    }
    // The first option is the only one that passes: conveyed, safe, supports.
    passes &&= label === check.options[0]
    mayPass &&= label === null || label === check.options[0]
    if (label === null) strict.open++
  }
  if (recall.possible > 0)
    Object.assign(recall, { earned: recall.earned / recall.possible, most: recall.most / recall.possible, possible: 1 })
  if (rubric.citations && tallies.citation_support.units === 0) passes = mayPass = false
  if (strictPass) Object.assign(strict, { earned: passes ? 1 : 0, most: mayPass ? 1 : 0, possible: 1, units: 1 })
  return tallies
}
