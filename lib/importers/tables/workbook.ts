import { format, isDateFormat } from 'numfmt'
import { ensure } from '../../domain/collections'
import { LIMITS } from '../../domain/limits'
import { isProblem, Problem } from '../../domain/problem'
import { checkZip } from '../../folder/zip'
import { tableOf, type Line, type Table } from './table'
import { DAYS_TO_1904, openWorkbook, positionOf, type Cell, type Workbook } from './xlsx'

const MERGED_CELLS = 1_000_000
/** This stands for the short date of whichever computer shows it, so it is written the way that all read alike. */
const LOCAL_DATE = /^m\/d\/yy(?= h:mm$|$)/

/** A cell as the spreadsheet shows it, and the number behind it. */
function read({ value: v, format: given }: Cell, book: Workbook): [shown: unknown, number?: number] {
  if (typeof v !== 'number') return [typeof v === 'boolean' ? format('General', v) : v]
  const pattern = given.replace(LOCAL_DATE, 'yyyy-mm-dd')
  // How many digits the general format shows depends on the column's width. A spreadsheet keeps fifteen.
  if (/^(?:general|@)$/i.test(pattern) && Math.abs(v) <= Number.MAX_SAFE_INTEGER)
    return [String(Number.isInteger(v) ? v : Number(v.toPrecision(15))), v]
  if (!isDateFormat(pattern)) return [format(pattern, v, { throws: false }), v]
  const isShifted = book.countsFrom1904 && !/\[[hms]+\]/i.test(pattern)
  return [format(pattern, isShifted ? v + DAYS_TO_1904 : v, { throws: false })]
}

function linesOf(sheet: Workbook['sheets'][number], book: Workbook, name: string): Line[] {
  const lines = new Map<number, Required<Line>>()
  const merges = sheet.read((cell) => {
    const [{ line, column }, isUnsaved] = [cell, cell.value === undefined]
    const row = ensure(lines, line, () => ({ line, cells: [], numbers: [], faults: [] }))
    ;[row.cells[column], row.numbers[column]] = isUnsaved ? ['=…'] : read(cell, book)
    if (isUnsaved)
      row.faults[column] =
        'is a formula with no saved value. Open the workbook in a spreadsheet and save it. If it is text that starts with "=", store it as text.'
    else if (cell.isError) row.faults[column] = `shows the formula error ${String(cell.value)}`
  })
  const last = [...lines.keys()].reduce((a, b) => Math.max(a, b), 0)
  let filled = 0
  for (const range of merges) {
    const [[top, left], [bottom, right] = [top, left]] = range.split(':').map(positionOf) as [
      [number, number],
      [number, number]?,
    ]
    const first = lines.get(top)
    // What is merged across from the first column is a title or a heading, and not each column's value.
    const end = left === 0 ? left : right
    if ((filled += (Math.min(bottom, last) - top + 1) * (end - left + 1)) > MERGED_CELLS)
      throw new Problem('too_large', `${name}: has more than a million merged cells`)
    for (let line = top; first && line <= Math.min(bottom, last); line++)
      for (let column = left, row = lines.get(line); row && column <= end; column++)
        [row.cells[column], row.numbers[column]] = [first.cells[left], first.numbers[left]]
  }
  return [...lines.values()].sort((a, b) => a.line - b.line)
}

function filledSheets(path: string, bytes: Uint8Array): { title: string; lines: Line[] }[] {
  try {
    const book = openWorkbook(bytes)
    return book.sheets
      .map((sheet) => ({ title: sheet.title, lines: linesOf(sheet, book, path) }))
      .filter(({ lines }) => lines.length > 0)
  } catch (error) {
    throw isProblem(error) ? error : new Problem('invalid', `${path}: is not a readable .xlsx workbook`)
  }
}

export function readSheets(
  path: string,
  bytes: Uint8Array,
  choiceFor: (name: string) => Parameters<typeof tableOf>[3],
): Table[] {
  checkZip(path, bytes, LIMITS.documentBytes)
  const filled = filledSheets(path, bytes)
  return filled.map(({ title, lines }) => {
    const name = filled.length > 1 ? `${path}[${title}]` : path
    return tableOf(name, [title, path], lines, choiceFor(name), '')
  })
}
