import type { Proposal } from '../../domain/allocation/consensus'
import type { Case } from '../../domain/allocation/standing'
import { askedChecksOf, type Check } from '../../domain/checks'
import { ensure } from '../../domain/collections'
import { countedOpinions, decide, type Decision, type Ruling, type Vote } from '../../domain/final-labels'
import { resolutionsInForce } from '../../domain/reopening'
import type { ReviewRules } from '../../domain/settings'
import {
  givenLabels,
  isFailed,
  type Adjudication,
  type AnswerName,
  type Labels,
  type Question,
  type Reading,
  type Review,
} from '../../domain/study'
import { query, sql, type Sql } from '../db/database'
import type { Assignment } from '../db/generated/client'
import { UNBLINDED } from './rounds'
import type { Scope } from './scope'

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
}

export interface StoredResolution {
  stage: 'proposal' | 'final' | 'late' | 'reopened'
  by: number[]
  body: ResolutionBody
  submission: string | null
}

/** A twin set with all that people have done to it. */
export interface Item {
  id: number
  questionId: number
  question: Question
  reading: Reading
  checks: Check[]
  isLive: boolean
  wanted: number
  places: number
  dispute: number | null
  unblinded: number[]
  turns: Turn[]
  resolutions: StoredResolution[]
  /** The checks that amendments changed, each with the protocol version that did. */
  amendments: ResolutionBody[]
}

interface Row extends Pick<Item, 'id' | 'questionId' | 'isLive' | 'wanted' | 'places' | 'dispute' | 'unblinded'> {
  question: string
  reading: string
  turns:
    | (Omit<Turn, 'review' | 'notes' | 'submissions'> & {
        reviews: [body: string, notes: string | null, submission: string][] | null
      })[]
    | null
  resolutions: (Omit<StoredResolution, 'body'> & { body: string })[] | null
}

/** A resolution `r`'s authors, with an imported name replaced by the member that it is linked to. */
export const AUTHORS = sql`array(SELECT coalesce(m."linkedToId", m.id) FROM unnest(r.by) WITH ORDINALITY author(id, at)
  JOIN "Member" m ON m.id = author.id ORDER BY author.at)`

/** `which` is a condition on the twin set `t`. */
export async function loadItems(
  { tx, study }: Scope,
  which: Sql,
  mark = (statement: Sql): Sql => statement,
): Promise<Item[]> {
  const rows = await query<Row>(
    tx,
    mark(sql`SELECT t.id, t."questionId", t.reading, t.places, t.dispute, t.wanted, ${UNBLINDED} AS unblinded, q.row AS question,
          EXISTS (SELECT FROM "Answer" WHERE "twinSetId" = t.id) AS "isLive",
          (SELECT json_agg(turn) FROM (
            SELECT a.id, a."memberId", a.kind, a.state, a.version, a.locked, a.later, a.ordinal, a."outOf",
              (SELECT json_agg(json_build_array(r.body, r."shownNotes", r.submission) ORDER BY r.version) FROM "Review" r WHERE r."assignmentId" = a.id) AS reviews
            FROM "Assignment" a WHERE a."twinSetId" = t.id ORDER BY a."memberId") turn) AS turns,
          (SELECT json_agg(json_build_object('stage', r.stage, 'by', ${AUTHORS}, 'body', r.body, 'submission', r.submission) ORDER BY r.id)
            FROM "Resolution" r WHERE r."twinSetId" = t.id) AS resolutions
        FROM "TwinSet" t JOIN "Question" q ON q.id = t."questionId" WHERE ${which}`),
  )
  const questions = new Map<number, Question>()
  return rows.map((row) => {
    const question = ensure(questions, row.questionId, () => JSON.parse(row.question) as Question)
    const reading: Reading = JSON.parse(row.reading)
    const turns = (row.turns ?? []).map(({ reviews, ...turn }): Turn => {
      const [body, notes] = reviews?.at(-1) ?? []
      const review: ReviewBody | undefined = body && JSON.parse(body)
      return {
        ...turn,
        review,
        notes: notes ? JSON.parse(notes) : review,
        submissions: reviews?.map((one) => one[2]) ?? [],
      }
    })
    const resolutions = (row.resolutions ?? []).map((resolution) => ({
      ...resolution,
      body: JSON.parse(resolution.body),
    }))
    return {
      ...row,
      question,
      reading,
      turns,
      resolutions: resolutionsInForce(resolutions),
      amendments: resolutions.filter(({ stage }) => stage === 'reopened').map(({ body }) => body),
      checks: askedChecksOf(study.settings.rubric, question, reading),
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
    isLive: set.isLive && !isFailed(set.reading),
    isProposed: proposalsOf(set).length > 0,
  }
}

export function decisionsOf(set: Item, rules: ReviewRules): Decision[] {
  const opinions = countedOpinions({ ...caseOf(set), judges: [] }, rules)
  return set.checks.map((check) => decide(check, opinions, rules))
}
