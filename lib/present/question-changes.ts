import type { Fact, Passage } from '../domain/study'

function lineOf(item: unknown): string {
  if (typeof item !== 'object' || item === null) return String(item)
  const { text, weight = 1, critical, required = true } = item as Partial<Fact & Passage>
  const marks = [weight !== 1 && `weight ${weight}`, critical && 'critical', !required && 'optional'].filter(Boolean)
  return text === undefined ? JSON.stringify(item) : text + (marks.length > 0 ? ` (${marks.join(', ')})` : '')
}

/** A field of a question, a line for each fact, passage or tag. */
export const linesOf = (value: unknown): string[] => [value ?? []].flat().map(lineOf)
