import type { MemberView } from '../../contracts/pages'
import type { Person } from '../access/actor'
import { readStudy } from '../access/scope'
import { query, sql } from '../db/database'
import { membersOf } from '../sight/members'

export interface People {
  members: MemberView[]
  invitations: { id: number; email: string; roles: string[]; tags: string[]; expiresAt: string }[]
  /** The tags that questions have. */
  tags: string[]
  imported: { name: string; pseudonym: string; linkedTo: string | null }[]
}

export function listPeople(actor: Person, name: string): Promise<People> {
  return readStudy(actor, name, 'manage', async (scope) => {
    const { tx, study } = scope
    const links = await tx.link.findMany({ where: { studyId: study.id, kind: 'invitation' }, orderBy: { id: 'asc' } })
    const imported = await query<People['imported'][number]>(
      tx,
      sql`SELECT m."importedName" AS name, m.pseudonym, u.name AS "linkedTo" FROM "Member" m
        LEFT JOIN "Member" l ON l.id = m."linkedToId" LEFT JOIN "User" u ON u.id = l."userId"
        WHERE m."studyId" = ${study.id} AND m."importedName" IS NOT NULL ORDER BY m.id`,
    )
    const tags = await query<{ tag: string }>(
      tx,
      sql`SELECT DISTINCT unnest(tags) AS tag FROM "Question" WHERE "studyId" = ${study.id} AND NOT excluded ORDER BY 1`,
    )
    return {
      members: await membersOf(scope),
      tags: tags.map(({ tag }) => tag),
      invitations: links.map(({ id, email, roles, tags, expiresAt }) => ({
        tags,
        id,
        email: email!,
        roles,
        expiresAt: expiresAt.toISOString(),
      })),
      imported,
    }
  })
}
