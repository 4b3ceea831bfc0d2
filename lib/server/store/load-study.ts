import { setImmediate } from 'node:timers/promises'
import { raw } from 'sql-template-tag'
import { chunks, extended, groupBy, indexBy } from '../../domain/collections'
import { questionsPerPart } from '../../domain/parts'
import type { Settings } from '../../domain/settings'
import type { Answer, Preference, Question, RawAnswer, Reading, Review, Run } from '../../domain/study'
import { countOf, db, idsOf, often, query, sql, type Db, type Sql } from '../db/database'
import type { Member } from '../db/generated/client'
import { isPublished } from '../db/staging'
import { packedItem, unpackItem, type PackedItem, type Turn } from './read-items'
import type { Scope } from './scope'
import type { StoredSet, StoredStudy } from './stored-study'

/** A study's tables, not yet joined. */
export interface StudyRows {
  questions: [id: number, question: Question][]
  runs: [id: number, run: Run][]
  sets: StoredSet[]
  answers: [id: number, twinSetId: number, raw: RawAnswer][]
  judged: [id: number, answerId: number, review: Review][]
  pairs: [id: number, twinSetId: number, first: string, second: string, judges: Preference[]][]
}

const PAGE = 1000

/** A row crosses as one JSON list that starts with its id: each further column would cost more than parsing it does. */
const listOf = (...columns: string[]): Sql => raw(`concat('[', id, ',', ${columns.join(", ',', ")}, ']')`)

const PACKED = {
  Question: listOf('row'),
  Run: listOf('row'),
  TwinSet: packedItem(),
  Answer: listOf('"twinSetId"', 'row'),
  JudgeReview: listOf('"answerId"', 'row'),
  Pair: listOf('"twinSetId"', 'to_json(first)', 'to_json(second)', 'judges'),
}

/** A condition on the row `t`, starting with AND, for any of the tables. */
type Filters = Partial<Record<keyof typeof PACKED, Sql>>

/** Each page is parsed as it comes, so that a study is never held twice. */
async function readTable<Row, Packed extends [number, ...unknown[]] = [number]>(
  tx: Db,
  table: keyof Filters,
  studyId: number,
  {
    filter = sql``,
    packed = PACKED[table],
    unpack = (row) => row as unknown as Row,
  }: { filter?: Sql; packed?: Sql; unpack?: (row: Packed) => Row },
): Promise<Row[]> {
  const rows: Row[] = []
  const pageAfter = (id: number): Promise<{ json: string }[]> =>
    query(
      tx,
      often(sql`SELECT ${packed} AS json FROM ${raw(`"${table}"`)} t
          WHERE t."studyId" = ${studyId} ${filter} AND t.id > ${id} ORDER BY t.id LIMIT ${PAGE}`),
    )
  const takeIn = (page: { json: string }[]): void => page.forEach(({ json }) => rows.push(unpack(JSON.parse(json))))
  let page = await pageAfter(0)
  // The next page is asked for first, so that the database, on another thread, reads it meanwhile.
  while (page.length === PAGE)
    [page] = await Promise.all([pageAfter(parseInt(page.at(-1)!.json.slice(1, 12))), setImmediate(page).then(takeIn)])
  takeIn(page)
  return rows
}

export const readReadings = (tx: Db, studyId: number, ids: number[]): Promise<[id: number, reading: Reading][]> =>
  readTable(tx, 'TwinSet', studyId, { filter: sql`AND t.id = ANY(${ids}::int[])`, packed: listOf('reading') })

export const readQuestions = (tx: Db, studyId: number, filter = sql``): Promise<StudyRows['questions']> =>
  readTable(tx, 'Question', studyId, { filter: sql`${filter} AND NOT excluded` })

const NONE = sql`AND false`

const ofSets = (ids: Sql): Filters => ({
  TwinSet: sql`AND t.id = ANY(${ids})`,
  Answer: sql`AND t."twinSetId" = ANY(${ids})`,
  Pair: sql`AND t."twinSetId" = ANY(${ids})`,
  JudgeReview: sql`AND t."answerId" = ANY(array(SELECT id FROM "Answer" WHERE "twinSetId" = ANY(${ids})))`,
})

