import { standingOf } from '../../domain/allocation/standing'
import { chunks, unique } from '../../domain/collections'
import { execute, sql } from '../db/database'
import { caseOf, itemsWithIds } from './items'
import { openRound } from './rounds'
import { updateRows } from './rows'
import type { Scope } from './scope'

const STANDING = ['wanted', 'places', 'dispute'] as const

/** Works out again what these twin sets still need, and takes back any hold that is no longer wanted. Needing more opens a round. */
export async function settle(scope: Scope, ids: number[]): Promise<void> {
  const { tx, study } = scope
  for (const some of chunks(unique(ids), 2000)) {
    const surplus: string[] = []
    const sets = await itemsWithIds(scope, some)
    const standings = sets.map((set) => {
      const standing = standingOf(caseOf(set), study.settings.review)
      const held = (kind: string): string[] =>
        set.turns.filter((turn) => turn.kind === kind && turn.state === 'held').map((turn) => turn.id)
      surplus.push(...held('review').slice(standing.wanted), ...(standing.dispute === null ? held('dispute') : []))
      return { id: set.id, ...standing }
    })
    const changed = standings.filter((one, at) => STANDING.some((field) => one[field] !== sets[at]![field]))
    await updateRows(tx, 'TwinSet', changed)
    if (standings.some(({ wanted }, at) => wanted > sets[at]!.wanted)) await openRound(scope)
    if (surplus.length)
      await execute(tx, sql`UPDATE "Assignment" SET state = 'released' WHERE id = ANY(${surplus}::uuid[])`)
  }
}

/** After a change to many answers at once, each member's count of what is left is taken again, once the change is whole. */
export async function forgetCounts({ tx, study }: Scope): Promise<void> {
  if (!study.following) await tx.member.updateMany({ where: { studyId: study.id }, data: { freeCountedAt: null } })
}
