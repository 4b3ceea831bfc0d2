import type { Permission } from '../../domain/permissions'
import { Problem } from '../../domain/problem'
import { isClosed, type MemberScope, type Scope } from '../store/scope'
import type { Actor, Person } from './actor'
import { enterStudy, type Target } from './enter-study'
import { followToTheEnd, inTransaction } from './in-transaction'

type ScopeOf<A extends Actor> = A extends Person ? MemberScope : Scope

/**
 * Authorises, then runs `work` under the study's lock. Writes to one study take turns, which is what keeps "exactly N
 * reviews" true under any concurrency, on any number of servers.
 */
export function writeStudy<A extends Actor, T>(
  actor: A,
  target: Target,
  permission: Permission,
  work: (scope: ScopeOf<A>) => Promise<T>,
): Promise<T> {
  return inTransaction(async (tx) => work((await enterStudy(tx, actor, target, permission, true)) as ScopeOf<A>))
}

/** Authorises, then runs `work` on one consistent snapshot. */
export function readStudy<A extends Actor, T>(
  actor: A,
  target: Target,
  permission: Permission,
  work: (scope: ScopeOf<A>) => Promise<T>,
): Promise<T> {
  return inTransaction(
    async (tx) => work((await enterStudy(tx, actor, target, permission, false)) as ScopeOf<A>),
    'RepeatableRead',
  )
}

export function requireUnarchived({ study }: Scope): void {
  if (study.archived)
    throw new Problem('too_late', 'This study is archived. An owner can take it out of the archive in its settings.')
}

/** An owner's change to a study, which an archived one refuses. */
export async function manageStudy<T>(actor: Actor, name: string, work: (scope: Scope) => Promise<T>): Promise<T> {
  const { result, study } = await writeStudy(actor, name, 'manage', async (scope) => {
    requireUnarchived(scope)
    return { result: await work(scope), study: scope.study }
  })
  if (study.following) await followToTheEnd(name)
  return result
}

export function requireOpen(scope: Scope): void {
  if (isClosed(scope)) throw new Problem('too_late', 'Review is closed in this study. An owner can reopen it.')
}
