export interface Team {
  adjudicators: number[]
  reviewers: number[]
  /** Everyone who may resolve disputes, owners who have not reviewed included. */
  resolvers: number[]
  /** Those who are still reviewing, and have answers left. */
  busy: number[]
}

export interface OpenDispute {
  /** Whose reviews count. */
  reviewers: number[]
  /** Who else may not have it: they recused, were unblinded, lack its tags, or sent a review that does not count. */
  barred: number[]
  proposals: number
  /** It is between imported reviews that were not blind, and blind ones are still to come. */
  isProvisional: boolean
}

export type Route = 'adjudicator' | 'reviewer' | 'consensus' | 'after_review' | 'third_person'

/** After this many proposals without agreement, going round again will not help. */
const MOST_PROPOSALS = 6

const isOutside = (member: number, dispute: OpenDispute): boolean =>
  !dispute.reviewers.includes(member) && !dispute.barred.includes(member)

/** Who is expected to resolve a dispute. */
export function routeOf(dispute: OpenDispute, team: Team): Route {
  if (team.adjudicators.some((member) => isOutside(member, dispute))) return 'adjudicator'
  // A reviewer who saw these labels could no longer review the answer.
  if (dispute.isProvisional) return 'after_review'
  if (team.reviewers.some((member) => isOutside(member, dispute))) return 'reviewer'
  const canMeet = dispute.reviewers.every(
    (member) => team.resolvers.includes(member) && !dispute.barred.includes(member),
  )
  if (!canMeet || dispute.proposals >= MOST_PROPOSALS) return 'third_person'
  return dispute.reviewers.some((member) => team.busy.includes(member)) ? 'after_review' : 'consensus'
}

export function mayResolve(member: number, dispute: OpenDispute, team: Team): boolean {
  if (!team.resolvers.includes(member)) return false
  const route = routeOf(dispute, team)
  if (route === 'after_review' && dispute.isProvisional) return false
  if (dispute.reviewers.includes(member)) return route === 'consensus'
  return isOutside(member, dispute) && (route !== 'adjudicator' || team.adjudicators.includes(member))
}
