import type { EventType } from '../../domain/events'
import { sql } from '../db/database'
import { lastEventId, lastRareEventId } from './events'
import type { Scope } from './scope'

/** The events that change what a study is made of, and those that change only labels. */
export const RESHAPING = ['imported', 'settings_changed', 'amended', 'mask_decided', 'linked'] satisfies EventType[]
export const LABELLING: EventType[] = ['reviewed', 'resolved', 'guessed', 'sent_back', 'send_back_cancelled']

export const shapeOf = (scope: Scope): Promise<number> => lastRareEventId(scope, RESHAPING)
/** The last event that an outcome table cannot catch up with. */
export const outcomesShapeOf = (scope: Scope): Promise<number> =>
  lastRareEventId(scope, RESHAPING, sql`AND NOT "keepsOutcomes"`)
/** The last event after which none of an outcome table's rows can be trusted. */
export const rowsShapeOf = (scope: Scope): Promise<number> =>
  lastRareEventId(scope, RESHAPING, sql`AND NOT "keepsOutcomes" AND NOT "keepsRows"`)
export const revisionOf = (scope: Scope): Promise<number> => lastEventId(scope, [...RESHAPING, ...LABELLING])

type Kept = Map<string, { shape: number; value: unknown }>

const shared = globalThis as { secondreadByShape?: Kept }
const kept: Kept = (shared.secondreadByShape ??= new Map())

/** For a pass over the whole study whose result labels do not change. It is not for use in the transaction that reshapes it. */
export function keptByShape<T>(name: string, read: (scope: Scope) => Promise<T>): (scope: Scope) => Promise<T> {
  return async (scope) => {
    const [key, shape] = [`${name} ${scope.study.secret}`, await shapeOf(scope)]
    const known = kept.get(key)
    if (known?.shape === shape) return known.value as T
    const value = await read(scope)
    if (!scope.study.staging) kept.set(key, { shape, value })
    return value
  }
}