const ofQuestions = (ids: number[]): Filters => ({
  ...ofSets(sql`array(SELECT id FROM "TwinSet" WHERE "questionId" = ANY(${ids}::int[]))`),
  Question: sql`AND t.id = ANY(${ids}::int[])`,
})

/** It passes over any rows that are staged. */
export async function readRows({ tx, study, asOf }: Scope, only: Filters = {}): Promise<StudyRows> {
  const filter = (table: keyof Filters): Sql =>
    sql`${only[table] ?? sql``} ${study.staging ? sql`AND t.id <= ${study.staging.marks[table]}` : sql``}`
  const read = async <Part extends keyof StudyRows>(table: keyof Filters): Promise<StudyRows[Part][number][]> =>
    only[table] === NONE ? [] : readTable(tx, table, study.id, { filter: filter(table) })
  const [sets, answers, questions, runs, judged, pairs] = await Promise.all([
    readTable(tx, 'TwinSet', study.id, { filter: filter('TwinSet'), packed: packedItem(asOf), unpack: unpackSet }),
    read<'answers'>('Answer'),
    only.Question === NONE ? [] : readQuestions(tx, study.id, filter('Question')),
    read<'runs'>('Run'),
    read<'judged'>('JudgeReview'),
    read<'pairs'>('Pair'),
  ])
  return { sets, answers, questions, runs, judged, pairs }
}

/** These questions with all that belongs to them, and no runs. */
export const readRowsOfQuestions = (scope: Scope, ids: number[]): Promise<StudyRows> =>
  readRows(scope, { ...ofQuestions(ids), Run: NONE })

/** These twin sets and what is in them, with no questions and no runs. */
export const readBareSets = (scope: Scope, ids: number[]): Promise<StudyRows> =>
  readRows(scope, { ...ofSets(sql`${ids}::int[]`), Question: NONE, Run: NONE })

/** These twin sets and what is in them, with their questions or else with all questions and runs. */
export async function readRowsOfSets(scope: Scope, ids: number[], around: 'own' | 'all'): Promise<StudyRows> {
  const parts = around === 'all' ? [await readRows(scope, ofSets(sql`'{}'::int[]`))] : []
  for (const some of chunks(ids, PAGE - 1)) {
    const own = sql`AND t.id = ANY(array(SELECT "questionId" FROM "TwinSet" WHERE id = ANY(${some}::int[])))`
    parts.push(
      await readRows(scope, {
        ...ofSets(sql`${some}::int[]`),
        Question: around === 'own' ? own : NONE,
        Run: NONE,
      }),
    )
  }
  const merged = <Row extends [number, ...unknown[]]>(of: (part: StudyRows) => Row[]): Row[] =>
    [...indexBy(parts.flatMap(of), ([id]) => id).values()].sort((a, b) => a[0] - b[0])
  return {
    questions: merged(({ questions }) => questions),
    runs: merged(({ runs }) => runs),
    sets: parts.flatMap(({ sets }) => sets).sort((a, b) => a.id - b.id),
    answers: merged(({ answers }) => answers),
    judged: merged(({ judged }) => judged),
    pairs: merged(({ pairs }) => pairs),
  }
}

/** Keeps only what counts, and who else was involved. */
function unpackSet(packed: PackedItem): StoredSet {
  const { id, key, questionId, hash, reading, sentences, doubtful, handedOut, unblinded, turns, resolutions } =
    unpackItem(packed)
  const membersWho = (test: (turn: Turn) => boolean): number[] => turns.filter(test).map(({ memberId }) => memberId)
  return {
    id,
    key,
    questionId,
    hash,
    reading,
    sentences,
    doubtful,
    handedOut,
    unblinded,
    uncounted: membersWho(({ review, state }) => !!review && state !== 'submitted'),
    disputers: membersWho(({ kind }) => kind === 'dispute'),
    reviews: turns
      .filter(({ review, state }) => review && state === 'submitted')
      .map(({ memberId, review, answerName = null }) => ({ memberId, body: review!, answerName })),
    resolutions: resolutions.filter(({ stage }) => stage === 'final'),
  }
}

