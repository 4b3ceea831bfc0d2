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

/** What one dispute is to the member. Someone who is still reviewing is told nothing of those on their own answers. */
interface Sighting {
  set: Item
  isHeld: boolean
  isAvailable: boolean
  left: boolean
  waiting: boolean
}

function sightingOf({ study, member }: MemberScope, team: Team, set: Item): Sighting {
  const dispute = disputeOf(set, study.settings.review)
  const isOwn = dispute.reviewers.includes(member.id)
  const isTold = !isOwn || member.stage !== 'reviewing'
  const left = isTold && isTurnOf(member.id, dispute, team)
  const waiting = isTold && isOwn && !left && ['consensus', 'after_review'].includes(routeOf(dispute, team))
  const isAvailable = left && !dispute.holders.includes(member.id)
  return { set, isHeld: dispute.holders.length > 0, isAvailable, left, waiting }
}

/** The first disputes are the ones that people hold, so only the others say what the `unread` are like. */
function surveyFrom(seen: Sighting[], unread: number): DisputeSurvey {
  const unheld = seen.filter(({ isHeld }) => !isHeld)
  const count = (field: 'left' | 'waiting'): number =>
    seen.filter((one) => one[field]).length +
    (unread && Math.round((unheld.filter((one) => one[field]).length / unheld.length) * unread))
  const available = seen.filter(({ isAvailable }) => isAvailable).map(({ set }) => set)
  return { available, left: count('left'), waiting: count('waiting') }
}

/** Reads the disputes that match `which` until `wanted` are available. */
async function surveyAmong(scope: MemberScope, team: Team, which: Sql, wanted: number): Promise<DisputeSurvey> {
  const seen: Sighting[] = []
  let [total, available, unheld] = [0, 0, 0]
  for await (const page of openDisputes(scope, PAGE, which)) {
    for (const sighting of page.map((set) => sightingOf(scope, team, set))) {
      seen.push(sighting)
      available += +sighting.isAvailable
      unheld += +!sighting.isHeld
    }
    if (page.length < PAGE || available < wanted || unheld < FULL) continue
    total ||= await countOf(scope.tx, sql`${disputed(scope)} AND ${which}`)
    if (total > READ_WHOLE) return surveyFrom(seen, total - seen.length)
  }
  return surveyFrom(seen, 0)
}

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
