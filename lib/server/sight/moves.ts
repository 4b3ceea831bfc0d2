import type { Input, Reply } from '../../contracts/routes'
import { routeOf, type Team } from '../../domain/allocation/routing'
import type { Dispute } from '../../domain/allocation/waiting'
import { sum } from '../../domain/numbers'
import { can, isReviewing } from '../../domain/permissions'
import { Problem } from '../../domain/problem'
import type { Person } from '../access/actor'
import { readStudy, writeStudy } from '../access/scope'
import { countOf } from '../db/database'
import { allFreeForCaller, countHeldByOthers } from '../store/holds'
import type { MemberScope } from '../store/scope'
import { withinLimit } from '../store/seats'
import { allDisputes, isReviewedBy, untouchedDisputes } from './open-disputes'
import { shortfallOf } from './shortfall'
import { finish, sightOf, unblind } from './stage'
import { teamOf, type Crew } from './team'

/** The answers that only the caller's reviews can complete. */
async function countNeeding(scope: MemberScope, { hands }: Crew): Promise<number> {
  const others = hands.filter((id) => id !== scope.member.id)
  const stranded = async (among: number[]): Promise<number> => (await shortfallOf(scope, among)).stranded
  return (await stranded(others)) - (await stranded([...others, scope.member.id]))
}

function countLeftToNobody(member: number, disputes: (Dispute & { count: number })[], team: Team): number {
  const isLost = (dispute: Dispute): boolean =>
    routeOf(dispute, team) !== 'third_person' &&
    routeOf({ ...dispute, barred: [...dispute.barred, member] }, team) === 'third_person'
  return sum(disputes.filter(isLost).map(({ count }) => count))
}

async function reviewersOf({ tx, study }: MemberScope, { failed }: Crew): Promise<Reply<'stage'>['reviewers']> {
  const members = await tx.member.findMany({
    where: { studyId: study.id, id: { notIn: failed } },
    include: { user: true },
    orderBy: { id: 'asc' },
  })
  return members
    .filter(isReviewing)
    .map(({ pseudonym, user, unblindedThrough }) => ({ pseudonym, name: user!.name, unblinded: unblindedThrough > 0 }))
}

/** The caller's stage, and what moving on would cost the study. */
export const readStage = (actor: Person, { name }: Input<'stage'>): Promise<Reply<'stage'>> =>
  readStudy(actor, name, 'resolve', async (scope) => {
    const { tx, member } = scope
    const [{ stage, seesDisputes }, team] = [await sightOf(scope), await teamOf(scope)]
    const mayReview = stage === 'reviewing' && can(member.roles, 'review')
    const held = await tx.assignment.count({ where: { memberId: member.id, kind: 'review', state: 'held' } })
    const disputes = seesDisputes ? await allDisputes(scope) : await untouchedDisputes(scope, isReviewedBy(scope))
    return {
      stage,
      answers: {
        left: mayReview ? withinLimit(scope, held + (await countOf(tx, allFreeForCaller(scope)))) : 0,
        needing_you: mayReview ? await countNeeding(scope, team) : 0,
        held_by_others: mayReview ? await countHeldByOthers(scope) : 0,
      },
      disputes: { needing_you: countLeftToNobody(member.id, disputes, team), at_most: !seesDisputes },
      reviewers: can(member.roles, 'manage') ? await reviewersOf(scope, team) : [],
    }
  })

export const finishReviewing = (actor: Person, { name }: Input<'finish'>): Promise<void> =>
  writeStudy(actor, name, 'resolve', (scope) => finish(scope, 'page'))

export const unblindSelf = (actor: Person, { name, unblind: consents }: Input<'unblind'>): Promise<void> =>
  writeStudy(actor, name, 'see_results', (scope) => {
    if (consents) return unblind(scope, 'page')
    throw new Problem(
      'unblinding',
      'You could then neither review nor resolve the study’s present answers. To go on, send {"unblind": true}.',
    )
  })
