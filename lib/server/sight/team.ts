import type { Team } from '../../domain/allocation/routing'
import { can, isReviewing } from '../../domain/permissions'
import { often, query, sql } from '../db/database'
import { hasAnswersLeft } from '../store/holds'
import { practiceBars } from '../store/practice-bars'
import type { Scope } from '../store/scope'

export interface Crew extends Team {
  /** Who can be counted on for reviews in this round. */
  hands: number[]
  /** Reviewers who failed the practice round. */
  failed: number[]
}

export async function teamOf(scope: Scope): Promise<Crew> {
  const { tx, study } = scope
  const members = await query<{
    id: number
    roles: string[]
    reviewed: number
    stage: string
    seat: string | null
    hasLeft: boolean
  }>(
    tx,
    often(
      sql`SELECT m.id, m.roles, m.reviewed, m.stage, m.seat, ${hasAnswersLeft(study)} AS "hasLeft" FROM "Member" m WHERE m."studyId" = ${study.id} AND m.roles <> '{}' ORDER BY m.id`,
    ),
  )
  const bars = await practiceBars(scope)
  type Member = (typeof members)[number]
  const idsOf = (test: (member: Member) => boolean): number[] => members.filter(test).map((member) => member.id)
  // A reviewer who has yet to pass the practice round resolves nothing.
  const isNovice = ({ id, roles, reviewed }: Member): boolean =>
    bars.has(id) && !reviewed && roles.join() === 'reviewer'
  const isHand = (member: Member): boolean =>
    isReviewing(member) && member.stage === 'reviewing' && bars.get(member.id) !== 'failed'
  return {
    adjudicators: idsOf((member) => member.roles.includes('adjudicator')),
    reviewers: idsOf((member) => isReviewing(member) && can(member.roles, 'resolve') && !isNovice(member)),
    resolvers: idsOf((member) => can(member.roles, 'resolve') && !isNovice(member)),
    busy: idsOf((member) => isHand(member) && member.hasLeft),
    hands: idsOf(isHand),
    failed: idsOf((member) => isReviewing(member) && bars.get(member.id) === 'failed'),
  }
}
