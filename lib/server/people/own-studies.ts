import type { Input, Reply } from '../../contracts/routes'
import type { Settings } from '../../domain/settings'
import { titleOf } from '../../domain/study'
import { COMMAND_LINE, requireAdministrator, type Person } from '../access/actor'
import { writeStudy } from '../access/scope'
import { db } from '../db/database'
import { notFound } from '../not-found'
import { enrol } from '../store/enrol'

const CREATED = { events: { some: { type: 'imported' } } }
const UNOWNED = { ...CREATED, staging: null, members: { none: { roles: { has: 'owner' } } } }

export async function listStudies({ account, limits }: Person): Promise<Reply<'studies'>> {
  const members = await db().member.findMany({
    where: { userId: account.id, studyId: limits?.studyId ?? undefined, roles: { isEmpty: false }, study: CREATED },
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

export async function claimStudy(actor: Person, { name }: Input<'claimStudy'>): Promise<void> {
  requireAdministrator(actor)
  await writeStudy(COMMAND_LINE, name, 'manage', async (scope) => {
    if (!(await scope.tx.study.count({ where: { id: scope.study.id, ...UNOWNED } }))) throw notFound()
    await enrol({ ...scope, via: actor.via }, actor.account.id, ['owner'])
  })
}
