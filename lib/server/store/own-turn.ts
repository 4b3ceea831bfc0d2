import type { WorkKind } from '../../contracts/work'
import { often, sql } from '../db/database'
import { notFound } from '../not-found'
import { loadItems } from './items'
import { loadMixedTurn, type OwnTurn } from './mixed-turn'
import type { MemberScope } from './scope'

/** The scope was entered by this assignment, so it is known to be the member's own. */
export async function loadOwnTurn(scope: MemberScope, id: string, kind: WorkKind): Promise<OwnTurn> {
  const [set] = await loadItems(scope, sql`t.id = (SELECT "twinSetId" FROM "Assignment" WHERE id = ${id}::uuid)`, often)
  const turn = set?.turns.find((one) => one.id === id && one.kind === kind)
  const own = set && turn ? { set, turn } : !set && kind === 'review' && (await loadMixedTurn(scope, id))
  if (!own) throw notFound()
  return own
}
