import { roundsOf, standingProposal } from '../../domain/allocation/consensus'
import { mayResolve, type OpenDispute, type Team } from '../../domain/allocation/routing'
import { countedOpinions } from '../../domain/final-labels'
import { can, isReviewing } from '../../domain/permissions'
import type { ReviewRules } from '../../domain/settings'
import { query, sql, type Sql } from '../db/database'
import { isPublished } from '../db/staging'
import { hasAnswersLeft } from '../store/holds'
import { caseOf, loadItems, proposalsOf, type Turn, type Item } from '../store/items'
import type { Scope } from '../store/scope'

export async function teamOf({ tx, study }: Scope): Promise<Team> {
  // A reviewer who has yet to pass the practice round resolves nothing.
  const hasPractice = sql`EXISTS (SELECT FROM "Practice" p JOIN "Question" q ON q.id = p."questionId" WHERE q."studyId" = ${study.id})`
  const members = await query<{ id: number; roles: string[]; reviewed: number; hasLeft: boolean }>(
    tx,
    sql`SELECT m.id, m.roles, m.reviewed, ${hasAnswersLeft(study)} AS "hasLeft" FROM "Member" m WHERE m."studyId" = ${study.id} AND m.roles <> '{}'
        AND (m.admitted OR m.reviewed > 0 OR m.roles <> '{reviewer}' OR NOT ${hasPractice})`,
  )
  const idsOf = (test: (member: (typeof members)[number]) => boolean): number[] =>
    members.filter(test).map((member) => member.id)
  return {
    adjudicators: idsOf((member) => member.roles.includes('adjudicator')),
    reviewers: idsOf(isReviewing),
    resolvers: idsOf((member) => can(member.roles, 'resolve')),
    busy: idsOf((member) => isReviewing(member) && member.hasLeft),
  }
}

/** The reviews that a dispute is between. */
export const countedTurns = (set: Item, rules: ReviewRules): Turn[] =>
  countedOpinions({ ...caseOf(set), judges: [] }, rules).humans.map(({ turn }) => turn)

export function disputeOf(set: Item, rules: ReviewRules): OpenDispute {
  const counted = countedTurns(set, rules)
  const isBarring = (turn: Turn): boolean =>
    turn.state === 'recused' || (turn.kind === 'review' && turn.state !== 'released' && !counted.includes(turn))
  return {
    reviewers: counted.map((turn) => turn.memberId),
    barred: [...set.unblinded, ...set.turns.filter(isBarring).map((turn) => turn.memberId)],
    proposals: roundsOf(proposalsOf(set)),
    isProvisional: counted.some(({ review }) => !review!.blind),
  }
}

/** Who is looking at the dispute now. */
export const holdersOf = (set: Item): number[] =>
  set.turns.filter((turn) => turn.kind === 'dispute' && turn.state === 'held').map((turn) => turn.memberId)

/** Whether it is this member's to take: it is routed to them, no third person has it, and it does not wait on another. */
export function isTurnOf(member: number, set: Item, team: Team, rules: ReviewRules): boolean {
  const dispute = disputeOf(set, rules)
  if (set.dispute === null || holdersOf(set).some((holder) => holder !== member && !dispute.reviewers.includes(holder)))
    return false
  return mayResolve(member, dispute, team) && !standingProposal(proposalsOf(set))?.supporters.includes(member)
}

export const disputed = ({ study }: Scope): Sql =>
  sql`FROM "TwinSet" t WHERE "studyId" = ${study.id} ${isPublished(study)} AND dispute IS NOT NULL`

/** Whether some adjudicator has had nothing to do with the twin set `t`. It is then theirs, and need not be loaded to tell. */
export const isNewToAnAdjudicator = ({ adjudicators }: Team): Sql =>
  sql`EXISTS (SELECT FROM unnest(${adjudicators}::int[]) member WHERE NOT member = ANY(t.unblinded)
        AND NOT EXISTS (SELECT FROM "Assignment" WHERE "twinSetId" = t.id AND "memberId" = member))`

/** Open disputes, a page at a time: safety and critical facts first, then by question, in no order of system. */
export async function* openDisputes(scope: Scope, pageSize: number, which: Sql): AsyncGenerator<Item[]> {
  for (let offset = 0; ; offset += pageSize) {
    const page = await query<{ id: number }>(
      scope.tx,
      sql`SELECT id ${disputed(scope)} AND ${which} ORDER BY dispute, ring, key LIMIT ${pageSize} OFFSET ${offset}`,
    )
    const ids = page.map(({ id }) => id)
    if (ids.length)
      yield (await loadItems(scope, sql`t.id = ANY(${ids}::int[])`)).sort(
        (a, b) => ids.indexOf(a.id) - ids.indexOf(b.id),
      )
    if (ids.length < pageSize) return
  }
}
