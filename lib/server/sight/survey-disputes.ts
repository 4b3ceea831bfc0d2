import { routeOf, type Team } from '../../domain/allocation/routing'
import { isTurnOf, type Dispute } from '../../domain/allocation/waiting'
import { countOf, sql } from '../db/database'
import { FULL } from '../store/holds'
import type { Item } from '../store/items'
import type { MemberScope } from '../store/scope'
import { hasOneOf } from '../store/tags'
import {
  allDisputes,
  disputed,
  disputeOf,
  isNewToAnAdjudicator,
  isReviewedBy,
  openDisputes,
  untouchedDisputes,
} from './open-disputes'

const PAGE = 100

export interface DisputeSurvey {
  /** Disputes that the member could take now, and does not hold. */
  available: Item[]
  /** Theirs to resolve, held ones included. Beyond the first page it is an estimate from that page. */
  left: number
  /** On their own answers, and waiting for someone else. */
  waiting: number
}

/** Someone who is still reviewing is told nothing of the disputes on their own answers. */
export async function surveyDisputes(scope: MemberScope, team: Team): Promise<DisputeSurvey> {
  const { tx, study, member } = scope
  const survey: DisputeSurvey = { available: [], left: 0, waiting: 0 }
  const isTold = member.stage !== 'reviewing'
  const routed = team.adjudicators.includes(member.id) ? sql`true` : sql`NOT ${isNewToAnAdjudicator(team)}`
  const which = sql`${isTold ? routed : sql`${routed} AND NOT (${isReviewedBy(scope)})`} ${hasOneOf(member.tags)}`
  let seen = 0
  for await (const page of openDisputes(scope, PAGE, which)) {
    for (const set of page) {
      const dispute = disputeOf(set, study.settings.review)
      const [isOwn, isTheirs] = [dispute.reviewers.includes(member.id), isTurnOf(member.id, dispute, team)]
      if (isOwn && !isTold) continue
      if (isTheirs) {
        survey.left++
        if (!dispute.holders.includes(member.id)) survey.available.push(set)
      } else if (isOwn && ['consensus', 'after_review'].includes(routeOf(dispute, team))) survey.waiting++
    }
    seen += page.length
    if (page.length === PAGE && survey.available.length >= FULL) {
      const scale = (await countOf(tx, sql`${disputed(scope)} AND ${which}`)) / seen
      return { ...survey, left: Math.round(survey.left * scale), waiting: Math.round(survey.waiting * scale) }
    }
  }
  return survey
}

/** Whether a dispute on one of their answers is theirs to settle by now, or would be if there were one. */
export async function isConsensusDue(scope: MemberScope, team: Team): Promise<boolean> {
  const { id, reviewed } = scope.member
  if (reviewed === 0 || team.busy.includes(id)) return false
  const isTheirs = (dispute: Dispute): boolean => dispute.reviewers.includes(id) && isTurnOf(id, dispute, team)
  return (
    (await untouchedDisputes(scope, isReviewedBy(scope))).some(isTheirs) || (await allDisputes(scope)).some(isTheirs)
  )
}
