import { askedChecksOf, type Check } from '../../domain/checks'
import { changedChecks } from '../../domain/reopening'
import type { Labels, Question, Reading, Remarks } from '../../domain/study'
import { query, sql } from '../db/database'
import type { Prisma } from '../db/generated/client'
import { recordEvent } from './events'
import type { Scope } from './scope'

export interface PracticeBody {
  reading: Reading
  /** The checks as they stood when the right labels were given. */
  key?: { checks: Check[]; labels: Labels; remarks: Remarks }
}

export interface PracticeAnswer extends PracticeBody {
  id: number
  questionId: number
  /** practice, or what it is mixed in as */
  use: string
  question: Question
  checks: Check[]
  /** The checks that have a right label, which no amendment has changed since. */
  keyed: Check[]
}

export const practiceAnswers = (scope: Scope): Promise<PracticeAnswer[]> =>
  answersWithLabels(scope, { use: 'practice', removed: false, question: { excluded: false } })

export async function answersWithLabels(
  { tx, study }: Scope,
  which: Prisma.PracticeWhereInput,
): Promise<PracticeAnswer[]> {
  const rows = await tx.practice.findMany({
    where: { AND: [which, { question: { studyId: study.id } }] },
    include: { question: true },
    orderBy: { id: 'asc' },
  })
  return rows.map(({ id, questionId, use, body, question: { row } }) => {
    const [{ reading, key }, question] = [JSON.parse(body) as PracticeBody, JSON.parse(row) as Question]
    const checks = askedChecksOf(study.settings.rubric, question, reading)
    const { affected } = changedChecks(key?.checks ?? [], checks)
    const keyed = checks.filter((check) => !affected.includes(check.id))
    return { id, questionId, use, reading, key, question, checks, keyed }
  })
}

/**
 * For twin sets whose labels no longer stand. Their copies are mixed in no more, and nobody is judged by one. Those that
 * people hold stay in their queues, since taking one away would mark it.
 */
export async function withdrawCopies(scope: Scope, twinSetIds: number[]): Promise<void> {
  const copies = await query<{ id: number }>(
    scope.tx,
    sql`UPDATE "Practice" SET removed = true WHERE decided AND "twinSetId" = ANY(${twinSetIds}::int[]) RETURNING id`,
  )
  if (copies.length > 0) await recordEvent(scope, { type: 'mixed_voided', items: copies.map(({ id }) => id) })
}

/** The practice round, and the attention checks whose right labels an owner gives. */
export const ownAnswers = (scope: Scope): Promise<PracticeAnswer[]> =>
  answersWithLabels(scope, { decided: false, removed: false, question: { excluded: false } })
