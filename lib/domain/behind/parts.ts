import { sum } from '../numbers'
import { OPEN } from '../outcomes/table'
import type { View } from '../outcomes/view'

/** What one answer adds to a figure. */
export interface Contribution {
  row: number
  earned: number
  possible: number
  isOpen?: boolean
  /** The labels that it comes from, where one check gives them: people's, and a judge's beside them. */
  labels?: string[]
  judged?: string
  confidence?: number
}

export interface Behind {
  kind: 'metric' | 'versus' | 'share' | 'disputed' | 'measured' | 'judged' | 'trials' | 'audited' | 'split' | 'matched'
  /** Worst first. */
  parts: Contribution[]
  /** The figure's answers or checks, with those that add nothing to it, and how many more answers should be there. */
  of: number
  absent?: number
  /** It is over a sample. */
  isSample?: boolean
  /** The figure as Results gives it. */
  value?: number | null
  /** What moves a sample's figure to the estimate: the judges' figure on the sample and on all answers, and its weight. */
  judges?: { sampled: number; all: number; weight: number }
  /** Each of two systems' own, and how many questions the parts are on. */
  versus?: { sides: Total[]; questions: number }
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

/** Takes the parts of checks, in order of row. An answer with several has their sum, and no labels. */
export function addPart(parts: Contribution[], part: Contribution): void {
  const { row, earned, possible } = parts.at(-1) ?? {}
  if (row !== part.row) parts.push(part)
  else parts[parts.length - 1] = { row, earned: earned! + part.earned, possible: possible! + part.possible }
}

export const lowestFirst = (a: Contribution, b: Contribution): number => a.earned / a.possible - b.earned / b.possible

/** The final label, or all the ratings that agreed within a tolerance. */
export function labelsAt({ table, labels }: View, at: number): string[] {
  const { options, verdicts } = table.checks[table.outcomes.check[at]!]!
  return labels[at] === OPEN ? [] : (verdicts[labels[at]!]!.among ?? [labels[at]!]).map((place) => options[place]!.id)
}
