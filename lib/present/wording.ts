import { count } from '../domain/number-text'

export {
  capitalise,
  count,
  decimal,
  MISSING,
  optionName,
  ordinal,
  percent,
  points,
  pValue,
} from '../domain/number-text'

export const plural = (value: number, one: string, many = `${one}s`): string =>
  `${count(value)} ${value === 1 ? one : many}`

/** "a, b and c", cut to `most` items with the rest counted. */
export function listOf(items: readonly (string | number)[], most = 6): string {
  const shown = items.length > most ? [...items.slice(0, most - 1), `${count(items.length - most + 1)} more`] : items
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}`
}

export function duration(seconds: number): string {
  const minutes = Math.round(seconds / 60)
  if (seconds < 60) return `${Math.max(1, Math.round(seconds))} s`
  if (minutes < 90) return `${minutes} min`
  return minutes < 600 ? `${(minutes / 60).toFixed(1)} h` : `${count(Math.round(minutes / 60))} h`
}

/** For a list, where a question that is only an image still needs words. */
export const questionText = ({ question }: { question: string }): string => question.trim() || '(An image)'
