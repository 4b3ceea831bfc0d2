import { groupBy, indexBy } from '../../domain/collections'
import { resolutionsInForce } from '../../domain/reopening'
import type { Settings } from '../../domain/settings'
import type { Answer, RawAnswer, Reading } from '../../domain/study'
import { readAll, sql, type Db, type Sql } from '../db/database'
import type { Member } from '../db/generated/client'
import { AUTHORS } from './items'
import { UNBLINDED } from './rounds'
import type { Scope } from './scope'
import type { StoredSet, StoredStudy } from './stored-study'

type SetRow = Omit<StoredSet, 'reading' | 'reviews' | 'resolutions'> & {
  reading: string
  reviews: [number, string, string | null][] | null
  resolutions: [number[], string, string][] | null
}

interface Row {
  id: number
  row: string
}

/** A study as the database gives it, not yet parsed. */
export interface StudyRows {
  questions: Row[]
  runs: Row[]
  sets: SetRow[]
  answers: (Row & { twinSetId: number })[]
  judged: (Row & { answerId: number })[]
}

/** A condition on the row `t`, starting with AND, for any of the tables. */
type Filters = Partial<Record<'Question' | 'Run' | 'TwinSet' | 'Answer' | 'JudgeReview', Sql>>

export const readSets = (tx: Db, studyId: number, filter = sql``): Promise<SetRow[]> =>
  readAll(
    tx,
    sql`SELECT t.id, t.key, t."questionId", t.hash, t.reading, t.doubtful, t."handedOut", ${UNBLINDED} AS unblinded,
        array(SELECT "memberId" FROM "Assignment" WHERE "twinSetId" = t.id AND kind = 'review' AND version > 0 AND state <> 'submitted') AS uncounted,
      array(SELECT "memberId" FROM "Assignment" WHERE "twinSetId" = t.id AND kind = 'dispute') AS disputers,
        (SELECT json_agg(json_build_array(a."memberId", r.body, r."answerName") ORDER BY a."memberId") FROM "Assignment" a
          JOIN "Review" r ON r."assignmentId" = a.id AND r.version = a.version WHERE a."twinSetId" = t.id AND a.state = 'submitted') AS reviews,
        (SELECT json_agg(json_build_array(${AUTHORS}, r.body, r.stage) ORDER BY r.id) FROM "Resolution" r WHERE r."twinSetId" = t.id AND r.stage IN ('final', 'reopened', 'cancelled')) AS resolutions
      FROM "TwinSet" t WHERE t."studyId" = ${studyId} ${filter}`,
  )

export async function readRows(tx: Db, studyId: number, only: Filters = {}): Promise<StudyRows> {
  const where = (table: keyof Filters): Sql => sql`WHERE "studyId" = ${studyId} ${only[table] ?? sql``}`
  // Together, so that one reply is taken in while the next is being read.
  const [questions, runs, sets, answers, judged] = await Promise.all([
    readAll<Row>(tx, sql`SELECT id, row FROM "Question" t ${where('Question')} AND NOT excluded`),
    readAll<Row>(tx, sql`SELECT id, row FROM "Run" t ${where('Run')}`),
    readSets(tx, studyId, only.TwinSet),
    readAll<StudyRows['answers'][number]>(tx, sql`SELECT id, "twinSetId", row FROM "Answer" t ${where('Answer')}`),
    readAll<StudyRows['judged'][number]>(
      tx,
      sql`SELECT id, "answerId", row FROM "JudgeReview" t ${where('JudgeReview')}`,
    ),
  ])
  return { questions, runs, sets, answers, judged }
}

const parseSet = (row: SetRow): StoredSet => ({
  ...row,
  reading: JSON.parse(row.reading),
  reviews: (row.reviews ?? []).map(([memberId, body, answerName]) => ({
    memberId,
    body: JSON.parse(body),
    answerName,
  })),
  resolutions: resolutionsInForce(
    (row.resolutions ?? []).map(([by, body, stage]) => ({ by, stage, body: JSON.parse(body) })),
  ),
})

function withReading(raw: RawAnswer, { shown, citations }: Reading): Answer {
  // A file's own citations may have fields that the twin set does not keep.
  return {
    ...raw,
    shown: shown === raw.text ? raw.text : shown,
    citations: raw.citations ? citations.map((one, at) => ({ ...raw.citations![at], ...one })) : citations,
  }
}

export function parseRows(settings: Settings, rows: StudyRows, members: Member[]): StoredStudy {
  const included = new Set(rows.questions.map(({ id }) => id))
  const sets = rows.sets.filter(({ questionId }) => included.has(questionId)).map(parseSet)
  const setById = indexBy(sets, (set) => set.id)
  const judged = groupBy(rows.judged, (row) => row.answerId)
  return {
    settings,
    questions: rows.questions.map(({ id, row }) => ({ id, question: JSON.parse(row) })),
    runs: rows.runs.map(({ row }) => JSON.parse(row)),
    sets,
    answers: rows.answers.map(({ id, twinSetId, row }) => {
      const [raw, set] = [JSON.parse(row) as RawAnswer, setById.get(twinSetId)!]
      const judges = (judged.get(id) ?? []).map((judge) => JSON.parse(judge.row))
      return { id, raw, set, answer: withReading(raw, set.reading), judges }
    }),
    members: indexBy(members, (member) => member.id),
  }
}

/** The whole study, or the study as if it had only this question. */
export async function loadStudy({ tx, study }: Scope, questionId?: number): Promise<StoredStudy> {
  const sets = sql`array(SELECT id FROM "TwinSet" WHERE "questionId" = ${questionId})`
  const only: Filters = {
    Question: sql`AND t.id = ${questionId}`,
    TwinSet: sql`AND t.id = ANY(${sets})`,
    Answer: sql`AND t."twinSetId" = ANY(${sets})`,
    JudgeReview: sql`AND t."answerId" = ANY(array(SELECT id FROM "Answer" WHERE "twinSetId" = ANY(${sets})))`,
  }
  const rows = await readRows(tx, study.id, questionId ? only : {})
  return parseRows(study.settings, rows, await tx.member.findMany({ where: { studyId: study.id } }))
}
