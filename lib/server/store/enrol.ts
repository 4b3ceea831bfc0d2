import { unique } from '../../domain/collections'
import type { Role } from '../../domain/permissions'
import { query, sql } from '../db/database'
import type { Member } from '../db/generated/client'
import { recordEvent } from './events'
import type { Scope } from './scope'

/** Gives out pseudonyms that no member or judge has. A name that is a pseudonym already is kept if it is free. */
export async function pseudonymSource(
  { tx, study }: Scope,
  reserved: string[] = [],
): Promise<(wished?: string) => string> {
  const rows = await query<{ name: string }>(
    tx,
    sql`SELECT pseudonym AS name FROM "Member" WHERE "studyId" = ${study.id} UNION SELECT judge FROM "JudgeReview" WHERE "studyId" = ${study.id}`,
  )
  const taken = new Set([...reserved, ...rows.map((row) => row.name)])
  let number = 1
  return (wished = '') => {
    while (taken.has(`reviewer-${number}`)) number++
    const pseudonym = /^reviewer-\d{1,6}$/.test(wished) && !taken.has(wished) ? wished : `reviewer-${number}`
    taken.add(pseudonym)
    return pseudonym
  }
}

/** Adds roles to an account's membership. Someone who was removed comes back as the same member. */
export async function enrol(scope: Scope, userId: number, roles: Role[]): Promise<Member> {
  const { tx, study } = scope
  const known = await tx.member.findUnique({ where: { studyId_userId: { studyId: study.id, userId } } })
  if (known && roles.every((role) => known.roles.includes(role))) return known
  const member = known
    ? await tx.member.update({ where: { id: known.id }, data: { roles: unique([...known.roles, ...roles]) } })
    : await tx.member.create({
        data: { studyId: study.id, userId, roles: unique(roles), pseudonym: (await pseudonymSource(scope))() },
      })
  await recordEvent(scope.via === 'command' ? scope : { ...scope, member }, {
    type: 'joined',
    member: member.pseudonym,
    roles: member.roles,
  })
  return member
}
