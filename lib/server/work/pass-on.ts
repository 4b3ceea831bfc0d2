import type { WorkKind } from '../../contracts/work'
import { Problem } from '../../domain/problem'
import { recordEvent } from '../store/events'
import type { Item } from '../store/items'
import { loadOwnTurn } from '../store/own-turn'
import type { MemberScope } from '../store/scope'
import { settle } from '../store/settle'

export function requireLive({ isLive }: Item): void {
  if (!isLive)
    throw new Problem('retired', 'An owner has taken this answer out of the study, so its labels no longer count.')
}

/** Moves a hold to the end of the member's own queue. */
export async function putOff(scope: MemberScope, id: string, kind: WorkKind): Promise<void> {
  const { turn } = await loadOwnTurn(scope, id, kind)
  if (turn.state === 'held')
    await scope.tx.assignment.update({ where: { id }, data: { later: true, position: ++scope.member.handed } })
}

/** Gives a turn up for good. */
export async function recuse(scope: MemberScope, id: string, kind: WorkKind, reason: string): Promise<void> {
  const { set, turn, mixed } = await loadOwnTurn(scope, id, kind)
  if (turn.state === 'recused') return
  if (turn.state !== 'held' && turn.state !== 'released')
    throw new Problem('too_late', 'You have already submitted this one.')
  await scope.tx.assignment.update({ where: { id }, data: { state: 'recused' } })
  if (!mixed) await settle(scope, [set.id])
  await recordEvent(scope, { type: 'recused', reason }, mixed ? null : set.id)
}
