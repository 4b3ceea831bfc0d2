// What an owner may decide on: a doubtful word, or a doubtful removal of text. Both are entries of `masks`.
import { termKey } from './system-names'

export const ALL_REMOVALS = 'removed-text:all'
/** Marks a twin set from 0.1.0 whose raw texts are yet to be looked into. */
export const UNREAD_REMOVALS = 'removed-text:unread'
const REMOVAL = /^removed-text:\w+/

/** From the text alone, so that the decision holds for each answer that has it. */
export function removalId(removed: string): string {
  let hash = 0
  for (let at = 0; at < removed.length; at++) hash = (hash * 8191 + removed.charCodeAt(at)) % 1_099_511_627_689
  return `removed-text:${hash.toString(16)}`
}

export const isRemoval = (entry: string): boolean => REMOVAL.test(entry)

/** A removal's entry goes on with its first words, which are only a reminder. */
export const reminderIn = (entry: string): string => entry.replace(REMOVAL, '').trim()
export const decisionKey = (entry: string): string => REMOVAL.exec(entry)?.[0] ?? termKey(entry)
