import type { FactSplit } from '../../domain/table-fields'
import { parseExact } from '../../folder/json'
import type { Row } from '../intake'

/** A cell that cannot be read. The caller adds where it is. */
export class CellError extends Error {}

const GROUPED = /^-?[1-9]\d{0,2}[.,]\d{3}$/

/** Which mark a table uses for decimals, from those of its numbers that can be read only one way. */
export function decimalMarkOf(numbers: string[], delimiter: string | undefined): string | undefined {
  const marks = new Set(
    numbers
      .filter((text) => !GROUPED.test(text) && !/([.,]).*\1/.test(text))
      .flatMap((text) => /[.,](?=\d+(?:e[-+]?\d+)?$)/i.exec(text)?.[0] ?? []),
  )
  // A workbook stores its numbers with a point, and no program writes decimal commas between commas unquoted.
  return marks.size === 1
    ? [...marks][0]
    : marks.size === 0 && (delimiter === '' || delimiter === ',') && !numbers.some((text) => text.includes(','))
      ? '.'
      : undefined
}

export function numberIn(cell: unknown, decimalMark: string | undefined, isWhole: boolean): unknown {
  if (typeof cell !== 'string') return cell
  const text = cell
    .normalize('NFKC')
    .replace(/^\$|[\s'’]/g, '')
    .replace('−', '-')
  const last = /[.,](?=[^.,]*$)/.exec(text)?.[0]
  if (GROUPED.test(text) && !decimalMark && !isWhole)
    throw new CellError(
      `"${cell}" could be ${text.replace(/[.,]/, '')} or ${Number(text.replace(',', '.'))}. Write it with no thousands mark, or with another number of decimals.`,
    )
  const isGrouping =
    !!last &&
    (text.indexOf(last) !== text.lastIndexOf(last) ||
      (GROUPED.test(text) && (decimalMark ? last !== decimalMark : true)))
  const digits = isGrouping ? text.replace(/[.,]/g, '') : text.replace(/[.,](?=.*[.,])/g, '').replace(',', '.')
  if (
    !/^[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?$/i.test(digits) ||
    (isGrouping && !/^-?\d{1,3}(?:[.,]\d{2,3})*[.,]\d{3}$/.test(text))
  )
    throw new CellError(`"${cell}" is not a number`)
  return Number(digits)
}

export function booleanIn(cell: unknown): unknown {
  if (typeof cell === 'boolean') return cell
  if (/^(?:true|yes|y|1|x|wahr|vrai|✓)$/i.test(String(cell))) return true
  if (/^(?:false|no|n|0|falsch|faux)$/i.test(String(cell))) return false
  throw new CellError(`"${String(cell)}" is not true or false`)
}

export function idIn(cell: unknown): string {
  if (/^\d(?:[.,]\d+)?E\+\d+$/i.test(String(cell)))
    throw new CellError(
      `a spreadsheet has rounded this id to ${String(cell)}. Format the column as text, and enter the ids again.`,
    )
  return String(cell).trim()
}

/** A list or object written as JSON in a cell. Anything else is given back as it is. */
export function jsonIn(cell: unknown): unknown {
  if (typeof cell !== 'string' || !/^(?:\[\s*["'{\]]|\[\s*\d+\s*(?:,\s*\d+\s*)*\]$|\{\s*["'}])/.test(cell)) return cell
  try {
    return parseExact(cell)
  } catch {
    throw new CellError('looks like a list or object, but is not valid JSON, which needs double quotes')
  }
}

function itemsIn(cell: unknown, separators: RegExp[]): unknown[] {
  const value = jsonIn(cell)
  if (typeof value !== 'string') return [value].flat()
  const separator = separators.find((one) => one.test(value))
  return (separator ? value.split(separator) : [value]).map((item) => item.trim()).filter(Boolean)
}

export const namesIn = (cell: unknown): unknown[] => itemsIn(cell, [/[\n|;,]/])

/** Bars around a term, as in |x|, and whatever stands in brackets, as in P(A|B), are part of a fact. */
const AROUND_TERM = /(?<![^\s(=])\|[^\s|](?:[^|]{0,40}[^\s|])?\|(?![\p{L}\p{N}])/u
const SPLITS: Record<FactSplit, RegExp[]> = {
  auto: [/\n/, /\|(?![^()]{0,80}\))/, /;(?![^()]{0,80}\))/],
  lines: [/\n/],
  bars: [/[\n|]/],
  semicolons: [/[\n;]/],
  none: [],
}

/** One fact a line; on a single line, between bars or else semicolons. */
export const factsIn = (cell: unknown, split: FactSplit): Row[] =>
  itemsIn(cell, split === 'auto' && AROUND_TERM.test(String(cell)) ? SPLITS.lines : SPLITS[split]).map((item) =>
    typeof item === 'object' ? (item as Row) : { text: String(item).replace(/^(?:[-*•]|\d{1,2}[.)])\s+/, '') },
  )

const NAMED_PASSAGE = /^(?:\[([^\]\s]{1,40})\]:?|([A-Za-z]{1,3}\d{1,3})[:.)])\s+/
const BEFORE_NAMED_PASSAGE = /(?:\n|\s\|\s)(?= *(?:\[[^\]\s]{1,40}\]:?|[A-Za-z]{1,3}\d{1,3}[:.)])\s)/

/** Passages start with their id, as in "[S1] …" or "S1: …", or else stand between blank lines. */
export function passagesIn(cell: unknown, isSingle: boolean): Row[] {
  const isNamed = typeof cell === 'string' && NAMED_PASSAGE.test(cell)
  const separators = isSingle ? [] : isNamed ? [BEFORE_NAMED_PASSAGE] : [/\n\s*\n/]
  return itemsIn(cell, separators).map((item) => {
    if (typeof item !== 'string') return item as Row
    const [prefix = '', bracketed, bare] = NAMED_PASSAGE.exec(item) ?? []
    return { id: bracketed ?? bare, text: item.slice(prefix.length) }
  })
}

export const numbered = (items: Row[], prefix: string): Row[] =>
  items.map((item, at) => ({ ...item, id: item?.id ?? `${prefix}${at + 1}` }))
