import type { Input, Reply } from '../../contracts/routes'
import { standingProposal } from '../../domain/allocation/consensus'
import { labelErrors } from '../../domain/checks'
import { sameValue } from '../../domain/collections'
import { notFound, Problem } from '../../domain/problem'
import type { Labels } from '../../domain/study'
import { labelsHash } from '../../folder/files'
import type { Person } from '../access/actor'
import { readStudy, requireOpen, writeStudy } from '../access/scope'
import { disputeOf, isTurnOf, teamOf } from '../sight/open-disputes'
import { recordEvent } from '../store/events'
import {
  amendedSince,
  proposalsOf,
  type ResolutionBody,
  type StoredResolution,
  type Turn,
  type Item,
} from '../store/items'
import { loadOwnTurn } from '../store/own-turn'
import { isClosed, type MemberScope } from '../store/scope'
import { settle } from '../store/settle'
import { fillDisputes } from './dispute-queue'
import { checksToResolve, disputeView, standingLabels } from './dispute-view'

const LATE =
  'This dispute went to someone else while you were away. Your resolution is kept in your history, but does not count.'

const lastSentBy = (set: Item, member: number): StoredResolution | undefined =>
  set.resolutions.findLast(({ by }) => by[0] === member)

/** Keeps the disputed checks, and those that it overrules. */
function labelsOf(scope: MemberScope, set: Item, given: Labels): Labels {
  const rules = scope.study.settings.review
  const needed = checksToResolve(set, rules)
  const faults = labelErrors(given, set.checks, needed)
  if (faults.length > 0)
    throw new Problem(
      'invalid',
      'The resolution leaves out a disputed check, or has a label that the answer does not.',
      faults,
    )
  const standing = standingLabels(set, rules)
  const kept = set.checks.filter(
    (check) => needed.includes(check) || (given[check.id] !== undefined && given[check.id] !== standing[check.id]),
  )
  return Object.fromEntries(kept.map(({ id }) => [id, given[id]!]))
}

/** Whoever made the resolution in force may revise it, or their own proposal, while they are still blind. */
function mayRevise(scope: MemberScope, set: Item, turn: Turn): boolean {
  const { id } = scope.member
  const last = set.resolutions.findLast(({ stage }) => stage !== 'late')
  const hasMovedOn = last?.stage === 'final' && set.dispute !== null
  return turn.state === 'submitted' && !!last?.by.includes(id) && !hasMovedOn && !set.unblinded.includes(id)
}

async function append(
  scope: MemberScope,
  set: Item,
  turn: Turn,
  input: Input<'resolve'>,
  labels: Labels,
): Promise<void> {
  const { tx, study, member, via } = scope
  const rules = study.settings.review
  const counts =
    turn.state === 'held' || mayRevise(scope, set, turn) || isTurnOf(member.id, set, await teamOf(scope), rules)
  if (!counts && turn.state !== 'released') throw new Problem('too_late', 'This resolution can no longer be revised.')

  const { reviewers, isProvisional } = disputeOf(set, rules)
  const consensus = reviewers.includes(member.id)
  const { proposal, supporters } = standingProposal([
    ...(consensus ? proposalsOf(set) : []),
    { by: member.id, labels, reason: input.reason },
  ])!
  const isAgreed = !consensus || reviewers.every((reviewer) => supporters.includes(reviewer))
  const stage = !counts ? 'late' : isAgreed ? 'final' : 'proposal'
  const by =
    stage === 'final' ? supporters.toSorted((a, b) => Number(b === member.id) - Number(a === member.id)) : [member.id]
  const body: ResolutionBody = {
    labels,
    reason: stage === 'final' ? proposal.reason : input.reason,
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

  await tx.resolution.create({
    data: { twinSetId: set.id, stage, by, body: JSON.stringify(body), submission: input.submission },
  })
  Object.assign(turn, { state: counts ? 'submitted' : 'late', version: turn.version + 1 })
  await tx.assignment.update({
    where: { id: turn.id },
    data: { state: turn.state, version: turn.version, later: false, submittedAt: new Date() },
  })
  await settle(scope, [set.id])
  await recordEvent(
    scope,
    stage === 'final'
      ? { type: 'resolved', consensus, labels: labelsHash(labels) }
      : { type: 'proposed', reason: input.reason },
    set.id,
  )
}

export async function submitResolution(actor: Person, input: Input<'resolve'>): Promise<Reply<'resolve'>> {
  const { queue, isLate } = await writeStudy(actor, { assignment: input.id }, 'resolve', async (scope) => {
    const { set, turn } = await loadOwnTurn(scope, input.id, 'dispute')
    // With no version given, a hold that was taken back may be from before any amendment.
    const readAt = input.protocol ?? (turn.state === 'released' ? 0 : Infinity)
    if (amendedSince(set, readAt).length > 0)
      throw new Problem(
        'amended',
        'This answer’s checks were amended after you read it. If it is still disputed, it will come back.',
      )
    const last = lastSentBy(set, scope.member.id)
    const labels = labelsOf(scope, set, input.labels)
    const standing = standingLabels(set, scope.study.settings.review)
    // Sending the same again on a dispute that has come back is insisting, not repeating.
    const isSame =
      turn.state !== 'held' &&
      !!last &&
      last.body.reason.includes(input.reason) &&
      (last.by.length > 1 || last.body.reason === input.reason)
    const isRepeat =
      (isSame && sameValue({ ...standing, ...labels }, { ...standing, ...last.body.labels })) ||
      set.resolutions.some(({ submission }) => submission === input.submission)
    if (!isRepeat) {
      requireOpen(scope)
      if (turn.state === 'recused')
        throw new Problem('too_late', 'You gave this dispute up, so it cannot be resolved now.')
      await append(scope, set, turn, input, labels)
    }
    return { isLate: turn.state === 'late', queue: await fillDisputes(scope) }
  })
  if (isLate) throw new Problem('late', LATE)
  return queue
}

export function readResolution(actor: Person, { id }: Input<'dispute'>): Promise<Reply<'dispute'>> {
  return readStudy(actor, { assignment: id }, 'resolve', async (scope) => {
    const { set, turn } = await loadOwnTurn(scope, id, 'dispute')
    const last = set.resolutions.findLast(({ by }) => by.includes(scope.member.id))
    if (!last) throw notFound()
    const { labels, reason } = last.body
    return {
      dispute: disputeView(scope, set, turn),
      resolution: { labels, reason },
      revisable: mayRevise(scope, set, turn) && !isClosed(scope),
    }
  })
}
