import type { Contribution, Total } from '../domain/behind'
import type { Decision } from '../domain/final-labels'
import type { Assessment } from '../domain/judges/verdict'
import type { MetricId } from '../domain/metrics'
import type { MixedAs } from '../domain/mixing'
import type { Agreement, Judge, Results } from '../domain/report-schema'
import type { Difference } from '../domain/scoring/head-to-head'
import type { Settings } from '../domain/settings'
import type { Stage } from '../domain/stages'
import type { AnswerName, Labels, Question, Remarks, Run, RunName } from '../domain/study'
import type { Table } from '../present/table'
import type { ReleaseView } from './studies'
import type { CheckView, ReadingView } from './work'
// What owners' pages are given. The operations build these field by field.

export type AnswerStatus = 'waiting' | 'disputed' | 'decided' | 'failed' | 'unsampled'

export interface FlagView {
  id: number
  question: string
  reason: string
  who: string
}

export interface MemberView {
  pseudonym: string
  name: string
  email: string
  roles: string[]
  tags: string[]
  isSelf: boolean
  reviewed: number
  /** Null for a caller who may not see disputes yet. */
  resolved: number | null
  stage: Stage
  secondsEach: number | null
  activeAt: string | null
  /** The questions that they hold answers or disputes for, and how many of those are reviews that an amendment reopened. */
  holds: { question: string; count: number; reopened: number }[]
}

export interface DoubtfulWord {
  word: string
  answers: number
  /** The words around it in a few answers. This is shown text, so it tells the owner no more than a reviewer would see. */
  examples: { before: string; after: string }[]
}

export interface ResultsView {
  report: Results
  scope: string
  composite: Settings['composite']

  headToHead: { a: string; b: string; differences: Difference[] } | null
}

export interface ReleaseEntry extends ReleaseView {
  /** Against the release that it supersedes, or else the one before it. */
  changes: (Table & { since: string }) | null
  /** What a release of format 1 holds that would now be left out. */
  private: string[]
  /** It holds human labels that the caller is blind to. */
  unblinds: boolean
}

export interface AnswerRow {
  key: string
  question: string
  excerpt: string
  /** Null, like `runs`, until the caller is unblinded to it. */
  status: AnswerStatus | null
  runs: RunName[] | null
}

interface Opinion {
  who: string
  isJudge: boolean
  label: string
  note?: string
  quote?: string
}

export interface Revealed {
  answer: AnswerName
  /** Who could resolve a check that is sent back. Null where none can be sent back. */
  takers: string[] | null
  runs: (RunName & { error: string | null })[]
  /** The raw text, where it differs from the shown text. */
  raw: string | null
  /** The prompts of the scales on which it has the lowest value, for having failed. */
  lowest: string[]
  notes: { who: string; note: string }[]
  decisions: {
    check: CheckView
    label: string | null
    /** Ratings that agreed within a scale's tolerance, and are averaged. */
    among?: string[]
    by: Decision['by']
    opinions: Opinion[]
    resolution: { by: string[]; reason: string } | null
  }[]
}

export interface AnswerView {
  reading: ReadingView
  /** Null until the caller is unblinded to it. */
  revealed: Revealed | null
}

export interface SettingsView {
  settings: Settings
  /** The rubric demands citations, and no answer has one. */
  isUncited: boolean
  /** Review has begun, so a change to the protocol needs a reason. */
  isAmending: boolean
  hasLabels: boolean
  runs: Run[]
}

export interface QuestionView {
  question: Question
  /** A few of its answers, as a reviewer would be sent them. */
  previews: ReadingView[]
  next: string | null
  isAmending: boolean
  isLabelled: boolean
}

export interface ExportChoices {
  /** What the study has stored, and an export or release leaves out. */
  notes: string[]
  /** The study has human labels that the caller is blind to. */
  unblinds: boolean
  systems: string[]
  tags: string[]
  groups: string[]
}

export interface PracticeView {
  passMark: number
  hasPairs: boolean
  questions: [id: string, text: string][]
  hasMoreQuestions: boolean
  answers: {
    id: string
    reading: ReadingView
    key: { labels: Labels; remarks: Remarks }
    unlabelled: number
    isReserved: boolean
    isCheck: boolean
  }[]
  /** Decided answers that are mixed in, by purpose. */
  decided: Record<MixedAs, number>
  people: { pseudonym: string; name: string; done: number; scores: (number | null)[]; isHeld: boolean }[]
}

export interface LastRanking {
  release: string
  frozenAt: string
  table: Table
}

export interface JudgeView {
  report: Results
  /** Null where the study has no judge. The reviewers' agreement is over the answers that the caller is unblinded to. */
  audit: (Assessment & { judge: Judge; agreement: Agreement[] }) | null
}

export interface AnswerList {
  /** Each with its part in the figure, where the list is of one. */
  rows: (AnswerRow & { part?: Omit<Contribution, 'row'> })[]
  total: number
  pages: number
  /** How many answers the rows stand for, where they are one system's. */
  answers?: number
  systems: string[]
  /** Those that the system's answers can be ordered by. */
  metrics: MetricId[]
  /** Set where the list is of what is behind a figure. It has no total while the caller is blind to any answer. */
  figure: ({ kind: Total['kind']; total: Total | null } & Pick<Results, 'scales'>) | null
  /** Some answers' systems and statuses are hidden from the caller. A filter on either leaves those out. */
  isBlind: boolean
  /** The same goes for those outside the sample, which unblinding does not cover. */
  isBlindOutside: boolean
  hasSample: boolean
}
