import type { Input } from '../../contracts/routes'
import { unique } from '../../domain/collections'
import { can, type Role } from '../../domain/permissions'
import { Problem } from '../../domain/problem'
import type { Actor } from '../access/actor'
import { writeStudy } from '../access/scope'
import { sql } from '../db/database'
import type { Member } from '../db/generated/client'
import { setTags } from '../store/enrol'
import { recordEvent } from '../store/events'
import { releaseHolds } from '../store/holds'
import type { Scope } from '../store/scope'
import { refuseStale } from '../store/stale'
import { unseat } from '../store/seats'

/** `who` is a pseudonym or an email address. */
export async function findMember({ tx, study }: Scope, who: string): Promise<Member> {
  const named = { studyId: study.id, userId: { not: null }, OR: [{ pseudonym: who }, { user: { email: who } }] }
  const member = who.includes('\0') ? null : await tx.member.findFirst({ where: named })
  if (!member) throw new Problem('not_found', 'The study has no such member.')
  return member
}

async function applyRoles(scope: Scope, member: Member, roles: Role[]): Promise<void> {
  const { tx, study } = scope
  if (member.roles.includes('owner') && !roles.includes('owner')) {
    const owners = await tx.member.count({ where: { studyId: study.id, roles: { has: 'owner' } } })
    if (owners === 1 && scope.member)
      throw new Problem('invalid', 'A study needs an owner. Make someone else an owner first.')
    // Otherwise an owner could keep a way back in, by inviting themselves before they go.
    await tx.link.deleteMany({ where: { studyId: study.id, issuedById: member.userId } })
  }
  await tx.member.update({ where: { id: member.id }, data: { roles } })
  // An invitation that is still about would give the old roles back.
  const { email } = await tx.user.findUniqueOrThrow({ where: { id: member.userId! } })
  await tx.link.deleteMany({ where: { studyId: study.id, email } })
  const lost = can(roles, 'review') ? sql`a.kind = 'dispute'` : sql`true`
  if (member.roles.some((role) => !roles.includes(role as Role)))
    await releaseHolds(scope, sql`a."memberId" = ${member.id} AND ${lost}`)
}

export function setRoles(actor: Actor, input: Input<'setRoles'>): Promise<void> {
  return writeStudy(actor, input.name, 'manage', async (scope) => {
    const member = await findMember(scope, input.member)
    if (member.seat) throw new Problem('invalid', 'A participant has no account, and can have no other role.')
    const roles = unique(input.roles)
    const sorted = (some: string[]): object => ({ roles: unique(some).sort().join(', ') })
    refuseStale(input.was && sorted(input.was), sorted(member.roles), sorted(roles))
    await applyRoles(scope, member, roles)
    if (input.tags) await setTags(scope, member, input.tags)
    await recordEvent(scope, { type: 'roles_changed', member: member.pseudonym, roles, tags: input.tags })
  })
}

export function removeMember(actor: Actor, input: Input<'removeMember'>): Promise<void> {
  return writeStudy(actor, input.name, 'manage', async (scope) => {
    const member = await findMember(scope, input.member)
    await applyRoles(scope, member, [])
    if (member.seat === 'working') await unseat(scope, [member.id], 'left')
    await recordEvent(scope, { type: 'removed', member: member.pseudonym })
  })
}

export function freeHolds(actor: Actor, input: Input<'freeHolds'>): Promise<void> {
  return writeStudy(actor, input.name, 'manage', async (scope) => {
    const member = await findMember(scope, input.member)
    const holds = await releaseHolds(scope, sql`a."memberId" = ${member.id}`)
    if (holds > 0) await recordEvent(scope, { type: 'holds_freed', member: member.pseudonym, holds })
  })
}
