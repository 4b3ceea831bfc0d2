import type { IssuedLink } from '../../contracts/fields'
import type { Input, Reply } from '../../contracts/routes'
import { unique } from '../../domain/collections'
import type { Role } from '../../domain/permissions'
import { COMMAND_LINE, rowId, type Actor } from '../access/actor'
import { manageStudy, writeStudy } from '../access/scope'
import { execute, sql } from '../db/database'
import { notFound } from '../not-found'
import { enrol } from '../store/enrol'
import { recordEvent } from '../store/events'
import { accountIn, accountsAt } from './accounts-at'
import { issueToken } from './credentials'
import { issueLink } from './links'

export function invite(actor: Actor, { name, emails, roles, tags }: Input<'invite'>): Promise<Reply<'invite'>> {
  return manageStudy(actor, name, async (scope) => {
    const links: IssuedLink[] = []
    for (const email of unique(emails)) {
      links.push(await issueLink(scope.tx, actor, { kind: 'invitation', email, studyId: scope.study.id, roles, tags }))
      await recordEvent(scope, { type: 'invited', roles })
    }
    return { links }
  })
}

export function revokeInvitation(actor: Actor, { name, id }: Input<'revokeInvitation'>): Promise<void> {
  return writeStudy(actor, name, 'manage', async (scope) => {
    const { count } = await scope.tx.link.deleteMany({ where: { id: rowId(id), studyId: scope.study.id } })
    if (count === 0) throw notFound()
    await recordEvent(scope, { type: 'invitation_revoked' })
  })
}

/** For the command line alone: an owner who could mint a member's token could review in their name. */
export function addMemberWithToken({
  name,
  email,
  roles,
  tags,
}: {
  name: string
  email: string
  roles: Role[]
  tags?: string[]
}): Promise<string> {
  return writeStudy(COMMAND_LINE, name, 'manage', async (scope) => {
    const { tx, study } = scope
    // Two commands at once, for two studies, make one account.
    await execute(tx, sql`SELECT pg_advisory_xact_lock(hashtext(${email}))`)
    const user =
      (await accountIn(tx, study.id, email)) ??
      (await accountsAt(tx, email)).find(({ confirmed }) => confirmed) ??
      (await tx.user.create({ data: { email, name: email.split('@')[0]!, confirmed: true } }))
    await enrol(scope, user.id, roles, tags)
    return issueToken(tx, user.id, `Command line, for ${name}`)
  })
}
