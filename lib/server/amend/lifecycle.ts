import type { Input } from '../../contracts/routes'
import { Problem } from '../../domain/problem'
import type { Actor } from '../access/actor'
import { writeStudy } from '../access/scope'
import { execute, sql } from '../db/database'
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

export function deleteStudy(actor: Actor, { name, confirm }: Input<'deleteStudy'>): Promise<void> {
  return writeStudy(actor, name, 'manage', async ({ tx, study }) => {
    if (confirm !== name) throw new Problem('invalid', `To delete the study, confirm with its name: ${name}.`)
    const participants = await tx.member.findMany({ where: { studyId: study.id, seat: { not: null } } })
    await execute(tx, sql`DELETE FROM "Study" WHERE id = ${study.id}`)
    await tx.user.deleteMany({ where: { id: { in: participants.map(({ userId }) => userId!) } } })
  })
}
