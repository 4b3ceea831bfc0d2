import type { Results } from '../domain/report-schema'
import type { ReadingView } from './work'

export interface PairRow {
  key: string
  question: string
  seed: number
  /** In the order of the reading's answers. */
  systems: string[]
  reading: ReadingView
  isAutomatic: boolean
  /** A tie has no winner. `first` is the system that was shown first. */
  preferences: { who: string; isJudge: boolean; winner: string | null; first: string; note?: string }[]
}

export interface PairList {
  prompt?: { id: string; prompt: string }
  /** The results that the pairs add up to. Null while the caller is blind to any. */
  report: Results | null
  rows: PairRow[]
  total: number
  hasMore: boolean
  /** The study has pairs or answers that the caller is blind to. */
  isBlind: boolean
}
