import { randomUUID } from 'node:crypto'
import { standingOf, type Case } from '../../domain/allocation/standing'
import { askedChecksOf } from '../../domain/checks'
import { unique } from '../../domain/collections'
import { twinReading } from '../../domain/readings'
import { shareOf } from '../../domain/sample'
import { isFailed, type Question, type Reading } from '../../domain/study'
import { sha256 } from '../../folder/files'
import { placeOf } from './order'
import type { StudyRecord } from './scope'

export interface TwinContent {
  question: Question
  reading: Reading
  hash: string
  doubtful: string[]
}

export function twinContent(question: Question, full: Reading, doubtful: string[]): TwinContent {
  const reading = twinReading(question, full)
  return { question, reading, hash: sha256(`${question.id}\t${JSON.stringify(reading)}`), doubtful }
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
  const { question, reading, hash, doubtful } = content
  const checks = askedChecksOf(study.settings.rubric, question, reading)
  const { draw, ring } = placeOf(study, question)
  const isLive = !isFailed(reading) && draw < shareOf(study.settings.review)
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
    reading: JSON.stringify(reading),
    doubtful,
    unblinded: [],
    wanted,
    places,
    dispute,
  }
}
