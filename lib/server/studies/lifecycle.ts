import type { Input, Reply } from '../../contracts/routes'
import { notFound, Problem } from '../../domain/problem'
import type { Settings } from '../../domain/settings'
import { titleOf } from '../../domain/study'
import { COMMAND_LINE, requireAdministrator, type Actor, type Person } from '../access/actor'
import { readStudy, writeStudy } from '../access/scope'
import { db, execute, sql } from '../db/database'
import { recordEvent } from '../events/record'
import { enrol } from '../members/enrol'

const CREATED = { events: { some: { type: 'imported' } } }
const UNOWNED = { ...CREATED, members: { none: { roles: { has: 'owner' } } } }

export async function listStudies({ account }: Person): Promise<Reply<'studies'>> {
  const members = await db().member.findMany({
    where: { userId: account.id, roles: { isEmpty: false }, study: CREATED },
    include: { study: true },
    orderBy: { studyId: 'desc' },
  })
  const unowned = account.admin ? await db().study.findMany({ where: UNOWNED, select: { name: true } }) : []
  return {
    studies: members.map(({ roles, study: { name, settings, closed, archived } }) => ({
      name,
      title: titleOf(JSON.parse(settings) as Settings),
      roles,
      closed,
      archived,
    })),
    unowned: unowned.map(({ name }) => name),
  }
}

/** What any member may know of a study. */
export type StudyHeader = Reply<'studies'>['studies'][number] & { guidelines: string; hasJudges: boolean }

export const readHeader = (actor: Person, name: string): Promise<StudyHeader> =>
  readStudy(actor, name, 'visit', async ({ tx, study: { id, settings, closed, archived }, member }) => ({
    name,
    title: titleOf(settings),
    guidelines: settings.guidelines,
    roles: member.roles,
    hasJudges: !!(await tx.judgeReview.findFirst({ where: { studyId: id }, select: { id: true } })),
    closed,
    archived,
  }))

export async function claimStudy(actor: Person, { name }: Input<'claimStudy'>): Promise<void> {
  requireAdministrator(actor)
  await writeStudy(COMMAND_LINE, name, 'manage', async (scope) => {
    if (!(await scope.tx.study.count({ where: { id: scope.study.id, ...UNOWNED } }))) throw notFound()
    await enrol({ ...scope, via: actor.via }, actor.account.id, ['owner'])
  })
}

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
    await execute(tx, sql`DELETE FROM "Study" WHERE id = ${study.id}`)
  })
}
