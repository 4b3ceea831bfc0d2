import type { MemberView } from '../../contracts/pages'
import { groupBy } from '../../domain/collections'
import { questionText } from '../../present/wording'
import { query, sql } from '../db/database'
import type { MemberScope, Scope } from '../store/scope'
import { sightOf, stageOf } from './stage'

/** How many disputes each has settled. A proposal settles nothing. */
export async function resolvedCounts({ tx }: Scope, members: number[]): Promise<Map<number, number>> {
  const rows = await query<{ memberId: number; count: number }>(
    tx,
    sql`SELECT a."memberId", count(*)::int AS count FROM "Assignment" a JOIN "TwinSet" t ON t.id = a."twinSetId"
      WHERE a."memberId" = ANY(${members}::int[]) AND a.kind = 'dispute' AND a.state = 'submitted' AND t.dispute IS NULL
        AND EXISTS (SELECT FROM "Resolution" WHERE "twinSetId" = t.id AND stage = 'final' AND a."memberId" = ANY(by)) GROUP BY 1`,
  )
  return new Map(rows.map(({ memberId, count }) => [memberId, count]))
}

export const countResolved = async (scope: MemberScope): Promise<number> =>
  (await resolvedCounts(scope, [scope.member.id])).get(scope.member.id) ?? 0

export async function membersOf(scope: Scope): Promise<MemberView[]> {
  const { tx, study, member: self } = scope
  const { seesDisputes } = await sightOf(scope)
  const members = await tx.member.findMany({
    where: { studyId: study.id, userId: { not: null }, seat: null },
    include: { user: true },
    orderBy: { id: 'asc' },
  })
  const resolved = await resolvedCounts(
    scope,
    members.map(({ id }) => id),
  )
  const held = await query<{ memberId: number; row: string; count: number; reopened: number }>(
    tx,
    sql`SELECT a."memberId", q.row, count(*)::int AS count,
          count(*) FILTER (WHERE a.kind = 'review' AND a.version > 0)::int AS reopened FROM "Assignment" a
        JOIN "TwinSet" t ON t.id = a."twinSetId" JOIN "Question" q ON q.id = t."questionId"
        WHERE a."studyId" = ${study.id} AND a.state = 'held' AND (a.kind = 'review' OR ${seesDisputes}) GROUP BY a."memberId", q.id ORDER BY q.id`,
  )
  const holds = groupBy(held, (hold) => hold.memberId)
  return members.map((member) => ({
    pseudonym: member.pseudonym,
    name: member.user!.name,
    email: member.user!.email,
    roles: member.roles,
    tags: member.tags,
    isSelf: member.id === self?.id,
    reviewed: member.reviewed,
    resolved: seesDisputes ? (resolved.get(member.id) ?? 0) : null,
    stage: stageOf(member),
    secondsEach: member.timed ? member.activeMs / member.timed / 1000 : null,
    activeAt: member.activeAt?.toISOString() ?? null,
    holds: (holds.get(member.id) ?? []).map(({ row, count, reopened }) => ({
      question: questionText(JSON.parse(row)),
      count,
      reopened,
    })),
  }))
}

export async function namesOfMembers({ tx, member }: Scope, ids: number[]): Promise<string[]> {
  const members = await tx.member.findMany({
    where: { id: { in: ids } },
    include: { user: true },
    orderBy: { id: 'asc' },
  })
  return members.map(({ id, user }) => (id === member?.id ? 'you' : user!.name))
}
