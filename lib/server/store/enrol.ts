import { unique } from '../../domain/collections'
import type { PARTICIPANT, Role } from '../../domain/permissions'
import { query, sql } from '../db/database'
import type { Member } from '../db/generated/client'
import { recordEvent } from './events'
import { releaseHolds } from './holds'
import type { Scope } from './scope'
import { hasOneOf } from './tags'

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

/** What they hold outside their new tags goes back, but for a review that they have begun. */
export async function setTags(scope: Scope, { id }: Member, tags: string[]): Promise<void> {
  await scope.tx.member.update({ where: { id }, data: { tags: unique(tags), free: 0, wave: 0 } })
  const suits = sql`SELECT FROM "TwinSet" t WHERE t.id = a."twinSetId" ${hasOneOf(tags)}`
  await releaseHolds(scope, sql`a."memberId" = ${id} AND a.kind <> 'mixed' AND a.version = 0 AND NOT EXISTS (${suits})`)
}

/** Adds roles to an account's membership. Someone who was removed comes back as the same member. Tags replace theirs. */
export async function enrol(
  scope: Scope,
  userId: number,
  roles: (Role | typeof PARTICIPANT)[],
  tags: string[] = [],
): Promise<Member> {
  const { tx, study } = scope
  const known = await tx.member.findUnique({ where: { studyId_userId: { studyId: study.id, userId } } })
  if (known && tags.length > 0) await setTags(scope, known, tags)
  if (known && roles.every((role) => known.roles.includes(role))) return known
  const member = known
    ? await tx.member.update({ where: { id: known.id }, data: { roles: unique([...known.roles, ...roles]) } })
    : await tx.member.create({
        data: {
          studyId: study.id,
          userId,
          roles: unique(roles),
          tags: unique(tags),
          pseudonym: (await pseudonymSource(scope))(),
        },
      })
  await recordEvent(scope.via === 'command' ? scope : { ...scope, member }, {
    type: 'joined',
    member: member.pseudonym,
    roles: member.roles,
  })
  return member
}
