import { ALL_REMOVALS, isRemoval, reminderIn } from '../domain/text/decisions'

export function decisionName(entry: string): string {
  if (entry === ALL_REMOVALS) return 'all other text that a lone reasoning tag marks'
  return isRemoval(entry) ? `the text “${reminderIn(entry)}…”` : `the word “${entry}”`
}
