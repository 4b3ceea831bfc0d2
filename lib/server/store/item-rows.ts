import { randomUUID } from 'node:crypto'
import { standingOf, type Case } from '../../domain/allocation/standing'
import { askedChecksOf, needsReview } from '../../domain/checks'
import { compareText, unique } from '../../domain/collections'
import { twinReading, type DerivedReading } from '../../domain/readings'
import { shareOf } from '../../domain/sample'
import { pairKey, type ItemReading, type Pair, type Question, type Reading } from '../../domain/study'
import { sha256 } from '../../folder/files'
import { placeOf } from './order'
import type { StudyRecord } from './scope'

export interface TwinContent {
  question: Question
  reading: ItemReading
  hash: string
  doubtful: string[]
  sentences?: number
  /** The reading, if it has been written out already. */
  json?: string
}

const hashOf = (question: Question, json: string): string => sha256(`${question.id}\t${json}`)

export function twinContent(question: Question, full: DerivedReading): TwinContent {
  const reading = twinReading(question, full)
  const json = JSON.stringify(reading)
  return { question, reading, json, hash: hashOf(question, json), doubtful: full.doubtful, sentences: full.sentences }
}

/** Pairs with the same two readings are twins, whichever system gave which. `swapped` says that `b`'s is stored first. */
export function pairContent(
  question: Question,
  pair: Pair,
  a?: Reading,
  b?: Reading,
): { content: TwinContent; swapped: boolean } {
  const sides = [a, b].map((side) => twinReading(question, { ...side, shown: side?.shown ?? '', citations: [] }))
  const swapped = (compareText(JSON.stringify(sides[0]), JSON.stringify(sides[1])) || compareText(pair.a, pair.b)) > 0
  const reading = { ...sides[+swapped]!, rival: sides[+!swapped], absent: a && b ? undefined : pairKey(pair) }
  return { content: { question, reading, hash: hashOf(question, JSON.stringify(reading)), doubtful: [] }, swapped }
}

/** Twins read the same, but may each have had something else removed. */
export function shareDoubts(set: TwinContent, twin: TwinContent): void {
  if (set !== twin && twin.doubtful.length > 0) set.doubtful = unique([...set.doubtful, ...twin.doubtful])
}

export function twinSetRow(
  study: StudyRecord,
  { id, questionId }: { id: number; questionId: number },
  content: TwinContent,
  { humans, rulings }: Pick<Case, 'humans' | 'rulings'>,
): object {
  const { question, reading, hash, doubtful, sentences } = content
  const checks = askedChecksOf(study.settings.rubric, question, reading)
  const { draw, ring } = placeOf(study, question)
  const isLive = needsReview(study.settings.rubric, reading, checks) && draw < shareOf(study.settings.review)
  const { wanted, places, dispute } = standingOf(
    { checks, humans, rulings, holds: 0, isLive, isProposed: false },
    study.settings.review,
  )
  // Spelt out, because spreading objects here costs a second for each 100,000 answers.
  return {
    id,
    questionId,
    studyId: study.id,
    key: randomUUID(),
    draw,
    ring,
    hash,
    reading: content.json ?? JSON.stringify(reading),
    sentences,
    doubtful,
    unblinded: [],
    wanted,
    places,
    dispute,
  }
}
