import type { AnswerList, AnswerRow, AnswerStatus } from '../../contracts/pages'
import type { Opening } from '../../domain/behind'
import { unique } from '../../domain/collections'
import { shareOf } from '../../domain/sample'
import type { RawAnswer, Reading } from '../../domain/study'
import { metricsOf } from '../../present/breakdowns'
import { questionText } from '../../present/wording'
import type { Person } from '../access/actor'
import { readStudy } from '../access/scope'
import { countOf, idsOf, query, sql, type Sql } from '../db/database'
import type { Listed } from '../sight/figures'
import { figuresInSight } from '../sight/report'
import { isSeenBy, sightOf } from '../sight/stage'
import { outlineOf } from '../store/outline'
import { excerptOf } from '../store/reading-views'
import type { MemberScope } from '../store/scope'
import { searchAnswers } from './search-answers'

export interface AnswerFilter extends Opening {
  search?: string
  status?: AnswerStatus
  page: number
}

const PAGE = 50

const withIds = (ids: number[]): Sql => sql`t.id = ANY(${ids}::int[])`

/** The status of the twin set `t`. A stored reading starts with its shown text, which a failed answer lacks. */
const statusOf = (scope: MemberScope, through: number): Sql =>
  sql`CASE WHEN t.id <= ${through} AND t.draw >= ${shareOf(scope.study.settings.review)}::float8 THEN 'unsampled' WHEN NOT ${isSeenBy(scope)} THEN NULL WHEN starts_with(t.reading, '{"shown":""') THEN 'failed'
        WHEN t.dispute IS NOT NULL THEN 'disputed' WHEN t.wanted > 0 THEN 'waiting' ELSE 'decided' END`

/** What a status implies, in terms that an index can find. */
const IMPLIED: Partial<Record<AnswerStatus, Sql>> = {
  disputed: sql`AND t.dispute IS NOT NULL`,
  waiting: sql`AND t.wanted > 0`,
}

const hasStatus = (scope: MemberScope, through: number, status: AnswerStatus): Sql =>
  sql`t.id <= ${through} ${IMPLIED[status] ?? sql``} AND ${statusOf(scope, through)} = ${status}`

/** By twin set, in the order given. */
async function rowsOf(scope: MemberScope, ids: number[], through: number): Promise<Map<number, AnswerRow>> {
  const { tx } = scope
  const isUnblinded = isSeenBy(scope)
  const sets = await query<{
    id: number
    key: string
    reading: string
    question: string
    status: AnswerStatus | null
    twins: string[] | null
  }>(
    tx,
    sql`SELECT t.id, t.key, t.reading, q.row AS question, ${statusOf(scope, through)} AS status,
        CASE WHEN ${isUnblinded} THEN array(SELECT row FROM "Answer" WHERE "twinSetId" = t.id ORDER BY id) END AS twins
      FROM unnest(${ids}::int[]) WITH ORDINALITY chosen(id, at)
      JOIN "TwinSet" t USING (id) JOIN "Question" q ON q.id = t."questionId" ORDER BY chosen.at`,
  )
  return new Map(
    sets.map(({ id, key, reading, question, status, twins }) => [
      id,
      {
        key,
        question: questionText(JSON.parse(question)),
        excerpt: excerptOf((JSON.parse(reading) as Reading).shown),
        status,
        runs: twins && twins.map((row): RawAnswer => JSON.parse(row)).map(({ system, seed }) => ({ system, seed })),
      },
    ]),
  )
}

type Page = Pick<AnswerList, 'rows' | 'total' | 'answers'>

