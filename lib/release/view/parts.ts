import { isPreference } from '../../domain/figures'
import type { Figure } from '../../domain/metrics'
import { notationOf, SHARE, type Notation } from '../../domain/notation'
import { count, MISSING, optionName } from '../../domain/number-text'
import type { Results } from '../../domain/report-schema'

// The view is what templates read: figures as text, users' own words, and conditions. It holds no sentence. Add to it
// freely, but change or remove nothing, since old templates read it too.

/** `templates/words.json`. A figure or measurement that it does not name is not shown, so a new one changes no old page. */
export interface Words {
  and: string
  more: string
  of: string
  chance: string
  figures: Record<string, string>
  measures: Record<string, string>
  costs: Record<string, string>
  gates: Record<string, string>
}

export class Count {
  readonly any: boolean
  readonly one: boolean
  /** For `{{answers}} answer{{answers.s}}`. */
  readonly s: string

  constructor(private readonly value: number) {
    this.any = value > 0
    this.one = value === 1
    this.s = this.one ? '' : 's'
  }

  toString(): string {
    return count(this.value)
  }
}

export const n = (value: number): Count => new Count(value)

/** For `{{#is.open}}`. */
export const is = (code: string): Record<string, true> => ({ [code]: true })

const separator = (words: Words, at: number, length: number): string =>
  at === 0 ? '' : at === length - 1 ? ` ${words.and} ` : ', '

/** For a list that the template words: each item starts with `{{sep}}`. */
export const series = <T extends object>(words: Words, items: T[]): (T & { sep: string })[] =>
  items.map((item, at) => ({ ...item, sep: separator(words, at, items.length) }))

export function list(words: Words, items: readonly (string | number)[], most = 6): string {
  const shown =
    items.length > most ? [...items.slice(0, most - 1), `${count(items.length - most + 1)} ${words.more}`] : items
  return shown.map((item, at) => separator(words, at, shown.length) + item).join('')
}

export const day = (date: string): string => date.slice(0, 10)
export const minute = (date: string): string => `${day(date)} ${date.slice(11, 16)}`
export const withStop = (text: string): string => (/[.!?]["”)]?$/.test(text.trim()) ? text.trim() : `${text.trim()}.`)
export const groupName = (group: string): string => optionName(group.replace(/^custom:/, ''))
export const nameOf = (words: Words, figure: Figure): string =>
  isPreference(figure)
    ? `${optionName(figure.slice('preference:'.length))}: ${words.chance}`
    : (words.figures[figure] ?? groupName(figure))
export const valueOf = (report: Results, figure: Figure, of?: { value: number | null }): string =>
  notationOf(report, figure).value(of?.value ?? null)

/** Whether a table needs its dashes explained. */
export const hasDash = (rows: { cells: string[] }[]): boolean =>
  rows.some(({ cells }) => cells.some((cell) => cell.includes(MISSING)))

export const span = (low?: number | null, high?: number | null, notation: Notation = SHARE): string =>
  typeof low === 'number' && typeof high === 'number' ? notation.span(low, high) : ''
