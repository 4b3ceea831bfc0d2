import type { Input, Reply } from '../../contracts/routes'
import type { ReviewContent } from '../../contracts/work'
import { limitOf } from '../../domain/allocation/seats'
import { standingOf } from '../../domain/allocation/standing'
import { sameValue } from '../../domain/collections'
import { Problem } from '../../domain/problem'
import { quotesOf, strayQuotes } from '../../domain/quotes'
import { without } from '../../domain/reopening'
import type { Remarks } from '../../domain/study'
import { labelsHash } from '../../folder/files'
import { labelErrors } from '../../present/checks'
import type { Person } from '../access/actor'
import { requireOpen } from '../access/scope'
import { writeTogether } from '../access/write-together'
import { execute, often, sql } from '../db/database'
import { eventInsert } from '../store/events'
import { amendedSince, caseOf, submittedReviews, type Item } from '../store/items'
import type { OwnTurn } from '../store/mixed-turn'
import { loadOwnTurn } from '../store/own-turn'
import type { ReviewBody, Turn } from '../store/read-items'
import { isSwapped } from '../store/reading-views'
import type { MemberScope } from '../store/scope'
import { isSeated, retakeSeat } from '../store/seats'
import { appendMixed } from './mix'
import { ownVersions } from './own-versions'
import { requireLive } from './pass-on'
import { fillQueue } from './review-queue'

/** One answer left open over lunch should not set the pace. */
const LONGEST_TIMED_MS = 30 * 60_000

const LATE =
  'This answer went to someone else while you were away. Your review is kept in your history, but does not count.'

/** Lays a submission over the labels that an amendment kept. Those that were locked stay as they are. */
function withKept({ review, state, locked }: Turn, input: ReviewContent, stale: string[]): ReviewContent {
  const given = { note: input.note, labels: without(input.labels, stale), remarks: without(input.remarks, stale) }
  if (!review?.amended) return given
  const kept = locked && state !== 'submitted' ? review.labels : {}
  return {
    note: given.note || review.note,
    labels: { ...review.labels, ...given.labels, ...kept },
    remarks: { ...without(review.remarks, Object.keys(without(given.labels, Object.keys(kept)))), ...given.remarks },
  }
}

/** Checks a review against its answer, and drops its empty notes. */
function contentOf(set: Item, turn: Turn, input: Input<'review'>): ReviewContent {
  const stale = amendedSince(set, input.protocol ?? Infinity)
  const { labels, note, remarks = {} } = withKept(turn, input, stale)
  const faults = labelErrors(
    labels,
    set.checks,
    set.checks.filter(({ id }) => !stale.includes(id)),
  )
  const kept: Remarks = {}
  for (const [check, remark] of Object.entries(remarks)) {
    const { shown } = set.reading
    if (!set.checks.some(({ id }) => id === check)) faults.push(`remarks.${check}: this answer has no such check`)
    for (const field of strayQuotes(shown, remark))
      faults.push(
        `remarks.${check}.${field}: is not in the answer${field === 'quote' ? '' : ', or not at those offsets'}`,
      )
    const quotes = quotesOf(shown, { quotes: remark.quotes })
    const said = {
      note: remark.note?.trim() || undefined,
      quote: remark.quote || undefined,
      quotes: quotes.length ? quotes : undefined,
    }
    if (Object.values(said).some(Boolean)) kept[check] = said
  }
  if (faults.length > 0)
    throw new Problem('invalid', 'The review is not complete, or has a label that the answer does not.', faults)
  const ordered = Object.fromEntries(set.checks.filter(({ id }) => id in labels).map(({ id }) => [id, labels[id]!]))
  return { labels: ordered, note: note?.trim() || undefined, remarks: Object.keys(kept).length ? kept : undefined }
}

/** Whether a first submission still has its place. One that was released may take any that is free. */
const hasPlace = ({ study, member }: MemberScope, set: Item, turn: Turn): boolean =>
  (turn.version > 0 || member.reviewed < limitOf(member, study.settings.review)) &&
  (turn.state === 'held' ||
    ((set.places > 0 || (set.isOutside && submittedReviews(set).length < study.settings.review.reviewers)) &&
      isSeated(member) &&
      member.stage === 'reviewing' &&
      !set.unblinded.includes(turn.memberId) &&
      !set.turns.some((other) => other.memberId === turn.memberId && other.kind === 'dispute')))

