import type { Input, Reply } from '../../contracts/routes'
import { sameTerms, standingProposal } from '../../domain/allocation/consensus'
import { standingOf } from '../../domain/allocation/standing'
import { canonical, sameValue } from '../../domain/collections'
import { Problem } from '../../domain/problem'
import { AS_AGREED, takenBack, without } from '../../domain/reopening'
import { givenLabels, type Labels } from '../../domain/study'
import { labelsHash, sha256 } from '../../folder/files'
import { labelErrors } from '../../present/checks'
import type { Person } from '../access/actor'
import { readStudy, requireOpen } from '../access/scope'
import { writeTogether } from '../access/write-together'
import { execute, often, sql } from '../db/database'
import { notFound } from '../not-found'
import { disputeOf, isDisputeFor } from '../sight/open-disputes'
import { teamOf } from '../sight/team'
import { eventInsert, recordEvent } from '../store/events'
import { amendedSince, caseOf, proposalsOf, type Item } from '../store/items'
import { loadOwnTurn } from '../store/own-turn'
import type { ResolutionBody, StoredResolution, Turn } from '../store/read-items'
import { isClosed, type MemberScope } from '../store/scope'
import { fillDisputes } from './dispute-queue'
import type { Sent } from './dispute-tally'
import { checksToResolve, disputeView, revisedLabels, standingLabels, versionOf } from './dispute-view'
import { requireLive } from './pass-on'

const LATE =
  'This dispute went to someone else while you were away. Your resolution is kept in your history, but does not count.'

const lastSentBy = (set: Item, member: number): StoredResolution | undefined =>
  set.resolutions.findLast(({ by }) => by.includes(member))

/** Keeps the disputed checks, those that it overrules, and those of the resolution that it revises. */
function labelsOf(scope: MemberScope, set: Item, sent: Labels): Labels {
  const rules = scope.study.settings.review
  const needed = checksToResolve(set, rules)
  const revised = revisedLabels(set, rules, scope.member.id)
  const restored = takenBack(sent)
  const given = without({ ...revised, ...sent }, restored)
  const faults = labelErrors(given, set.checks, needed)
  if (faults.length > 0)
    throw new Problem(
      'invalid',
      'The resolution leaves out a disputed check, or has a label that the answer does not.',
      faults,
    )
  const standing = standingLabels(set, rules)
  const kept = set.checks.filter(
    (check) =>
      needed.includes(check) || check.id in revised || (check.id in given && given[check.id] !== standing[check.id]),
  )
  return Object.fromEntries(kept.map(({ id }) => [id, given[id] ?? AS_AGREED]))
}

/** Whoever made the resolution in force may revise it within the round, or their own proposal, while all who made it are blind. */
function mayRevise(scope: MemberScope, set: Item, turn: Turn): boolean {
  const last = set.resolutions.findLast(({ stage }) => stage !== 'late')
  if (turn.state !== 'submitted' || !last?.by.includes(scope.member.id)) return false
  const isFixed = last.stage === 'final' && (turn.locked || set.dispute !== null)
  return !isFixed && !last.by.some((author) => set.unblinded.includes(author))
}

const counts = async (scope: MemberScope, set: Item, turn: Turn): Promise<boolean> =>
  turn.state === 'held' ||
  mayRevise(scope, set, turn) ||
  isDisputeFor(scope.member.id, set, await teamOf(scope), scope.study.settings.review)

function isStale(scope: MemberScope, set: Item, turn: Turn, { version, follows = [] }: Input<'resolve'>): boolean {
  const own = set.resolutions.filter(({ submission }) => follows.includes(submission!)).length
  return (version ?? Infinity) + own < versionOf(set, scope.study.settings.review, turn)
}

/** A request's id, for a sender who gave none. */
const fingerprint = ({ id, reason }: Input<'resolve'>, labels: Labels): string =>
  sha256(canonical([id, labels, reason]))

