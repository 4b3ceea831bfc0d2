import type { MemberView } from '../../contracts/pages'
import { groupBy } from '../../domain/collections'
import type { Question } from '../../domain/study'
import { query, sql } from '../db/database'
import type { Scope } from './scope'

export async function membersOf({ tx, study, member: self }: Scope): Promise<MemberView[]> {
  const members = await tx.member.findMany({
    where: { studyId: study.id, userId: { not: null } },
    include: { user: true },
    orderBy: { id: 'asc' },
  })
  const resolved = await tx.assignment.groupBy({
    by: ['memberId'],
    where: { memberId: { in: members.map((member) => member.id) }, kind: 'dispute', state: 'submitted' },
    _count: true,
  })
  const held = await query<{ memberId: number; row: string; count: number }>(
    tx,
    sql`SELECT a."memberId", q.row, count(*)::int AS count FROM "Assignment" a
        JOIN "TwinSet" t ON t.id = a."twinSetId" JOIN "Question" q ON q.id = t."questionId"
        WHERE a."studyId" = ${study.id} AND a.state = 'held' GROUP BY a."memberId", q.id ORDER BY q.id`,
  )
  const holds = groupBy(held, (hold) => hold.memberId)
  return members.map((member) => ({
    pseudonym: member.pseudonym,
    name: member.user!.name,
    email: member.user!.email,
    roles: member.roles,
    isSelf: member.id === self?.id,
    reviewed: member.reviewed,
    resolved: resolved.find((row) => row.memberId === member.id)?._count ?? 0,
    secondsEach: member.timed ? member.activeMs / member.timed / 1000 : null,
    activeAt: member.activeAt?.toISOString() ?? null,
    holds: (holds.get(member.id) ?? []).map(({ row, count }) => ({
      question: (JSON.parse(row) as Question).question,
      count,
    })),
  }))
}
