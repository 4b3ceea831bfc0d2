import { askedChecksOf, type Check } from '../../domain/checks'
import { changedChecks } from '../../domain/reopening'
import type { Labels, Question, Reading, Remarks } from '../../domain/study'
import type { Scope } from './scope'

export interface PracticeBody {
  reading: Reading
  /** The checks as they stood when the right labels were given. */
  key?: { checks: Check[]; labels: Labels; remarks: Remarks }
}

export interface PracticeAnswer extends PracticeBody {
  id: number
  questionId: number
  question: Question
  checks: Check[]
  /** The checks that have a right label, which no amendment has changed since. */
  keyed: Check[]
}

export async function practiceAnswers({ tx, study }: Scope): Promise<PracticeAnswer[]> {
  const rows = await tx.practice.findMany({
    where: { question: { studyId: study.id, excluded: false } },
    include: { question: true },
    orderBy: { id: 'asc' },
  })
  return rows.map(({ id, questionId, body, question: { row } }) => {
    const [{ reading, key }, question] = [JSON.parse(body) as PracticeBody, JSON.parse(row) as Question]
    const checks = askedChecksOf(study.settings.rubric, question, reading)
    const { affected } = changedChecks(key?.checks ?? [], checks)
    const keyed = checks.filter((check) => !affected.includes(check.id))
    return { id, questionId, reading, key, question, checks, keyed }
  })
}
