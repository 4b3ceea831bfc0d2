import type { WorkKind } from '../../contracts/work'
import { notFound } from '../../domain/problem'
import { often, sql } from '../db/database'
import { loadItems, type Item } from './items'
import type { Turn } from './read-items'
import type { MemberScope } from './scope'

/** The scope was entered by this assignment, so it is known to be the member's own. */
export async function loadOwnTurn(scope: MemberScope, id: string, kind: WorkKind): Promise<{ set: Item; turn: Turn }> {
  const [set] = await loadItems(scope, sql`t.id = (SELECT "twinSetId" FROM "Assignment" WHERE id = ${id}::uuid)`, often)
  const turn = set?.turns.find((one) => one.id === id && one.kind === kind)
  if (!set || !turn) throw notFound()
  return { set, turn }
}
