import type { DisputeView } from '../../contracts/work'
import { standingProposal } from '../../domain/allocation/consensus'
import { disputedChecks } from '../../domain/allocation/standing'
import type { Check } from '../../domain/checks'
import { sameValue } from '../../domain/collections'
import type { Decision } from '../../domain/final-labels'
import { sum } from '../../domain/numbers'
import type { ReviewRules } from '../../domain/settings'
import type { Labels } from '../../domain/study'
import { countedTurns } from '../sight/open-disputes'
import { caseOf, decisionsOf, proposalsOf, type Item } from '../store/items'
import { secretShare } from '../store/order'
import type { Turn } from '../store/read-items'
import { checkView, readingView } from '../store/reading-views'
import type { MemberScope } from '../store/scope'

/** The checks that a resolution must label. Once it is resolved, these are the ones that a revision must. */
export function checksToResolve(set: Item, rules: ReviewRules): Check[] {
  const subject = caseOf(set)
  const open = disputedChecks(subject, rules)
  if (open.length > 0) return open
  // Asked of the labels and not of the votes, some of which may have been set aside since.
  const [standing, agreed] = [standingLabels(set, rules), agreedLabels(set, rules)]
  const wasSentBack = (id: string): boolean => set.resolutions.some(({ body }) => body.labels[id] === null)
  return set.checks.filter(({ id }) => id in standing && (!(id in agreed) || wasSentBack(id)))
}

const labelsIn = (decisions: Decision[]): Labels =>
  Object.fromEntries(decisions.flatMap(({ check, label }) => (label === null ? [] : [[check.id, label]])))

/** The labels that stand as things are. Ratings that differ within a tolerance leave none, so any label overrules them. */
export const standingLabels = (set: Item, rules: ReviewRules): Labels =>
  labelsIn(decisionsOf(set, rules).filter(({ among }) => !among))

/** What its reviewers agreed. Of ratings that differ, it is the middle one. */
const agreedLabels = (set: Item, rules: ReviewRules): Labels =>
  labelsIn(decisionsOf({ ...set, resolutions: [] }, rules))

/** What they had agreed, where a resolution says otherwise. */
function overruledLabels(set: Item, rules: ReviewRules): Labels {
  const now = decisionsOf(set, rules)
  const outcome = ({ among, label }: Decision): unknown => among ?? label
  return labelsIn(
    decisionsOf({ ...set, resolutions: [] }, rules).filter((was, at) => !sameValue(outcome(was), outcome(now[at]!))),
  )
}

/** What a revision by this member takes over: all that they have resolved, so that none of it keeps the old reason. */
export const revisedLabels = (set: Item, rules: ReviewRules, member: number): Labels =>
  disputedChecks(caseOf(set), rules).length > 0
    ? {}
    : labelsIn(decisionsOf(set, rules).filter(({ ruling }) => ruling?.by.includes(String(member))))

export function versionOf(set: Item, rules: ReviewRules, turn: Turn): number {
  const reviewers = countedTurns(set, rules).map(({ memberId }) => memberId)
  if (!reviewers.includes(turn.memberId)) return turn.version
  return sum(set.turns.map((one) => (one.kind === 'dispute' && reviewers.includes(one.memberId) ? one.version : 0)))
}

export function disputeView({ study, member }: MemberScope, set: Item, turn: Turn): DisputeView {
  const rules = study.settings.review
  const placeOf = (review: Turn): number => secretShare(study.secret, turn.id, review.id)
  const reviews = countedTurns(set, rules).sort((a, b) => placeOf(a) - placeOf(b))
  const disputed = checksToResolve(set, rules)
  const [settled, overruled] = [standingLabels(set, rules), overruledLabels(set, rules)]
  const own = reviews.findIndex((review) => review.memberId === member.id)
  // A third person decides afresh, and is not shown what the reviewers proposed to each other.
  const standing = own < 0 ? undefined : standingProposal(proposalsOf(set))
  return {
    id: turn.id,
    protocol: study.protocolVersion,
    version: versionOf(set, rules, turn),
    ...readingView(set),
    later: turn.later,
    checks: set.checks.map((check) => ({
      ...checkView(check),
      disputed: disputed.includes(check),
      votes: reviews.map(({ review }) => review!.labels[check.id] ?? 'no_label'),
      remarks: reviews.map(({ notes }) => notes?.remarks?.[check.id] ?? {}),
      settled: disputed.includes(check) ? null : (settled[check.id] ?? null),
      sent_back: set.resolutions.findLast(({ body }) => body.labels[check.id] === null)?.body.shown_reason,
      overruled: overruled[check.id],
    })),
    notes: reviews.map(({ notes }) => notes?.note ?? ''),
    own: own < 0 ? null : own,
    proposal: standing
      ? {
          labels: standing.proposal.labels,
          reason: standing.proposal.reason,
          own: standing.supporters.includes(member.id),
        }
      : null,
  }
}
