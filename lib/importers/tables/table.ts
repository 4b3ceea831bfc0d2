import { unique } from '../../domain/collections'
import { Problem } from '../../domain/problem'
import type { Row } from '../intake'
import { knownColumns, type Choice } from './columns'

export interface Table {
  name: string
  /** The sheet's name, or the file's, which may say what kind of rows it holds. */
  titles: string[]
  columns: string[]
  /** A workbook's row also has the numbers behind what its cells show, and why a cell cannot be read. */
  rows: { place: string; cells: Row; numbers?: Row; faults?: Row }[]
  /** What separated the cells, where that says how numbers are written. */
  delimiter?: string
  /** The line that names the columns, and those that could. */
  header?: { line: number; choices: { line: number; text: string }[] }
  /** Why the rows cannot be read under this header. It matters only if they are imported. */
  fault?: string
  /** Whether a first column with no heading holds more than row numbers. It is not imported. */
  hasMore?: boolean
}

export interface Line {
  line: number
  cells: unknown[]
  numbers?: (number | undefined)[]
  faults?: string[]
}

export const HEADER_WITHIN = 20

const tidy = (cell: unknown): unknown =>
  typeof cell === 'string' ? cell.replaceAll('\r\n', '\n').trim() || undefined : (cell ?? undefined)
/** A table that was copied from a chat still has the lines around it. */
const isFence = (cells: unknown[]): boolean => cells.length === 1 && /^```\w*$/.test(String(cells[0]))
const namesIn = ({ cells }: Line): string[] => unique(cells.map(tidy).filter((cell) => typeof cell === 'string'))

/** How much a row looks like a header. More cells break a tie. */
export function scoreOf(line: Line, choice: Choice): number {
  const names = namesIn(line)
  const known = knownColumns(names, choice)
  return (names.length > 1 ? known : known / 2) + (known ? names.length / 1e4 : Math.min(names.length, 99) / 1e6)
}

/** Titles and notes may stand above the header. A known word or two in a row does not outweigh as full a row above it. */
function headerAt(lines: Line[], choice: Choice): number {
  const scores = lines.map((line) => scoreOf(line, choice))
  const best = scores.indexOf(Math.max(...scores))
  const width = best < 0 ? 0 : namesIn(lines[best]!).length
  const isPlain = scores[best]! >= Math.max(2, width / 2)
  // A dataframe's index has no heading, so the header may be the shorter by its first cell.
  return isPlain ? best : lines.findIndex((line) => namesIn(line).length + Number(line.cells[0] === undefined) >= width)
}

export function tableOf(name: string, titles: string[], all: Line[], choice: Choice, delimiter: string): Table {
  const lines = all
    .map((line) => ({ ...line, cells: Array.from(line.cells, tidy) }))
    .filter(({ cells }) => cells.some((cell) => cell !== undefined) && !isFence(cells))
  const first = lines.slice(0, HEADER_WITHIN)
  const at = choice.header ? lines.findIndex(({ line }) => line === choice.header) : headerAt(first, choice)
  if (at < 0 && lines.length > 0) throw new Problem('invalid', `${name}: no row starts on line ${choice.header}`)
  const header = (lines[at]?.cells ?? []).map((cell) => (cell === undefined ? undefined : String(cell)))
  const columns = header.filter((column) => column !== undefined)
  const body = lines.slice(at + 1).filter(({ cells }) => !header.every((column, index) => cells[index] === column))
  const repeated = columns.find((column, index) => columns.indexOf(column) !== index)
  // A dataframe's index comes first and has no heading. Any other cell without one has slipped out of its column.
  const stray = body.find(({ cells }) => cells.some((cell, index) => cell !== undefined && index > 0 && !header[index]))
  const hint = delimiter && `. Is there a "${delimiter}" in text that is not in quotes?`
  const named = (values: unknown[]): Row =>
    Object.fromEntries(
      header.flatMap((column, index) => (column && values[index] !== undefined ? [[column, values[index]]] : [])),
    )
  const choices = first.map((line) => ({ line: line.line, text: namesIn(line).join(', ').slice(0, 80) }))
  return {
    ...{ name, titles, delimiter, columns: unique(columns), header: lines[at] && { line: lines[at].line, choices } },
    rows: body.map(({ line, cells, numbers, faults }) => ({
      place: `${name}:${line}`,
      cells: named(cells),
      numbers: numbers && named(numbers),
      faults: faults?.length ? named(faults) : undefined,
    })),
    fault: repeated
      ? `${name}:${lines[at]!.line}: two columns are called "${repeated}"`
      : stray && `${name}:${stray.line}: has a cell under no column heading${hint}`,
    hasMore: !header[0] && body.some(({ cells }) => cells[0] !== undefined && !/^\d+$/.test(String(cells[0]))),
  }
}

export function tableOfObjects(path: string, objects: [Row, string][]): Table {
  const columns = new Set<string>()
  const rows = objects.map(([object, place]) => {
    const entries = Object.entries(object).filter(([column, value]) => value !== null || column === 'guess')
    for (const [column] of entries) columns.add(column)
    return { place, cells: Object.fromEntries(entries) }
  })
  return { name: path, titles: [path], columns: [...columns], rows }
}
