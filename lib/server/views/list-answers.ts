import type { AnswerRow, AnswerStatus } from '../../contracts/pages'
import type { JudgeCell } from '../../contracts/studies'
import { unique } from '../../domain/collections'
import type { MetricId } from '../../domain/metrics'
import { shareOf } from '../../domain/sample'
import type { RawAnswer, Reading } from '../../domain/study'
import { questionText } from '../../present/wording'
import type { Person } from '../access/actor'
import { readStudy } from '../access/scope'
import { countOf, query, sql, type Sql } from '../db/database'
import { figuresInSight } from '../sight/report'
import { isSeenBy, sightOf } from '../sight/stage'
import { outlineOf } from '../store/outline'
import { excerptOf } from '../store/reading-views'
import type { MemberScope } from '../store/scope'
import { searchAnswers } from './search-answers'

export interface AnswerFilter {
  search?: string
  status?: AnswerStatus
  system?: string
  /** With `system`: give each answer's part in this metric, worst first. */
  metric?: MetricId
  /** Without `system`. */
  cell?: JudgeCell
  page: number
}

export interface AnswerList {
  rows: AnswerRow[]
  total: number
  pages: number
  systems: string[]
  /** Some answers' systems and statuses are hidden from the caller. A filter on either leaves those out. */
  isBlind: boolean
  /** The same goes for those outside the sample, which unblinding does not cover. */
  isBlindOutside: boolean
}

const PAGE = 50

const ofSystem = (system: string): Sql =>
  sql`EXISTS (SELECT FROM "Answer" WHERE "twinSetId" = t.id AND system = ${system})`
const withIds = (ids: number[]): Sql => sql`t.id = ANY(${ids}::int[])`

/** The status of the twin set `t`. A stored reading starts with its shown text, which a failed answer lacks. */
const statusOf = (isSeen: Sql, isKnownOutside: Sql): Sql =>
  sql`CASE WHEN ${isKnownOutside} THEN 'unsampled' WHEN NOT ${isSeen} THEN NULL WHEN starts_with(t.reading, '{"shown":""') THEN 'failed'
        WHEN t.dispute IS NOT NULL THEN 'disputed' WHEN t.wanted > 0 THEN 'waiting' ELSE 'decided' END`

interface Narrowing {
  /** A condition that says something of an answer's system or labels. */
  telling?: Sql
  found?: number[]
  parts?: Map<number, number>
}

async function listPage(
  scope: MemberScope,
  filter: AnswerFilter,
  { telling, found, parts }: Narrowing,
): Promise<AnswerList> {
  const { tx, study } = scope
  const { through, isBlind } = await sightOf(scope)
  const isUnblinded = isSeenBy(scope)
  const status = statusOf(isUnblinded, sql`t.id <= ${through} AND t.draw >= ${shareOf(study.settings.review)}::float8`)
  const conditions = [
    telling && sql`${telling} AND ${isUnblinded}`,
    found && withIds(found),
    filter.status && sql`${status} = ${filter.status}`,
  ].filter((one) => !!one)
  const matches = conditions.reduce(
    (all, one) => sql`${all} AND ${one}`,
    sql`t."studyId" = ${study.id} AND EXISTS (SELECT FROM "Answer" WHERE "twinSetId" = t.id)`,
  )
  const worstFirst = parts
    ? sql`(${JSON.stringify(Object.fromEntries(parts))}::text::jsonb ->> t.id::text)::float8,`
    : sql``
  const page = await query<{
    id: number
    key: string
    reading: string
    question: string
    status: AnswerStatus | null
    twins: string[] | null
  }>(
    tx,
    sql`SELECT t.id, t.key, t.reading, q.row AS question, ${status} AS status,
          CASE WHEN ${isUnblinded} THEN array(SELECT row FROM "Answer" WHERE "twinSetId" = t.id ORDER BY id) END AS twins
        FROM unnest(array(SELECT t.id FROM "TwinSet" t WHERE ${matches} ORDER BY ${worstFirst} t."questionId", t.key
          LIMIT ${PAGE} OFFSET ${(filter.page - 1) * PAGE})) WITH ORDINALITY chosen(id, at)
        JOIN "TwinSet" t USING (id) JOIN "Question" q ON q.id = t."questionId" ORDER BY chosen.at`,
  )
  const rows = page.map(({ id, key, reading, question, status, twins }) => ({
    key,
    question: questionText(JSON.parse(question)),
    excerpt: excerptOf((JSON.parse(reading) as Reading).shown),
    status,
    runs:
      twins &&
      twins
        .map((row): RawAnswer => JSON.parse(row))
        .filter(({ system }) => !filter.system || system === filter.system)
        .map(({ system, seed }) => ({ system, seed })),
    score: parts && (parts.get(id) ?? null),
  }))
  const outline = await outlineOf(scope)
  const total = conditions.length ? await countOf(tx, sql`FROM "TwinSet" t WHERE ${matches}`) : outline.sets
  return {
    rows,
    total,
    pages: Math.ceil(total / PAGE),
    systems: unique(outline.runs.map(({ system }) => system)).sort(),
    isBlind,
    isBlindOutside: scope.member.unblindedBelow < 1,
  }
}

/** One row for each set of twins. Neither the order nor any filter tells a blind owner whose an answer is. */
export async function listAnswers(actor: Person, name: string, filter: AnswerFilter): Promise<AnswerList> {
  const { cell, system, metric } = filter
  const search = filter.search?.trim()
  const studyId = await readStudy(actor, name, 'see_results', async ({ study }) => study.id)
  const figures = cell || metric ? (await figuresInSight(actor, name)).figures : undefined
  const narrowing = {
    telling: cell ? withIds(figures!.setsIn(cell)) : system ? ofSystem(system) : undefined,
    found: search ? await searchAnswers(studyId, search) : undefined,
    parts: system && metric ? figures!.partsIn(system, metric) : undefined,
  }
  return readStudy(actor, name, 'see_results', (scope) => listPage(scope, filter, narrowing))
}
