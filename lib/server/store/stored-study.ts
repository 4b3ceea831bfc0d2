import { ensure, extended } from '../../domain/collections'
import { byPrompt, turned } from '../../domain/preferences/sides'
import { contextOf } from '../../domain/readings'
import type { Settings } from '../../domain/settings'
import type { Answer, ItemReading, Pair, Preference, Question, RawAnswer, Review, Run, Study } from '../../domain/study'
import type { Member } from '../db/generated/client'
import type { ResolutionBody, ReviewBody } from './read-items'

export interface StoredSet {
  id: number
  key: string
  questionId: number
  hash: string
  reading: ItemReading
  sentences: number | null
  doubtful: string[]
  handedOut: boolean
  unblinded: number[]
  /** Members whose review of it does not count: it was reopened, set aside or late. */
  uncounted: number[]
  /** Members who were handed its dispute, and so have seen its labels. */
  disputers: number[]
  reviews: { memberId: number; body: ReviewBody; answerName: string | null }[]
  resolutions: { by: number[]; body: ResolutionBody }[]
}

export interface StoredAnswer {
  id: number
  raw: RawAnswer
  answer: Answer
  set: StoredSet
  judges: Review[]
}

export interface StoredPair {
  id: number
  /** `a` gave its twin set's first reading. */
  pair: Pair
  set: StoredSet
  judges: Preference[]
}

/** A whole study in memory, as the database holds it. */
export interface StoredStudy {
  settings: Settings
  questions: { id: number; question: Question }[]
  runs: Run[]
  sets: StoredSet[]
  answers: StoredAnswer[]
  pairs: StoredPair[]
  members: Map<number, Member>
  /** How many more answers it has, where an import read only those that it has to. */
  unread?: number
}

/** An answer's human labels as rows, by pseudonym. A resolution that a revision wholly replaced is left to the history. */
export function humanRows(
  stored: StoredStudy,
  { raw, set }: StoredAnswer,
  isCopy: boolean,
): Pick<Study, 'reviews' | 'adjudications'> {
  const pseudonymOf = (id: number): string => stored.members.get(id)!.pseudonym
  const { system, seed, question } = raw
  const stands = ({ body }: StoredSet['resolutions'][number], at: number): boolean =>
    body.via === 'import' ||
    Object.values(body.labels).includes(null) ||
    at === set.resolutions.findLastIndex((one) => one.body.via !== 'import') ||
    Object.keys(body.labels).some((check) => !set.resolutions.slice(at + 1).some((later) => later.body.labels[check]))
  return {
    reviews: set.reviews.map(({ memberId, body }) => ({
      system,
      seed,
      question,
      reviewer: pseudonymOf(memberId),
      kind: 'human',
      ...body,
      ...(isCopy && { copied: true }),
    })),
    adjudications: set.resolutions
      .filter(stands)
      .map(({ by, body }) => ({ system, seed, question, by: [...new Set(by.map(pseudonymOf))].sort(), ...body })),
  }
}

/** A pair's human preferences as rows, by pseudonym, each with the sides that its author saw. */
export const preferenceRows = (stored: StoredStudy, { pair, set }: StoredPair, isCopy = false): Preference[] =>
  set.reviews.map(({ memberId, body: { labels, swapped, blind, note, remarks = {}, via, active_ms } }) => ({
    ...turned(pair, !!swapped),
    ...{
      reviewer: stored.members.get(memberId)!.pseudonym,
      kind: 'human',
      labels: byPrompt(labels),
      blind,
      via,
      active_ms,
    },
    note: [note, ...Object.values(remarks).map((remark) => remark.note)].filter(Boolean).join('\n') || undefined,
    ...(isCopy && { copied: true }),
  }))

/** The study as its folder would have it. */
export function asStudy(stored: StoredStudy): Study {
  const { settings, runs } = stored
  const study: Study = {
    settings,
    runs,
    questions: stored.questions.map((row) => row.question),
    answers: [],
    reviews: [],
    adjudications: [],
  }
  const first = new Map<StoredSet, StoredAnswer | StoredPair>()
  for (const one of stored.answers) {
    const { reviews, adjudications } = humanRows(stored, one, ensure(first, one.set, () => one) !== one)
    study.answers.push(
      one.raw.turns || one.raw.instructions ? extended(one.answer, contextOf(one.set.reading)) : one.answer,
    )
    study.reviews.push(...reviews, ...one.judges)
    study.adjudications.push(...adjudications)
  }
  study.pairs = stored.pairs.map(({ pair }) => pair)
  study.preferences = stored.pairs.flatMap((one) => [
    ...preferenceRows(stored, one, ensure(first, one.set, () => one) !== one),
    ...one.judges,
  ])
  return study
}
