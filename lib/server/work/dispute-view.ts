import type { DisputeView } from '../../contracts/work'
import { standingProposal } from '../../domain/allocation/consensus'
import { disputedChecks } from '../../domain/allocation/standing'
import type { Check } from '../../domain/checks'
import { countedOpinions, decide } from '../../domain/final-labels'
import type { ReviewRules } from '../../domain/settings'
import type { Labels } from '../../domain/study'
import { countedTurns } from '../sight/open-disputes'
import { caseOf, proposalsOf, type Turn, type Item } from '../store/items'
import { secretShare } from '../store/order'
import { checkView, readingView } from '../store/reading-views'
import type { MemberScope } from '../store/scope'

/** The checks that a resolution must label. Once it is resolved, these are the ones that a revision must. */
export function checksToResolve(set: Item, rules: ReviewRules): Check[] {
  const subject = caseOf(set)
  const open = disputedChecks(subject, rules)
  return open.length > 0 ? open : disputedChecks({ ...subject, rulings: [] }, rules)
}

/** The labels that stand as things are. */
export function standingLabels(set: Item, rules: ReviewRules): Labels {
  const opinions = countedOpinions({ ...caseOf(set), judges: [] }, rules)
  return Object.fromEntries(
    set.checks.map((check) => [check.id, decide(check, opinions, rules).label]).filter(([, label]) => label !== null),
  )
}

export function disputeView({ study, member }: MemberScope, set: Item, turn: Turn): DisputeView {
  const rules = study.settings.review
  const placeOf = (review: Turn): number => secretShare(study.secret, turn.id, review.id)
  const reviews = countedTurns(set, rules).sort((a, b) => placeOf(a) - placeOf(b))
  const disputed = checksToResolve(set, rules)
  const settled = standingLabels(set, rules)
  const own = reviews.findIndex((review) => review.memberId === member.id)
  // A third person decides afresh, and is not shown what the reviewers proposed to each other.
  const standing = own < 0 ? undefined : standingProposal(proposalsOf(set))
  return {
    id: turn.id,
    protocol: study.protocolVersion,
    ...readingView(set),
    later: turn.later,
    checks: set.checks.map((check) => ({
      ...checkView(check),
      disputed: disputed.includes(check),
      votes: reviews.map(({ review }) => review!.labels[check.id]!),
      remarks: reviews.map(({ notes }) => ({
        note: notes?.remarks?.[check.id]?.note,
        quote: notes?.remarks?.[check.id]?.quote,
      })),
      settled: disputed.includes(check) ? null : (settled[check.id] ?? null),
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
