import { routeOf, type Team } from '../../domain/allocation/routing'
import { isTurnOf, type Dispute } from '../../domain/allocation/waiting'
import { countOf, sql, type Sql } from '../db/database'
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

const PAGE = 25
/** Up to this many disputes are all read, so that their counts are exact. */
const READ_WHOLE = 100

export interface DisputeSurvey {
  /** Disputes that the member could take now, and does not hold. */
  available: Item[]
  /** Theirs to resolve, held ones included. Among many, it is an estimate from the first. */
  left: number
  /** On their own answers, and waiting for someone else. */
  waiting: number
}

/** Reads the disputes that match `which` until `wanted` are available, and estimates the rest. */
async function surveyAmong(scope: MemberScope, team: Team, which: Sql, wanted: number): Promise<DisputeSurvey> {
  const { tx, study, member } = scope
  const survey: DisputeSurvey = { available: [], left: 0, waiting: 0 }
  // The first disputes are the ones that people hold, so only the others say what the rest are like.
  const unheld = { seen: 0, left: 0, waiting: 0 }
  let [seen, total] = [0, 0]
  for await (const page of openDisputes(scope, PAGE, which)) {
    for (const set of page) {
      const dispute = disputeOf(set, study.settings.review)
      const isOwn = dispute.reviewers.includes(member.id)
      const isTold = !isOwn || member.stage !== 'reviewing'
      const isTheirs = isTold && isTurnOf(member.id, dispute, team)
      const isWaiting = isTold && isOwn && !isTheirs && ['consensus', 'after_review'].includes(routeOf(dispute, team))
      if (isTheirs && !dispute.holders.includes(member.id)) survey.available.push(set)
      if (dispute.holders.length === 0) unheld.seen++
      for (const counts of dispute.holders.length === 0 ? [survey, unheld] : [survey]) {
        counts.left += Number(isTheirs)
        counts.waiting += Number(isWaiting)
      }
    }
    seen += page.length
    if (page.length < PAGE || survey.available.length < wanted || unheld.seen < FULL) continue
    total ||= await countOf(tx, sql`${disputed(scope)} AND ${which}`)
    if (total <= READ_WHOLE) continue
    for (const count of ['left', 'waiting'] as const)
      survey[count] += Math.round((unheld[count] / unheld.seen) * (total - seen))
    break
  }
  return survey
}

/** Someone who is still reviewing is told nothing of the disputes on their own answers. */
export async function surveyDisputes(scope: MemberScope, team: Team): Promise<DisputeSurvey> {
  const { member } = scope
  const isTold = member.stage !== 'reviewing'
  const routed = team.adjudicators.includes(member.id) ? sql`true` : sql`NOT ${isNewToAnAdjudicator(team)}`
  const which = sql`${isTold ? routed : sql`${routed} AND NOT (${isReviewedBy(scope)})`} ${hasOneOf(member.tags)}`
  if (!isTold || member.reviewed === 0) return surveyAmong(scope, team, which, FULL)
  // Their own proposals pile up at the front, so those are read through only when nothing else is available.
  const isProposed = sql`coalesce((SELECT stage = 'proposal' AND by[1] = ${member.id} FROM "Resolution" WHERE "twinSetId" = t.id ORDER BY id DESC LIMIT 1), false)`
  const others = await surveyAmong(scope, team, sql`${which} AND NOT ${isProposed}`, FULL)
  const proposed = await surveyAmong(
    scope,
    team,
    sql`${which} AND ${isProposed}`,
    others.available.length > 0 ? 0 : FULL,
  )
  return {
    available: [...others.available, ...proposed.available],
    left: others.left + proposed.left,
    waiting: others.waiting + proposed.waiting,
  }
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
