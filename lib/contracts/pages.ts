// What owners' pages are given. The operations build these field by field.
import type { Decision } from '../domain/final-labels'
import type { MixedAs } from '../domain/mixing'
import type { Results } from '../domain/report-schema'
import type { Difference } from '../domain/scoring/head-to-head'
import type { Settings } from '../domain/settings'
import type { Stage } from '../domain/stages'
import type { AnswerName, Labels, Question, Remarks, Run, RunName } from '../domain/study'
import type { Table } from '../present/results-table'
import type { ReleaseView } from './studies'
import type { CheckView, ReadingView } from './work'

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
  /** The questions that they hold answers or disputes for. */
  holds: { question: string; count: number }[]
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
  /** Review has begun, so a change to the protocol needs a reason. */
  /** The rubric demands citations, and no answer has one. */
  isUncited: boolean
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
