import type { Input } from '../../contracts/routes'
import { Problem } from '../../domain/problem'
import { plural } from '../../present/wording'
import type { Actor } from '../access/actor'
import { manageStudy } from '../access/scope'
import { countOf, execute, query, sql } from '../db/database'
import { recordEvent } from '../store/events'
import { releaseHolds } from '../store/holds'
import { settle } from '../store/settle'
import { findMember } from './change-member'

/** From now on the imported name's labels are the member's own, so they are not handed those answers. */
export function linkReviewer(actor: Actor, input: Input<'linkReviewer'>): Promise<void> {
  return manageStudy(actor, input.name, async (scope) => {
    const { tx, study } = scope
    const member = await findMember(scope, input.member)
    if (member.seat) throw new Problem('invalid', 'A participant cannot be linked to a name in a file.')
    const imported = await tx.member.findFirst({
      where: { studyId: study.id, importedName: input.imported, linkedToId: null },
    })
    if (!imported)
      throw new Problem('not_found', `No imported reviewer is called "${input.imported}", or they are linked already.`)

    const theirs = sql`(SELECT "twinSetId" FROM "Assignment" WHERE "memberId" = ${imported.id}
      UNION SELECT r."twinSetId" FROM "Resolution" r JOIN "TwinSet" t ON t.id = r."twinSetId" WHERE t."studyId" = ${study.id} AND ${imported.id} = ANY(r.by))`
    const shared = sql`a."memberId" = ${member.id} AND a."twinSetId" IN ${theirs}`
    const twice = await countOf(tx, sql`FROM "Assignment" a WHERE ${shared} AND a.state IN ('submitted', 'late')`)
    if (twice > 0)
      throw new Problem(
        'invalid',
        `Both have labelled ${plural(twice, 'answer')} in common, and one person cannot count twice.`,
      )

    await releaseHolds(scope, shared)
    await execute(tx, sql`DELETE FROM "Assignment" a WHERE ${shared}`)
    const sets = await query<{ twinSetId: number }>(tx, theirs)
    await tx.assignment.updateMany({ where: { memberId: imported.id }, data: { memberId: member.id } })
    await tx.member.update({ where: { id: imported.id }, data: { linkedToId: member.id } })
    await settle(
      scope,
      sets.map((set) => set.twinSetId),
    )
    await recordEvent(scope, { type: 'linked', member: member.pseudonym, imported: imported.pseudonym })
  })
}