/** A row for each set of twins. */
async function listSets(
  scope: MemberScope,
  { system, status, page }: AnswerFilter,
  through: number,
  found?: number[],
): Promise<Page> {
  const { tx, study } = scope
  const isUnblinded = isSeenBy(scope)
  const conditions = [
    found && withIds(found),
    status && hasStatus(scope, through, status),
    system && isUnblinded,
  ].filter((one) => !!one)
  const own = sql`FROM "Answer" WHERE "twinSetId" = t.id ${system ? sql`AND system = ${system}` : sql``}`
  const matches = conditions.reduce(
    (all, one) => sql`${all} AND ${one}`,
    sql`t."studyId" = ${study.id} AND EXISTS (SELECT ${own})`,
  )
  // The index that gives this order has every study's twin sets. The sum keeps the planner from walking the ids.
  const question = (end: Sql): Sql => sql`(SELECT ${end}(id + 0) FROM "Question" WHERE "studyId" = ${study.id})`
  const chosen = await idsOf(
    tx,
    sql`SELECT t.id FROM "TwinSet" t WHERE ${matches} AND t."questionId" BETWEEN ${question(sql`min`)} AND ${question(sql`max`)}
      ORDER BY t."questionId", t.key LIMIT ${PAGE} OFFSET ${(page - 1) * PAGE}`,
  )
  const rows = [...(await rowsOf(scope, chosen, through)).values()]
  if (!system) {
    const total = conditions.length
      ? await countOf(tx, sql`FROM "TwinSet" t WHERE ${matches}`)
      : (await outlineOf(scope)).sets
    return { rows, total }
  }
  const [counts] = await query<{ total: number; answers: number }>(
    tx,
    sql`SELECT count(*)::int AS total, coalesce(sum((SELECT count(*) ${own})), 0)::int AS answers FROM "TwinSet" t WHERE ${matches}`,
  )
  return { rows: rows.map((row) => ({ ...row, runs: row.runs!.filter((run) => run.system === system) })), ...counts! }
}

/** A row for each answer, twins too, since each counts in the figure. */
async function listParts(
  scope: MemberScope,
  { status, page }: AnswerFilter,
  through: number,
  { parts, runOf }: Listed,
  found?: number[],
): Promise<Page> {
  const isNarrowed = status ?? scope.member.unblindedBelow < 1
  const allowed = isNarrowed
    ? await idsOf(
        scope.tx,
        sql`SELECT id FROM "TwinSet" t WHERE "studyId" = ${scope.study.id} AND ${isSeenBy(scope)}
      ${status ? sql`AND ${hasStatus(scope, through, status)}` : sql``}`,
      )
    : undefined
  const limits = [found, allowed].flatMap((ids) => (ids ? new Set(ids) : []))
  const matching = parts.filter(({ set }) => limits.every((ids) => ids.has(set)))
  const shown = matching.slice((page - 1) * PAGE, page * PAGE)
  const sets = await rowsOf(
    scope,
    shown.map(({ set }) => set),
    through,
  )
  return {
    rows: shown.flatMap(({ set, row, ...part }) =>
      sets.has(set) ? { ...sets.get(set)!, runs: [runOf(row)], part } : [],
    ),
    total: matching.length,
  }
}

/** Neither the order nor any filter tells a blind owner whose an answer is. */
export async function listAnswers(actor: Person, name: string, filter: AnswerFilter): Promise<AnswerList> {
  const search = filter.search?.trim()
  const studyId = await readStudy(actor, name, 'see_results', async ({ study }) => study.id)
  const inSight =
    (filter.system ?? filter.judge ?? filter.group ?? filter.question) ? await figuresInSight(actor, name) : undefined
  const listed = inSight?.figures.behind(filter)
  const found = search ? await searchAnswers(studyId, search) : undefined
  return readStudy(actor, name, 'see_results', async (scope) => {
    const { through, isBlind } = await sightOf(scope)
    const page = await (listed
      ? listParts(scope, filter, through, listed, found)
      : listSets(scope, filter, through, found))
    const report = inSight?.figures.report

    return {
      ...page,
      pages: Math.ceil(page.total / PAGE),
      systems: unique((await outlineOf(scope)).runs.map(({ system }) => system)).sort(),
      metrics: report ? metricsOf(report) : [],
      figure: listed
        ? { total: listed.isPartial ? null : listed.total, kind: listed.total.kind, scales: report!.scales }
        : null,
      isBlind,
      hasSample: shareOf(scope.study.settings.review) < 1,
      isBlindOutside: scope.member.unblindedBelow < 1,
    }
  })
}
