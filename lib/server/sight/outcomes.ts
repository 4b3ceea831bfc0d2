import type { Permission } from '../../domain/permissions'
import { COMMAND_LINE, type Actor } from '../access/actor'
import { readStudy } from '../access/scope'
import { atOneMoment } from '../access/snapshot'
import { codeOf } from '../db/failures'
import { heavy } from '../jobs/heavy'
import { log } from '../log'
import { carryOver } from '../store/carry-outcomes'
import { lastEventId } from '../store/events'
import { listRuns } from '../store/list-runs'
import { loadParts, type Moment } from '../store/load-as-of'
import { catchUp, OutcomesDraft, type KeptOutcomes } from '../store/outcomes'
import { loadOutcomes, saveOutcomes, staleOutcomes } from '../store/saved-outcomes'
import type { Scope } from '../store/scope'
import { outcomesShapeOf } from '../store/shape'

const MOST_STUDIES = 8

/** By the study's secret, which a new study of the same name does not share. The one used last comes last. */
const shared = globalThis as { secondreadOutcomes?: Map<string, KeptOutcomes | Promise<unknown>> }
const cache = (shared.secondreadOutcomes ??= new Map<string, KeptOutcomes | Promise<unknown>>())

async function readWhole(moment: Moment): Promise<OutcomesDraft> {
  const draft = new OutcomesDraft(moment.study.settings)
  for await (const part of loadParts(moment)) draft.add(part)
  return draft
}

const makeTable = heavy('makeOutcomeTable', (actor: Actor, name: string, permission: Permission) =>
  atOneMoment(actor, name, permission, lastEventId, async (moment, event) => {
    const draft = (await carryOver(moment, event)) ?? (await readWhole(moment))
    return { ...moment.study, kept: draft.finish(await listRuns(moment, []), event, moment.asOf) }
  }),
)

/** `outdated` is the event of a table that is known not to do. */
async function findTable(
  actor: Actor,
  name: string,
  permission: Permission,
  outdated = -1,
): Promise<{ secret: string; kept: KeptOutcomes }> {
  const { id, secret, shape } = await readStudy(actor, name, permission, async (scope) => ({
    ...scope.study,
    shape: await outcomesShapeOf(scope),
  }))
  const kept = await loadOutcomes(id, Math.max(shape, outdated + 1))
  if (kept) return { secret, kept }
  const made = await makeTable(actor, name, permission)
  await saveOutcomes(made.id, made.kept)
  return made
}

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
      const making = findTable(actor, name, permission, entry?.event).then((made) => {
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

/** Brings large studies' tables up to date before anyone asks for them. */
export async function refreshOutcomes(): Promise<void> {
  for (const { id, name } of await staleOutcomes())
    await currentOutcomes(COMMAND_LINE, name, 'visit', () => null).then(
      ({ kept }) => saveOutcomes(id, kept),
      (error: unknown) => log.warn({ code: codeOf(error) }, 'Could not bring an outcome table up to date'),
    )
}
