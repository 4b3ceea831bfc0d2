import { mayResolve, routeOf, type OpenDispute, type Team } from './routing'

export interface Dispute extends OpenDispute {
  /** Who has it on their desk. */
  holders: number[]
  /** Its reviewers who stand behind the proposal on the table. */
  supporters: number[]
}

/** Who a dispute is waiting for, and to do what. */
export interface Wait {
  on: 'holder' | 'taker' | 'consensus' | 'review' | 'nobody'
  members: number[]
}

const thirdPersonIn = ({ holders, reviewers }: Dispute): number | undefined =>
  holders.find((holder) => !reviewers.includes(holder))

/** Whether it is this member's to take: it is routed to them, no third person has it, and it does not wait on another. */
export const isTurnOf = (member: number, dispute: Dispute, team: Team): boolean =>
  (thirdPersonIn(dispute) ?? member) === member &&
  mayResolve(member, dispute, team) &&
  !dispute.supporters.includes(member)

export function waitOf(dispute: Dispute, team: Team): Wait {
  const holder = thirdPersonIn(dispute)
  if (holder !== undefined) return { on: 'holder', members: [holder] }
  const able = (members: number[]): number[] => members.filter((member) => isTurnOf(member, dispute, team))
  switch (routeOf(dispute, team)) {
    case 'adjudicator':
      return { on: 'taker', members: able(team.adjudicators) }
    case 'reviewer':
      return { on: 'taker', members: able(team.reviewers) }
    case 'consensus':
      return { on: 'consensus', members: able(dispute.reviewers) }
    case 'after_review':
      return {
        on: 'review',
        members: team.busy.filter((member) => dispute.isProvisional || dispute.reviewers.includes(member)),
      }
    case 'third_person':
      return { on: 'nobody', members: [] }
  }
}
