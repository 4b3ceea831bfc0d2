import { resolutionsInForce } from '../../domain/reopening'
import type { Adjudication, AnswerName, ItemReading, Labels, Review } from '../../domain/study'
import { sql } from '../db/database'
import type { Assignment, TwinSet } from '../db/generated/client'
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
  'id' | 'key' | 'questionId' | 'hash' | 'doubtful' | 'handedOut' | 'unblinded' | 'wanted' | 'places' | 'dispute'
>

/** A twin set with all that people have done to it. */
export interface StoredItem extends Columns {
  reading: ItemReading
  turns: Turn[]
  resolutions: StoredResolution[]
  /** The checks that amendments changed, each with the protocol version that did. */
  amendments: ResolutionBody[]
}

type Version = [body: string, notes: string | null, submission: string, answerName: string | null]

/** Lists in place of objects, since a whole study is read this way. */
export interface ItemRow extends Columns {
  reading: string
  turns: [string, number, string, string, number, boolean, boolean, number, number, Version[] | null][] | null
  resolutions: [StoredResolution['stage'], number[], string, string | null][] | null
}

/** A resolution `r`'s authors, with an imported name replaced by the member that it is linked to. */
const AUTHORS = sql`array(SELECT coalesce(m."linkedToId", m.id) FROM unnest(r.by) WITH ORDINALITY author(id, at)
  JOIN "Member" m ON m.id = author.id ORDER BY author.at)`

/** Whether the twin set `t` still has an answer or a pair. */
export const IS_LIVE = sql`(EXISTS (SELECT FROM "Answer" WHERE "twinSetId" = t.id) OR EXISTS (SELECT FROM "Pair" WHERE "twinSetId" = t.id))`

/** The one way that the twin set `t` is read, by itself or with its whole study. */
export const ITEM_COLUMNS = sql`t.id, t.key, t."questionId", t.hash, t.reading, t.doubtful, t."handedOut", t.wanted, t.places, t.dispute, ${UNBLINDED} AS unblinded,
  (SELECT json_agg(json_build_array(a.id, a."memberId", a.kind, a.state, a.version, a.locked, a.later, a.ordinal, a."outOf",
    (SELECT json_agg(json_build_array(r.body, r."shownNotes", r.submission, r."answerName") ORDER BY r.version) FROM "Review" r WHERE r."assignmentId" = a.id))
    ORDER BY a."memberId") FROM "Assignment" a WHERE a."twinSetId" = t.id) AS turns,
  (SELECT json_agg(json_build_array(r.stage, ${AUTHORS}, r.body, r.submission) ORDER BY r.id) FROM "Resolution" r WHERE r."twinSetId" = t.id) AS resolutions`

export function parseItem(row: ItemRow): StoredItem {
  const turns = (row.turns ?? []).map(
    ([id, memberId, kind, state, version, locked, later, ordinal, outOf, versions]): Turn => {
      const [body, shownNotes, , answerName] = versions?.at(-1) ?? []
      const review: ReviewBody | undefined = body && JSON.parse(body)
      const [notes, submissions] = [shownNotes ? JSON.parse(shownNotes) : review, versions?.map((one) => one[2]) ?? []]
      return {
        id,
        memberId,
        kind,
        state,
        version,
        locked,
        later,
        ordinal,
        outOf,
        review,
        notes,
        submissions,
        answerName,
      }
    },
  )
  const resolutions = (row.resolutions ?? []).map(([stage, by, body, submission]) => ({
    stage,
    by,
    body: JSON.parse(body),
    submission,
  }))
  return {
    ...row,
    reading: JSON.parse(row.reading),
    turns,
    resolutions: resolutionsInForce(resolutions),
    amendments: resolutions.filter(({ stage }) => stage === 'reopened').map(({ body }) => body),
  }
}