function withReading(raw: RawAnswer, { reading: { shown, citations }, sentences }: StoredSet): Answer {
  // Most answers are shown as they are, and one copy of the text is enough.
  if (raw.text === shown) raw.text = shown
  // A file's own citations may have fields that the twin set does not keep.
  const answer = extended(raw, {
    shown,
    citations: raw.citations ? citations.map((one, at) => ({ ...raw.citations![at], ...one })) : citations,
  })
  if (sentences !== null) answer.sentences ??= sentences
  return answer
}

export function joinRows(settings: Settings, rows: StudyRows, members: Member[]): StoredStudy {
  const included = new Set(rows.questions.map(([id]) => id))
  const sets = rows.sets.filter(({ questionId }) => included.has(questionId))
  const setById = indexBy(sets, (set) => set.id)
  const judged = groupBy(rows.judged, ([, answerId]) => answerId)
  return {
    settings,
    questions: rows.questions.map(([id, question]) => ({ id, question })),
    runs: rows.runs.map(([, run]) => run),
    sets,
    answers: rows.answers.map(([id, twinSetId, raw]) => {
      const [set, judges] = [setById.get(twinSetId)!, (judged.get(id) ?? []).map(([, , review]) => review)]

      return { id, raw, set, answer: withReading(raw, set), judges }
    }),
    pairs: rows.pairs.map(([id, twinSetId, first, second, judges]) => {
      const [a, seed, question] = first.split('\t') as [string, string, string]
      const pair = { question, seed: Number(seed), a, b: second.slice(0, second.indexOf('\t')) }
      return { id, pair, set: setById.get(twinSetId)!, judges }
    }),
    members: indexBy(members, (member) => member.id),
  }
}

const withMembers = async ({ tx, study }: Scope, rows: StudyRows): Promise<StoredStudy> =>
  joinRows(study.settings, rows, await tx.member.findMany({ where: { studyId: study.id } }))

/** The whole study, or the study as if it had only this question. */
export async function loadStudy(scope: Scope, questionId?: number): Promise<StoredStudy> {
  return withMembers(scope, await readRows(scope, questionId ? ofQuestions([questionId]) : {}))
}

/** The study as if it had only these twin sets and their questions, and no runs. */
export const loadSets = async (scope: Scope, ids: number[]): Promise<StoredStudy> =>
  withMembers(scope, await readRowsOfSets(scope, ids, 'own'))

/** The ids of each part's questions: as they were added, or by name. */
export async function questionsByPart({ tx, study, asOf }: Scope, order: 'id' | 'name' = 'id'): Promise<number[][]> {
  const upTo = asOf ? sql`AND id <= ${asOf.Question}` : sql``
  const [questions, sets] = await Promise.all([
    idsOf(
      tx,
      sql`SELECT id FROM "Question" WHERE "studyId" = ${study.id} AND NOT excluded ${upTo} ORDER BY ${order === 'id' ? sql`id` : sql`name COLLATE "C"`}`,
    ),
    countOf(tx, sql`FROM "TwinSet" WHERE "studyId" = ${study.id}`),
  ])
  return [...chunks(questions, questionsPerPart(questions.length, sets))]
}

/** As `loadSets`, for the twin sets `t` that meet a condition. Outside a transaction it looks in steps, which others can go between. */
export async function loadSetsWhere(scope: Scope, which: Sql): Promise<StoredStudy> {
  const { tx, study } = scope
  const steps =
    tx === db()
      ? (await questionsByPart(scope)).map((ids) => sql`t."questionId" = ANY(${ids}::int[])`)
      : [sql`t."studyId" = ${study.id}`]
  const found: number[][] = []
  for (const step of steps)
    found.push(
      await idsOf(
        tx,
        sql`SELECT t.id FROM "TwinSet" t WHERE ${step} ${isPublished(study)} AND (${which}) ORDER BY t."questionId"`,
      ),
    )
  return loadSets(scope, found.flat())
}
