import type { Permission } from '../../domain/permissions'
import type { Actor } from '../access/actor'
import { readStudy } from '../access/scope'
import { takeSnapshot } from '../access/snapshot'
import { heavy } from '../jobs/heavy'
import { lastEventId } from '../store/events'
import { catchUp, outcomesOf, type KeptOutcomes } from '../store/outcomes'
import type { Scope } from '../store/scope'

const MOST_STUDIES = 8

/** By the study's secret, which a new study of the same name does not share. The one used last comes last. */
const shared = globalThis as { secondreadOutcomes?: Map<string, KeptOutcomes | Promise<unknown>> }
const cache = (shared.secondreadOutcomes ??= new Map<string, KeptOutcomes | Promise<unknown>>())

const makeTable = heavy('makeOutcomeTable', async (actor: Actor, name: string, permission: Permission) => {
  const { stored, found } = await takeSnapshot(actor, name, permission, async (scope) => ({
    secret: scope.study.secret,
    event: await lastEventId(scope),
  }))
  return { secret: found.secret, kept: outcomesOf(stored, found.event) }
})

function keep(secret: string, entry: KeptOutcomes | Promise<unknown>): void {
  cache.delete(secret)
  if (cache.size >= MOST_STUDIES) cache.delete(cache.keys().next().value!)
  cache.set(secret, entry)
}

/** The study's table with every label that there was when `atThatMoment` ran, and what that found. */
export async function currentOutcomes<T>(
  actor: Actor,
  name: string,
  permission: Permission,
  atThatMoment: (scope: Scope) => T | Promise<T>,
): Promise<{ kept: KeptOutcomes; found: T }> {
  for (;;) {
    const { secret, entry, state, found } = await readStudy(actor, name, permission, async (scope) => {
      const known = cache.get(scope.study.secret)
      const reached = !known || known instanceof Promise ? 'outdated' : await catchUp(scope, known)
      const result = reached === 'current' ? await atThatMoment(scope) : undefined
      return { secret: scope.study.secret, entry: known, state: reached, found: result }
    })
    if (state === 'current') {
      if (cache.get(secret) === entry) keep(secret, entry!)
      return { kept: entry as KeptOutcomes, found: found as T }
    }
    if (state === 'behind' || cache.get(secret) !== entry) continue
    // Everyone waits for one table. If making it fails, that is its caller's failure, and the next tries again.
    if (entry instanceof Promise) await entry
    else {
      const making = makeTable(actor, name, permission).then((made) => {
        cache.delete(secret)
        keep(made.secret, made.kept)
      })
      keep(
        secret,
        making.catch(() => cache.delete(secret)),
      )
      await making
    }
  }
}
