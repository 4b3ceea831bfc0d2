// A study's labels as option indexes, with no text. Every figure is a pass over it, so that the app can keep one up to
// date and `score` and `verify` build the same one. It is plain data, and crosses threads.
import type { CheckKind, Option, Scale } from '../checks'
import type { Pairs } from '../preferences/columns'
import type { Telemetry } from '../report-schema'
import type { Rules } from '../scorer'
import type { Settings } from '../settings'
import type { Run } from '../study'

/** In place of an option's index: there is no label, and there is no label because nobody was to give one. */
export const OPEN = -1
export const UNASKED = -2

/** What is known of an answer's review, as bits. */
export const MARK = {
  labelled: 1,
  reviewed: 2,
  sighted: 4,
  copied: 8,
  split: 16,
  disputed: 32,
  sentBack: 64,
  unsound: 128,
  /** It needs blind reviews before the study is official. */
  wanted: 256,
  sampled: 512,
  cites: 1024,
}

/** What scoring needs of a check. Answers share these. */
export interface BareCheck {
  id: string
  kind: CheckKind
  /** Its place in `groupsOf`. */
  group: number
  options: Option[]
  /** What a final label indexes: the options, then each set of a scale's labels that has agreed within its tolerance. */
  verdicts: (Option & { among?: number[] })[]
  /** The place in `verdicts` of each of those sets. */
  mixes: Map<string, number>
  scale?: Scale
  /** A citation's: which of the answer's distinct claims it is for. */
  claim: number
  /** The options that earn the most and the least. */
  best: number
  worst: number
  isAutomatic: boolean
  weight: number
  critical: boolean
  required: boolean
}

/** The questions in a fixed order, with the clusters and panels that resampling draws from. */
export interface Design {
  /** Each question's place. */
  questions: Map<string, number>
  clusterAt: Int32Array
  clusters: number
  /** 1 where all clusters have as many questions, and less where they differ. */
  evenness: number
  /** By cluster. With no sample, all are. */
  inSample: Uint8Array
  /** The clusters of each panel. */
  panels: number[][]
}

/** Some of a system's answers, in order of question and seed, and how many more it should have there. */
export interface Part {
  rows: Int32Array
  absent: number
}

export interface SystemRows {
  id: string
  runs: { run: Run; answers: number }[]
  all: Part
  slices: Map<string, Part>
  telemetry: Telemetry
  /** For each field that `telemetry` has, what each of its answers recorded, or NaN. */
  measurements: Partial<Record<keyof Telemetry, Float64Array>>
}

/** One judge's labels in one variant, by outcome. */
export interface Calls {
  /** By row, whether it has a review, even one with no label. */
  reviewed: Uint8Array
  labels: Int32Array
  /** Where an outcome's normalised probabilities start in `odds`. Empty if the judge gave none at all. */
  oddsAt: Int32Array
  odds: Float64Array
}

export interface JudgeCalls {
  id: string
  plain: Calls
  reordered?: Calls
  no_evidence?: Calls
}

/** A column for each thing known of an outcome, which is one check of one answer. */
export interface Outcomes {
  check: Int32Array
  /** The automatic label or the judges', or OPEN. */
  unaided: Int32Array
  /** The same without the judges who came late, as a sample's estimate takes it. */
  timely: Int32Array
  /** The humans' label, OPEN, or UNASKED while too few have labelled it. */
  human: Int32Array
  isRuled: Uint8Array
}

/** A column for each thing known of an answer. A row's outcomes run from `first[row]` up to `first[row + 1]`. */
export interface Answers {
  count: number
  question: Int32Array
  seed: Float64Array
  isFailed: Uint8Array
  /** 0 where it cites nothing. */
  sentences: Int32Array
  first: Int32Array
  marks: Uint16Array
  /** Its human reviews that count: where they start in `Votes.cells`, and how many there are. */
  votesAt: Int32Array
  voters: Int32Array
}

/** A review is `HEAD` cells, then a label for each of the answer's outcomes. An answer's are in order of name. */
export interface Votes {
  cells: Int32Array
  used: number
  reviewers: Map<string, number>
}
export const CELL = { reviewer: 0, isCopy: 1, guess: 2, activeMs: 3, isHasty: 4 }
export const HEAD = 5
export const GUESS = { unasked: 0, declined: 1, wrong: 2, right: 3 }

/** One check of one answer: `size` reviewers in order of name, and the index of the option that each chose. */
export interface Unit {
  size: number
  reviewers: number[]
  chosen: number[]
}

export interface OutcomeTable {
  settings: Settings
  rules: Rules
  hasRequiredFacts: boolean
  design: Design
  checks: BareCheck[]
  /** In order of name, as their rows are. */
  systems: SystemRows[]
  answers: Answers
  outcomes: Outcomes
  votes: Votes
  judges: JudgeCalls[]
  /** Where the rubric has preferences. */
  pairs?: Pairs
  /** For each field in `official.measured`, how many answers lack it. */
  unmeasured: number[]
  /** For each system that lists exposed questions, every system's answers to the rest. */
  exposures: { id: string; exposed: number; unexposed: Part[] }[]
}

/** Fills `places` with where each of an answer's reviews starts, and gives their number. */
export function findReviews(
  { answers, votes }: OutcomeTable,
  row: number,
  which: 'all' | 'originals',
  places: number[],
): number {
  const width = HEAD + answers.first[row + 1]! - answers.first[row]!
  let count = 0
  for (let at = answers.votesAt[row]!, left = answers.voters[row]!; left > 0; left--, at += width)
    if (which === 'all' || !votes.cells[at + CELL.isCopy]) places[count++] = at
  return count
}