/** A mixed-in answer that went back is of no use from someone who may have seen its labels since, or has no seat. */
const isLapsedCopy = ({ member }: MemberScope, { turn, mixed }: OwnTurn): boolean =>
  !!mixed &&
  turn.state === 'released' &&
  (member.stage !== 'reviewing' || member.unblindedThrough > 0 || !isSeated(member))

async function isStale({ tx }: MemberScope, turn: Turn, { version, follows = [] }: Input<'review'>): Promise<boolean> {
  const seen = Math.max(version ?? Infinity, turn.submissions.findLastIndex((one) => follows.includes(one)) + 1)
  if (seen >= turn.version) return false
  const rows = await tx.review.findMany({ where: { assignmentId: turn.id }, orderBy: { version: 'asc' } })
  return ownVersions(rows).some((own) => own > seen)
}

async function append(
  scope: MemberScope,
  { set, turn, mixed }: OwnTurn,
  content: ReviewContent,
  input: Input<'review'>,
): Promise<void> {
  const { tx, study, member, via } = scope
  const isFirst = turn.state !== 'submitted'
  const isWhole = set.checks.every(({ id }) => id in content.labels)
  const activeMs = input.active_ms === undefined ? undefined : Math.round(Math.min(input.active_ms, LONGEST_TIMED_MS))
  const total = activeMs === undefined ? turn.review?.active_ms : activeMs + (turn.review?.active_ms ?? 0)
  const review: ReviewBody = {
    ...content,
    blind: true,
    via,
    active_ms: total,
    protocol: study.protocolVersion,
    amended: turn.review?.amended || !isWhole || undefined,
    guess: turn.review?.guess,
    swapped: set.reading.rival && isSwapped(turn),
    after_consensus: turn.review?.after_consensus,
  }
  if (turn.version === 0 && activeMs !== undefined)
    Object.assign(member, { timed: member.timed + 1, activeMs: member.activeMs + activeMs })
  if (mixed) return appendMixed(scope, turn, mixed, review, input.submission)
  const counted = !isFirst || hasPlace(scope, set, turn)
  Object.assign(turn, { review, version: turn.version + 1, state: !counted ? 'late' : isWhole ? 'submitted' : 'held' })
  if (isFirst && counted && isWhole) member.reviewed++

  const { wanted, places, dispute } = standingOf(caseOf(set), study.settings.review)
  await execute(
    tx,
    often(sql`WITH review AS (
          INSERT INTO "Review" ("assignmentId", version, body, submission)
          VALUES (${turn.id}::uuid, ${turn.version}, ${JSON.stringify(review)}, ${input.submission ?? null})),
        turn AS (
          UPDATE "Assignment" SET state = ${turn.state}, version = ${turn.version}, later = false, "submittedAt" = coalesce("submittedAt", now())
          WHERE id = ${turn.id}::uuid),
        standing AS (UPDATE "TwinSet" SET wanted = ${wanted}, places = ${places}, dispute = ${dispute} WHERE id = ${set.id})
        ${eventInsert(scope, { type: 'reviewed', version: isFirst ? 1 : turn.version, counted: counted && isWhole, labels: labelsHash(content.labels) }, set.id)}`),
  )
}

export async function submitReview(actor: Person, input: Input<'review'>): Promise<Reply<'review'>> {
  const { queue, isLate } = await writeTogether(actor, { assignment: input.id }, 'review', async (scope) => {
    await retakeSeat(scope)
    const own = await loadOwnTurn(scope, input.id, 'review')
    const { set, turn } = own
    const content = contentOf(set, turn, input)
    const { labels, note, remarks } = turn.review ?? {}
    const isRepeat =
      (turn.state !== 'held' && sameValue(content, { labels, note, remarks })) ||
      turn.submissions.includes(input.submission!)
    if (!isRepeat) {
      // One that was begun before the sample was cut is kept, and counts if it grows again.
      if (!set.isOutside) requireLive(set)
      requireOpen(scope)
      if (turn.state === 'recused' || isLapsedCopy(scope, own))
        throw new Problem('too_late', 'This answer is no longer yours to review.')
      if (turn.state === 'late') throw new Problem('too_late', LATE)
      if (turn.locked && turn.state === 'submitted')
        throw new Problem('too_late', 'This review can no longer be revised. Your earlier version stands.')
      if (await isStale(scope, turn, input))
        throw new Problem('stale', 'You have saved another version of this review elsewhere, and that one stands.')
      await append(scope, own, content, input)
    }
    return { queue: await fillQueue(scope), isLate: turn.state === 'late' }
  })
  // Thrown after the commit, because the late review is kept.
  if (isLate) throw new Problem('late', LATE)
  return queue
}