async function append(
  scope: MemberScope,
  set: Item,
  turn: Turn,
  input: Input<'resolve'>,
  labels: Labels,
): Promise<Sent> {
  const { tx, study, member, via } = scope
  const isCounted = await counts(scope, set, turn)
  if (!isCounted && turn.state !== 'released')
    throw new Problem('too_late', 'This resolution can no longer be revised.')
  const { reviewers, isProvisional } = disputeOf(set, study.settings.review)
  const consensus = reviewers.includes(member.id)
  if (isStale(scope, set, turn, input))
    throw new Problem(
      'stale',
      consensus
        ? 'The proposal changed after you read it, so this was not saved.'
        : 'You have saved another version of this resolution elsewhere, and that one stands.',
    )
  const given = without(labels, takenBack(labels))
  if (Object.keys(given).length === 0) throw new Problem('too_late', 'This answer is no longer in dispute.')

  const proposals = consensus ? proposalsOf(set) : []
  const offer = standingProposal(proposals)
  // Only a sender who says which proposal they read can reword it. Otherwise its labels confirm it, reason and all.
  const confirms =
    input.version === undefined &&
    offer &&
    !offer.supporters.includes(member.id) &&
    sameValue(offer.proposal.labels, labels)
  const reason = confirms ? offer.proposal.reason : input.reason
  const { supporters } = standingProposal([...proposals, { by: member.id, labels, reason }])!
  const isAgreed = !consensus || reviewers.every((reviewer) => supporters.includes(reviewer))
  const stage = !isCounted ? 'late' : isAgreed ? 'final' : 'proposal'
  const by =
    stage === 'final' ? supporters.toSorted((a, b) => Number(b === member.id) - Number(a === member.id)) : [member.id]
  const body: ResolutionBody = {
    labels,
    reason,
    // It rests on reviews that were not blind, so it stops counting when they do.
    blind: !isProvisional,
    // A consensus is only as much a person's work as the proposal that it confirms.
    via:
      stage === 'final' &&
      set.resolutions.slice(set.resolutions.length - supporters.length + 1).some((one) => one.body.via === 'token')
        ? 'token'
        : via,
    protocol: study.protocolVersion,
  }

  const submission = input.submission ?? fingerprint(input, labels)
  set.resolutions.push({ stage, by, body, submission })
  Object.assign(turn, { state: isCounted ? 'submitted' : 'late', version: turn.version + 1 })
  const { dispute } = standingOf(caseOf(set), study.settings.review)
  const proposed = { type: 'proposed', reason: input.reason } as const
  if (stage === 'final' && reason !== input.reason) await recordEvent(scope, proposed, set.id)
  await execute(
    tx,
    often(sql`WITH resolution AS (
        INSERT INTO "Resolution" ("twinSetId", stage, by, body, submission)
        VALUES (${set.id}, ${stage}, ${by}::int[], ${JSON.stringify(body)}, ${submission})),
      turn AS (
        UPDATE "Assignment" SET state = ${turn.state}, version = ${turn.version}, later = false, "submittedAt" = now() WHERE id = ${turn.id}::uuid),
      others AS (
        UPDATE "Assignment" SET state = 'released'
        WHERE ${dispute === null} AND "twinSetId" = ${set.id} AND kind = 'dispute' AND state = 'held' AND id <> ${turn.id}::uuid),
      standing AS (UPDATE "TwinSet" SET dispute = ${dispute} WHERE id = ${set.id})
      ${eventInsert(scope, stage === 'final' ? { type: 'resolved', consensus, labels: labelsHash(given) } : proposed, set.id)}`),
  )
  return { reason, isSettled: dispute === null }
}

function isRepeat(scope: MemberScope, set: Item, turn: Turn, input: Input<'resolve'>, labels: Labels): boolean {
  if (set.resolutions.some(({ submission }) => submission === input.submission)) return true
  const last = lastSentBy(set, scope.member.id)
  const rules = scope.study.settings.review
  // Sending the same again on a dispute that has come back is insisting, not repeating.
  const hasReadReply =
    proposalsOf(set).length > 0 && last !== set.resolutions.at(-1) && input.version === versionOf(set, rules, turn)
  if (!last || turn.state === 'held' || hasReadReply) return false
  const standing = standingLabels(set, rules)
  return (
    last.submission === fingerprint(input, labels) ||
    sameTerms(
      { ...last.body, labels: { ...standing, ...givenLabels(last.body.labels) } },
      { ...input, labels: { ...standing, ...labels } },
    )
  )
}

export async function submitResolution(actor: Person, input: Input<'resolve'>): Promise<Reply<'resolve'>> {
  const { queue, isLate } = await writeTogether(actor, { assignment: input.id }, 'resolve', async (scope) => {
    const { set, turn } = await loadOwnTurn(scope, input.id, 'dispute')
    // With no version given, a hold that was taken back may be from before any amendment.
    const readAt = input.protocol ?? (turn.state === 'released' ? 0 : Infinity)
    if (amendedSince(set, readAt).length > 0)
      throw new Problem(
        'amended',
        'This answer’s checks were amended after you read it. If it is still disputed, it will come back.',
      )
    const labels = labelsOf(scope, set, input.labels)
    const wasHeld = turn.state === 'held'
    let sent: Sent | undefined
    if (!isRepeat(scope, set, turn, input, labels)) {
      requireLive(set)
      requireOpen(scope)
      if (turn.state === 'recused')
        throw new Problem('too_late', 'You gave this dispute up, so it cannot be resolved now.')
      sent = await append(scope, set, turn, input, labels)
    }
    return { isLate: turn.state === 'late', queue: await fillDisputes(scope, { sent: wasHeld ? sent : undefined }) }
  })
  if (isLate) throw new Problem('late', LATE)
  return queue
}

export function readResolution(actor: Person, { id }: Input<'dispute'>): Promise<Reply<'dispute'>> {
  return readStudy(actor, { assignment: id }, 'resolve', async (scope) => {
    const { set, turn } = await loadOwnTurn(scope, id, 'dispute')
    const last = lastSentBy(set, scope.member.id)
    if (!last && turn.state !== 'held') throw notFound()
    // It would show the labels that the other reviewer has given since.
    const isToReview = ({ kind, memberId, state }: Turn): boolean =>
      kind === 'review' && memberId === scope.member.id && (state === 'held' || state === 'released')
    if (set.turns.some(isToReview) && set.wanted > 0)
      throw new Problem('too_late', 'An amendment has reopened this answer, so it is in review again.')
    const dispute = disputeView(scope, set, turn)
    // Where some were resolved at another time, the last resolution does not have them all.
    const earlier =
      last?.stage === 'final' && set.dispute === null ? standingLabels(set, scope.study.settings.review) : {}
    const undisputed = dispute.checks.filter(({ disputed }) => !disputed).map((check) => check.id)
    return {
      dispute,
      resolution: last
        ? { labels: { ...without(earlier, undisputed), ...givenLabels(last.body.labels) }, reason: last.body.reason }
        : null,
      revisable: set.isLive && !isClosed(scope) && (await counts(scope, set, turn)),
    }
  })
}
