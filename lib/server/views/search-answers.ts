import { unique } from '../../domain/collections'
import type { Question, Reading } from '../../domain/study'
import { db, query, readAll, sql, type Sql } from '../db/database'
import { heavy } from '../jobs/heavy'

/** The twin sets whose question or shown text has these words. The caller has been authorised. */
export const searchAnswers = heavy('searchAnswers', async (studyId: number, words: string): Promise<number[]> => {
  const has = (text: string): boolean => text.toLowerCase().includes(words.toLowerCase())
  // The database passes over the texts that lack its longest plain part, which JSON and case leave as it is.
  const [plain = ''] = (words.match(/[A-Za-z0-9 ]+/g) ?? []).sort((a, b) => b.length - a.length)
  const mayHave = (json: Sql): Sql => sql`strpos(lower(${json} COLLATE "C"), ${plain.toLowerCase()}) > 0`
  const questions = await readAll<{ id: number; row: string }>(
    db(),
    sql`SELECT id, row FROM "Question" t WHERE "studyId" = ${studyId} AND ${mayHave(sql`row`)}`,
    ({ row }) => has((JSON.parse(row) as Question).question),
  )
  const asked = await query<{ id: number }>(
    db(),
    sql`SELECT id FROM "TwinSet" WHERE "questionId" = ANY(${questions.map(({ id }) => id)}::int[])`,
  )
  const sets = await readAll<{ id: number; reading: string }>(
    db(),
    sql`SELECT id, reading FROM "TwinSet" t WHERE "studyId" = ${studyId} AND ${mayHave(sql`reading`)}`,
    ({ reading }) => has((JSON.parse(reading) as Reading).shown),
  )
  return unique([...asked, ...sets].map(({ id }) => id))
})
