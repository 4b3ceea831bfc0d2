import type { Account } from '../../domain/allocation/account'
import { isTurnOf, waitOf } from '../../domain/allocation/waiting'
import { can, isReviewing } from '../../domain/permissions'
import { query, sql } from '../db/database'
import { refreshFree } from '../store/answers-left'
import { countHeldByOthers } from '../store/holds'
import { practiceBars } from '../store/practice-bars'
import type { MemberScope } from '../store/scope'
import { isSeated, withinLimit } from '../store/seats'
import { allDisputes } from './open-disputes'
import { shortfallOf } from './shortfall'
import { sightOf } from './stage'
import { teamOf } from './team'

/** Who each open answer and dispute is waiting for, as far as the caller may know. Every count and next step comes from it. */
export async function accountOf(scope: MemberScope): Promise<Account> {
  const { tx, study, member } = scope
  const [sight, team] = [await sightOf(scope), await teamOf(scope)]
  const isOwner = can(member.roles, 'manage')
  const mayReview = can(member.roles, 'review') && sight.stage === 'reviewing'
  if (mayReview) await refreshFree(scope)

  const holds = await query<{ member: number; count: number; mixed: number }>(
    tx,
    sql`SELECT "memberId" AS member, count(*)::int AS count, count("practiceId")::int AS mixed FROM "Assignment" WHERE "studyId" = ${study.id} AND state = 'held' AND kind <> 'dispute' GROUP BY 1 ORDER BY 1`,
  )
  const held = holds.find((one) => one.member === member.id) ?? { count: 0, mixed: 0 }
  const left =
    mayReview && isSeated(member) ? held.mixed + withinLimit(scope, member.free + held.count - held.mixed) : 0
  const disputes = (await allDisputes(scope)).flatMap((dispute) => {
    const isOwn = dispute.reviewers.includes(member.id)
    const isTheirs = isTurnOf(member.id, dispute, team)
    const isKnown = sight.seesDisputes ? isOwner || isOwn || isTheirs : isTheirs && !isOwn
    return isKnown ? { count: dispute.count, isOwn, isTheirs, ...waitOf(dispute, team) } : []
  })

  const hasLinks = isOwner && (await tx.crowd.count({ where: { studyId: study.id } })) > 0
  return {
    sight,
    self: {
      id: member.id,
      isCountedOn: isReviewing(member),
      practice: mayReview ? (await practiceBars(scope, member.id)).get(member.id) : undefined,
      reviewed: member.reviewed + member.mixed,
      left,
      heldByOthers: mayReview && left === 0 && withinLimit(scope, 1) > 0 ? await countHeldByOthers(scope) : 0,
    },
    disputes,
    reviews: isOwner
      ? {
          ...(await shortfallOf(scope, team.hands)),
          hasLinks,
          lacksAdjudicator:
            hasLinks && study.settings.review.reviewers > 1 && team.adjudicators.length + team.reviewers.length === 0,
          busy: team.busy,
          failed: team.failed,
          idleHolds: holds.filter((one) => !team.hands.includes(one.member)),
        }
      : null,
  }
}
