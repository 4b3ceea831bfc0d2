import { roundsOf, standingProposal } from '../../domain/allocation/consensus'
import type { Team } from '../../domain/allocation/routing'
import { isTurnOf, type Dispute } from '../../domain/allocation/waiting'
import { countedOpinions } from '../../domain/final-labels'
import { shareOf } from '../../domain/sample'
import type { ReviewRules } from '../../domain/settings'
import { query, sql, type Sql } from '../db/database'
import { isPublished } from '../db/staging'
import { caseOf, itemsWithIds, proposalsOf, type Item } from '../store/items'
import type { Turn } from '../store/read-items'
import { UNBLINDED } from '../store/rounds'
import type { MemberScope, Scope } from '../store/scope'
import { UNSUITED } from '../store/tags'

/** The reviews that a dispute is between. */
export const countedTurns = (set: Item, rules: ReviewRules): Turn[] =>
  countedOpinions({ ...caseOf(set), judges: [] }, rules).humans.map(({ turn }) => turn)

export function disputeOf(set: Item, rules: ReviewRules): Dispute {
  const counted = countedTurns(set, rules)
  const isBarring = (turn: Turn): boolean =>
    turn.state === 'recused' || (turn.kind === 'review' && turn.state !== 'released' && !counted.includes(turn))
  return {
    reviewers: counted.map((turn) => turn.memberId),
    barred: [...set.unblinded, ...set.unsuited, ...set.turns.filter(isBarring).map((turn) => turn.memberId)],
    proposals: roundsOf(proposalsOf(set)),
    isProvisional: counted.some(({ review }) => !review!.blind),
    holders: set.turns.filter((turn) => turn.kind === 'dispute' && turn.state === 'held').map((turn) => turn.memberId),
    supporters: standingProposal(proposalsOf(set))?.supporters ?? [],
  }
}

export const isDisputeFor = (member: number, set: Item, team: Team, rules: ReviewRules): boolean =>
  set.dispute !== null && isTurnOf(member, disputeOf(set, rules), team)

export const disputed = ({ study }: Scope): Sql =>
  sql`FROM "TwinSet" t WHERE "studyId" = ${study.id} ${isPublished(study)} AND dispute IS NOT NULL`

/** Whether some adjudicator has had nothing to do with the twin set `t`. It is then theirs, and need not be loaded to tell. */
export const isNewToAnAdjudicator = ({ adjudicators }: Team): Sql =>
  sql`EXISTS (SELECT FROM unnest(${adjudicators}::int[]) member WHERE NOT member = ANY(${UNBLINDED} || ${UNSUITED})
        AND NOT EXISTS (SELECT FROM "Assignment" WHERE "twinSetId" = t.id AND "memberId" = member))`

/** Open disputes, a page at a time: safety and critical facts first, then by question, in no order of system. */
export async function* openDisputes(scope: Scope, pageSize: number, which: Sql): AsyncGenerator<Item[]> {
  for (let offset = 0; ; offset += pageSize) {
    const page = await query<{ id: number }>(
      scope.tx,
      sql`SELECT id ${disputed(scope)} AND ${which} ORDER BY dispute, ring, key LIMIT ${pageSize} OFFSET ${offset}`,
    )
    const ids = page.map(({ id }) => id)
    if (ids.length) yield (await itemsWithIds(scope, ids)).sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id))
    if (ids.length < pageSize) return
  }
}

/**
 * The twin sets that match `which`, as disputes that nobody has been handed yet, counted by who is involved. It reads no
 * label, so it is quick, and also says who would resolve a dispute without saying whether there is one.
 */
export async function untouchedDisputes({ tx, study }: Scope, which: Sql): Promise<(Dispute & { count: number })[]> {
  const reviewers = (state: Sql): Sql =>
    sql`array(SELECT "memberId" FROM "Assignment" WHERE "twinSetId" = t.id AND kind = 'review' AND ${state} ORDER BY 1)`
  const groups = await query<{ reviewers: number[]; barred: number[]; count: number }>(
    tx,
    sql`SELECT ${reviewers(sql`state = 'submitted'`)} AS reviewers, ${UNBLINDED} || ${UNSUITED} || ${reviewers(sql`state IN ('recused', 'late')`)} AS barred, count(*)::int AS count
      FROM "TwinSet" t WHERE "studyId" = ${study.id} ${isPublished(study)} AND ${which} GROUP BY 1, 2`,
  )
  return groups.map((group) => ({ ...group, proposals: 0, isProvisional: false, holders: [], supporters: [] }))
}

/** Whether the twin set `t` is all reviewed, by the caller among others. */
export const isReviewedBy = ({ study, member }: MemberScope): Sql =>
  sql`t.wanted = 0 AND t.draw < ${shareOf(study.settings.review)}::float8 AND t.id IN (SELECT "twinSetId" FROM "Assignment" WHERE "memberId" = ${member.id} AND kind = 'review' AND state = 'submitted')
    AND EXISTS (SELECT FROM "Answer" WHERE "twinSetId" = t.id)`

/** Every open dispute. Those that are alike come as one, with their number. */
export async function allDisputes(scope: Scope): Promise<(Dispute & { count: number })[]> {
  const rules = scope.study.settings.review
  const isUntouched = sql`(t.wanted = 0 AND NOT EXISTS (SELECT FROM "Resolution" WHERE "twinSetId" = t.id)
    AND (SELECT count(*) FROM "Assignment" WHERE "twinSetId" = t.id AND (kind = 'dispute' OR state = 'submitted')) = ${rules.reviewers}::int)`
  const all = await untouchedDisputes(scope, sql`t.dispute IS NOT NULL AND ${isUntouched}`)
  for await (const page of openDisputes(scope, 2000, sql`NOT ${isUntouched}`))
    all.push(...page.map((set) => ({ ...disputeOf(set, rules), count: 1 })))
  return all
}
