import type { Question, Reading } from '../../domain/study'
import { db, readAll, sql } from '../db/database'
import { heavy } from '../jobs/heavy'

/** The twin sets whose question or shown text has these words. The caller has been authorised. */
export const searchAnswers = heavy('searchAnswers', async (studyId: number, words: string): Promise<number[]> => {
  const has = (text: string): boolean => text.toLowerCase().includes(words.toLowerCase())
  const questions = await readAll<{ id: number; row: string }>(
    db(),
    sql`SELECT id, row FROM "Question" t WHERE "studyId" = ${studyId}`,
    ({ row }) => has((JSON.parse(row) as Question).question),
  )
  const asking = new Set(questions.map(({ id }) => id))
  const sets = await readAll<{ id: number; questionId: number; reading: string }>(
    db(),
    sql`SELECT id, "questionId", reading FROM "TwinSet" t WHERE "studyId" = ${studyId}`,
    ({ questionId, reading }) => asking.has(questionId) || has((JSON.parse(reading) as Reading).shown),
  )
  return sets.map(({ id }) => id)
})
