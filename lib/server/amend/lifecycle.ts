import type { Input } from '../../contracts/routes'
import { can } from '../../domain/permissions'
import { Problem } from '../../domain/problem'
import type { Actor } from '../access/actor'
import { writeStudy } from '../access/scope'
import { sql } from '../db/database'
import { discardStaged, doomed } from '../db/staging'
import { notFound } from '../not-found'
import { recordEvent } from '../store/events'

export function setState(actor: Actor, { name, closed, archived }: Input<'setState'>): Promise<void> {
  return writeStudy(actor, name, 'manage', async (scope) => {
    const { tx, study } = scope
    await tx.study.update({ where: { id: study.id }, data: { closed, archived } })
    if (closed !== undefined && closed !== study.closed)
      await recordEvent(scope, { type: closed ? 'review_closed' : 'review_reopened' })
    if (archived !== undefined && archived !== study.archived)
      await recordEvent(scope, { type: archived ? 'archived' : 'unarchived' })
  })
}

/** It is gone for everyone at once, and its rows then go a few at a time. */
export async function deleteStudy(actor: Actor, { name, confirm }: Input<'deleteStudy'>): Promise<void> {
  // It does not wait for an import or a change that is under way.
  const id = await writeStudy(actor, name, 'visit', async ({ tx, study, member }) => {
    if (member && !can(member.roles, 'manage')) throw notFound()
    if (confirm !== name) throw new Problem('invalid', `To delete the study, confirm with its name: ${name}.`)
    const where = { studyId: study.id }
    const participants = await tx.member.findMany({ where: { ...where, seat: { not: null } } })
    await tx.member.updateMany({ where, data: { userId: null, roles: [] } })
    await tx.user.deleteMany({ where: { id: { in: participants.map(({ userId }) => userId!) } } })
    await tx.link.deleteMany({ where })
    await tx.crowd.deleteMany({ where })
    await tx.study.update({
      where: { id: study.id },
      data: { staging: await doomed(tx), following: null, stagedAt: new Date() },
    })
    return study.id
  })
  await discardStaged(sql`id = ${id}`)
}
