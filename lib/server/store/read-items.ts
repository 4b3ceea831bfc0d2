import { compareText } from '../../domain/collections'
import { resolutionsInForce } from '../../domain/reopening'
import type { Adjudication, AnswerName, ItemReading, Labels, Review } from '../../domain/study'
import { sql, type Sql } from '../db/database'
import type { Assignment, TwinSet } from '../db/generated/client'
import type { Marks } from '../db/staging'
import { UNBLINDED } from './rounds'

/** A row of `reviews.jsonl` or `adjudications.jsonl`, less the answer and the people. */
export type ReviewBody = Omit<Review, keyof AnswerName | 'reviewer' | 'kind' | 'labels'> & {
  labels: Labels
  protocol?: number
  /** An amendment took some of its labels back. */
  amended?: boolean
  /** Checks that were reopened after its author had seen the others' labels in a consensus. */
  after_consensus?: string[]
}
export type ResolutionBody = Omit<Adjudication, keyof AnswerName | 'by'> & {
  protocol?: number
  /** Why it was sent back, with systems' names hidden. */
  shown_reason?: string
}

export interface Turn extends Pick<
  Assignment,
  'id' | 'memberId' | 'kind' | 'state' | 'version' | 'locked' | 'later' | 'ordinal' | 'outOf'
> {
  review?: ReviewBody
  /** What an adjudicator may read of the review's notes. */
  notes?: Pick<ReviewBody, 'note' | 'remarks'>
  submissions: string[]
  /** The answer that an imported review came with. */
  answerName?: string | null
}

export interface StoredResolution {
  stage: 'proposal' | 'final' | 'late' | 'reopened' | 'cancelled'
  by: number[]
  body: ResolutionBody
  submission: string | null
}

type Columns = Pick<
  TwinSet,
  | 'id'
  | 'key'
  | 'questionId'
  | 'hash'
  | 'sentences'
  | 'doubtful'
  | 'handedOut'
  | 'unblinded'
  | 'wanted'
  | 'places'
  | 'dispute'
>

/** A twin set with all that people have done to it. */
export interface StoredItem extends Columns {
  reading: ItemReading
  turns: Turn[]
  resolutions: StoredResolution[]
  /** The checks that amendments changed, each with the protocol version that did. */
  amendments: ResolutionBody[]
}

type Version = [
  version: number,
  body: ReviewBody,
  notes: Turn['notes'] | null,
  submission: string,
  answerName: string | null,
]

/** Lists in place of objects, since a whole study is read this way. */
export type PackedItem = [
  ...[id: number, key: string, questionId: number, hash: string, reading: ItemReading, doubtful: string[]],
  ...[handedOut: boolean, wanted: number, places: number, dispute: number | null, unblinded: number[]],
  turns: [string, number, string, string, number, boolean, boolean, number, number, Version[]][],
  resolutions: [StoredResolution['stage'], number[], ResolutionBody, string | null][],
  sentences: number | null,
]

export interface ItemRow {
  questionId: number
  item: string
}

/** A resolution `r`'s authors, with an imported name replaced by the member that it is linked to. */
const AUTHORS = sql`array(SELECT coalesce(m."linkedToId", m.id) FROM unnest(r.by) WITH ORDINALITY author(id, at)
  JOIN "Member" m ON m.id = author.id ORDER BY author.at)`

/** Whether the twin set `t` still has an answer or a pair. */
export const IS_LIVE = sql`(EXISTS (SELECT FROM "Answer" WHERE "twinSetId" = t.id) OR EXISTS (SELECT FROM "Pair" WHERE "twinSetId" = t.id))`

// The sum keeps the planner from walking the ids.
const upTo = (mark?: number): Sql => (mark === undefined ? sql`` : sql`AND r.id + 0 <= ${mark}::int`)

/**
 * The one way that the twin set `t` is read, by itself or with its whole study. It is a JSON text, joined by hand: the
 * stored bodies are JSON already, and would otherwise be escaped here and parsed twice there.
 */
export const packedItem = (
  asOf?: Marks,
): Sql => sql`concat('[', t.id, ',"', t.key, '",', t."questionId", ',"', t.hash, '",', t.reading, ',', to_json(coalesce(t.doubtful, '{}')),
  ',', t."handedOut"::text, ',', t.wanted, ',', t.places, ',', coalesce(t.dispute::text, 'null'), ',', to_json(${UNBLINDED}), ',[',
  (SELECT string_agg(concat('["', a.id, '",', a."memberId", ',"', a.kind, '","', a.state, '",', a.version, ',', a.locked::text, ',',
      a.later::text, ',', a.ordinal, ',', a."outOf", ',[',
      (SELECT string_agg(concat('[', r.version, ',', r.body, ',', coalesce(r."shownNotes", 'null'), ',',
          coalesce(to_json(r.submission)::text, 'null'), ',', coalesce(to_json(r."answerName")::text, 'null'), ']'), ',')
        FROM "Review" r WHERE r."assignmentId" = a.id ${upTo(asOf?.Review)}), ']]'), ',')
    FROM "Assignment" a WHERE a."twinSetId" = t.id), '],[',
  (SELECT string_agg(concat('["', r.stage, '",', to_json(${AUTHORS}), ',', r.body, ',', coalesce(to_json(r.submission)::text, 'null'), ']'), ',' ORDER BY r.id)
    FROM "Resolution" r WHERE r."twinSetId" = t.id ${upTo(asOf?.Resolution)}), '],', coalesce(t.sentences::text, 'null'), ']')`

export const ITEM_COLUMNS = sql`t."questionId", ${packedItem()} AS item`

function unpackTurn(packed: PackedItem[11][number]): Turn {
  const [id, memberId, kind, state, version, locked, later, ordinal, outOf, versions] = packed
  const [, review, shownNotes, , answerName] = versions.sort((a, b) => a[0] - b[0]).at(-1) ?? []
  const [notes, submissions] = [shownNotes ?? review, versions.map((one) => one[3])]
  return { id, memberId, kind, state, version, locked, later, ordinal, outOf, review, notes, submissions, answerName }
}

export function unpackItem(packed: PackedItem): StoredItem {
  const [id, key, questionId, hash, reading, doubtful, handedOut, wanted, places, dispute, unblinded] = packed
  const resolutions = packed[12].map(([stage, by, body, submission]) => ({ stage, by, body, submission }))
  return {
    id,
    key,
    questionId,
    hash,
    reading,
    sentences: packed[13],
    doubtful,
    handedOut,
    wanted,
    places,
    dispute,
    unblinded,
    turns: packed[11].map(unpackTurn).sort((a, b) => a.memberId - b.memberId || compareText(a.kind, b.kind)),
    resolutions: resolutionsInForce(resolutions),
    amendments: resolutions.filter(({ stage }) => stage === 'reopened').map(({ body }) => body),
  }
}

export const parseItem = ({ item }: ItemRow): StoredItem => unpackItem(JSON.parse(item))
