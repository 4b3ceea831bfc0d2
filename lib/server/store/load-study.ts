import { groupBy, indexBy } from '../../domain/collections'
import type { Settings } from '../../domain/settings'
import type { Answer, RawAnswer, Reading } from '../../domain/study'
import { readAll, sql, type Db, type Sql } from '../db/database'
import type { Member } from '../db/generated/client'
import { ITEM_COLUMNS, parseItem, type ItemRow, type Turn } from './read-items'
import type { Scope } from './scope'
import type { StoredSet, StoredStudy } from './stored-study'

interface Row {
  id: number
  row: string
}

export interface PairRow {
  id: number
  first: string
  second: string
  twinSetId: number
}

/** A study as the database gives it, not yet parsed. */
export interface StudyRows {
  questions: Row[]
  runs: Row[]
  sets: ItemRow[]
  answers: (Row & { twinSetId: number })[]
  judged: (Row & { answerId: number })[]
  pairs: (PairRow & { judges: string })[]
}

/** A condition on the row `t`, starting with AND, for any of the tables. */
type Filters = Partial<Record<'Question' | 'Run' | 'TwinSet' | 'Answer' | 'JudgeReview' | 'Pair', Sql>>

export const readSets = (tx: Db, studyId: number, filter = sql``): Promise<ItemRow[]> =>
  readAll(tx, sql`SELECT ${ITEM_COLUMNS} FROM "TwinSet" t WHERE t."studyId" = ${studyId} ${filter}`)

export async function readRows(tx: Db, studyId: number, only: Filters = {}): Promise<StudyRows> {
  const where = (table: keyof Filters): Sql => sql`WHERE "studyId" = ${studyId} ${only[table] ?? sql``}`
  // Together, so that one reply is taken in while the next is being read.
  const [questions, runs, sets, answers, judged, pairs] = await Promise.all([
    readAll<Row>(tx, sql`SELECT id, row FROM "Question" t ${where('Question')} AND NOT excluded`),
    readAll<Row>(tx, sql`SELECT id, row FROM "Run" t ${where('Run')}`),
    readSets(tx, studyId, only.TwinSet),
    readAll<StudyRows['answers'][number]>(tx, sql`SELECT id, "twinSetId", row FROM "Answer" t ${where('Answer')}`),
    readAll<StudyRows['judged'][number]>(
      tx,
      sql`SELECT id, "answerId", row FROM "JudgeReview" t ${where('JudgeReview')}`,
    ),
    readAll<StudyRows['pairs'][number]>(
      tx,
      sql`SELECT id, first, second, judges, "twinSetId" FROM "Pair" t ${where('Pair')}`,
    ),
  ])
  return { questions, runs, sets, answers, judged, pairs }
}

/** Keeps only what counts, and who else was involved. */
function parseSet(row: ItemRow): StoredSet {
  const { id, key, questionId, hash, reading, doubtful, handedOut, unblinded, turns, resolutions } = parseItem(row)
  const membersWho = (test: (turn: Turn) => boolean): number[] => turns.filter(test).map(({ memberId }) => memberId)
  return {
    id,
    key,
    questionId,
    hash,
    reading,
    doubtful,
    handedOut,
    unblinded,
    uncounted: membersWho(({ review, state }) => !!review && state !== 'submitted'),
    disputers: membersWho(({ kind }) => kind === 'dispute'),
    reviews: turns.flatMap(({ memberId, review, state, answerName = null }) =>
      review && state === 'submitted' ? { memberId, body: review, answerName } : [],
    ),
    resolutions: resolutions.filter(({ stage }) => stage === 'final'),
  }
}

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
    pairs: rows.pairs.map(({ id, first, second, judges, twinSetId }) => {
      const [a, seed, question] = first.split('\t') as [string, string, string]
      const pair = { question, seed: Number(seed), a, b: second.slice(0, second.indexOf('\t')) }
      return { id, pair, set: setById.get(twinSetId)!, judges: JSON.parse(judges) }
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
    Pair: sql`AND t."twinSetId" = ANY(${sets})`,
    JudgeReview: sql`AND t."answerId" = ANY(array(SELECT id FROM "Answer" WHERE "twinSetId" = ANY(${sets})))`,
  }
  const rows = await readRows(tx, study.id, questionId ? only : {})
  return parseRows(study.settings, rows, await tx.member.findMany({ where: { studyId: study.id } }))
}
