import { routeOf, type Team } from '../../domain/allocation/routing'
import { countOf, sql } from '../db/database'
import { FULL } from '../store/holds'
import { submittedReviews, type Item } from '../store/items'
import type { MemberScope } from '../store/scope'
import { disputed, disputeOf, holdersOf, isNewToAnAdjudicator, isTurnOf, openDisputes } from './open-disputes'

const PAGE = 100

export interface DisputeSurvey {
  /** Disputes that the member could take now, and does not hold. */
  available: Item[]
  /** Theirs to resolve, held ones included. Beyond the first page it is an estimate from that page. */
  left: number
  /** Theirs to settle by consensus, once the other reviewer has replied. */
  waiting: number
  /** Those of `left` on which they can still revise their own review. Told this, they could revise until it fell. */
  unrevealed: number
}

export async function surveyDisputes(scope: MemberScope, team: Team): Promise<DisputeSurvey> {
  const { tx, study, member } = scope
  const rules = study.settings.review
  const survey: DisputeSurvey = { available: [], left: 0, waiting: 0, unrevealed: 0 }
  const which = team.adjudicators.includes(member.id) ? sql`true` : sql`NOT ${isNewToAnAdjudicator(team)}`
  let seen = 0
  for await (const page of openDisputes(scope, PAGE, which)) {
    seen += page.length
    for (const set of page) {
      const dispute = disputeOf(set, rules)
      const isRevisable = submittedReviews(set).some((turn) => turn.memberId === member.id && !turn.locked)
      if (isTurnOf(member.id, set, team, rules)) {
        survey.left++
        if (isRevisable) survey.unrevealed++
        if (!holdersOf(set).includes(member.id)) survey.available.push(set)
      } else if (
        !isRevisable &&
        dispute.reviewers.includes(member.id) &&
        ['consensus', 'after_review'].includes(routeOf(dispute, team))
      )
        survey.waiting++
    }
    if (page.length === PAGE && survey.available.length >= FULL) {
      const scale = (await countOf(tx, sql`${disputed(scope)} AND ${which}`)) / seen
      return {
        ...survey,
        left: Math.round(survey.left * scale),
        waiting: Math.round(survey.waiting * scale),
        unrevealed: Math.round(survey.unrevealed * scale),
      }
    }
  }
  return survey
}
