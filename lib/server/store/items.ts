import type { Proposal } from '../../domain/allocation/consensus'
import type { Case } from '../../domain/allocation/standing'
import { askedChecksOf, needsReview, type Check } from '../../domain/checks'
import { ensure } from '../../domain/collections'
import { countedOpinions, decide, type Decision, type Ruling, type Vote } from '../../domain/final-labels'
import { shareOf } from '../../domain/sample'
import type { ReviewRules } from '../../domain/settings'
import { givenLabels, type Question } from '../../domain/study'
import { often, query, sql, type Sql } from '../db/database'
import { requireFollowed } from './due'
import { IS_LIVE, ITEM_COLUMNS, parseItem, type ItemRow, type StoredItem, type Turn } from './read-items'
import type { Scope } from './scope'
import { UNSUITED } from './tags'

/** What is handed out: a twin set, with its question and the checks that are put to a person. */
export interface Item extends StoredItem {
  question: Question
  checks: Check[]
  /** It has answers, and is in the sample if there is one. */
  isLive: boolean
  /** It would be live, but for the sample. */
  isOutside: boolean
  /** Members whose tags keep them from it. */
  unsuited: number[]
  needsReview: boolean
}

export const itemsWithIds = (scope: Scope, ids: number[]): Promise<Item[]> =>
  loadItems(scope, sql`t.id = ANY(${ids}::int[])`, often)

/** `which` is a condition on the twin set `t`. */
export async function loadItems(scope: Scope, which: Sql, mark = (statement: Sql): Sql => statement): Promise<Item[]> {
  const { tx, study } = scope
  const rows = await query<ItemRow & { question: string; isLive: boolean; isSampled: boolean; unsuited: number[] }>(
    tx,
    mark(sql`SELECT ${ITEM_COLUMNS}, q.row AS question, ${UNSUITED} AS unsuited,
        t.draw < ${shareOf(study.settings.review)}::float8 AS "isSampled", ${IS_LIVE} AS "isLive"
      FROM "TwinSet" t JOIN "Question" q ON q.id = t."questionId" WHERE ${which}`),
  )
  await requireFollowed(scope, sql`${rows.map((row) => row.questionId)}::int[]`)
  const questions = new Map<number, Question>()
  return rows.map((row) => {
    const [item, question] = [
      parseItem(row),
      ensure(questions, row.questionId, () => JSON.parse(row.question) as Question),
    ]
    const checks = askedChecksOf(study.settings.rubric, question, item.reading)
    return {
      ...item,
      question,
      isLive: row.isLive && row.isSampled,
      isOutside: row.isLive && !row.isSampled,
      unsuited: row.unsuited,
      checks,
      needsReview: needsReview(study.settings.rubric, item.reading, checks),
    }
  })
}

export const amendedSince = (set: Item, protocol: number): string[] =>
  set.amendments.filter((one) => one.protocol! > protocol).flatMap(({ labels }) => Object.keys(labels))

export const submittedReviews = (set: Item): Turn[] =>
  set.turns.filter((turn) => turn.kind === 'review' && turn.state === 'submitted')

/** The proposals made since the dispute was last resolved. */
export function proposalsOf({ resolutions }: Item): Proposal[] {
  return resolutions
    .slice(resolutions.findLastIndex(({ stage }) => stage === 'final') + 1)
    .filter(({ stage }) => stage === 'proposal')
    .map(({ by, body }) => ({ by: by[0]!, labels: givenLabels(body.labels), reason: body.reason }))
}

export function caseOf(set: Item): Case & { humans: (Vote & { turn: Turn })[] } {
  const finals = set.resolutions.filter(({ stage }) => stage === 'final')
  return {
    checks: set.checks,
    humans: submittedReviews(set).map((turn) => ({
      reviewer: String(turn.memberId),
      labels: turn.review!.labels,
      blind: turn.review!.blind,
      turn,
    })),
    rulings: finals.map(({ by, body }): Ruling => ({ by: by.map(String), labels: body.labels, blind: body.blind })),
    holds: set.turns.filter((turn) => turn.kind === 'review' && turn.state === 'held').length,
    isLive: set.isLive && set.needsReview,
    isProposed: proposalsOf(set).length > 0,
  }
}

export function decisionsOf(set: Item, rules: ReviewRules): Decision[] {
  const opinions = countedOpinions({ ...caseOf(set), judges: [] }, rules)
  return set.checks.map((check) => decide(check, opinions, rules))
}
