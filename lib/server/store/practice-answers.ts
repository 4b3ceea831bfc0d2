import { askedChecksOf, type Check } from '../../domain/checks'
import { changedChecks } from '../../domain/reopening'
import type { Labels, Question, Reading, Remarks } from '../../domain/study'
import { execute, sql } from '../db/database'
import type { Prisma } from '../db/generated/client'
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

/** Stops mixing in the copies of twin sets whose labels no longer stand. */
export async function withdrawCopies({ tx }: Scope, twinSetIds: number[]): Promise<void> {
  await execute(tx, sql`UPDATE "Practice" SET removed = true WHERE decided AND "twinSetId" = ANY(${twinSetIds}::int[])`)
}
