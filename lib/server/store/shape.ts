import type { EventType } from '../../domain/events'
import { lastEventId, lastRareEventId } from './events'
import type { Scope } from './scope'

/** The events that change what a study is made of, and those that change only labels. */
export const RESHAPING = ['imported', 'settings_changed', 'amended', 'mask_decided', 'linked'] satisfies EventType[]
export const LABELLING: EventType[] = ['reviewed', 'resolved', 'guessed', 'sent_back', 'send_back_cancelled']

export const shapeOf = (scope: Scope): Promise<number> => lastRareEventId(scope, RESHAPING)
export const revisionOf = (scope: Scope): Promise<number> => lastEventId(scope, [...RESHAPING, ...LABELLING])
