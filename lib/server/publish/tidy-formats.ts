import writeWorkbook from 'write-excel-file/node'
import { csvFormatValue } from 'd3-dsv'
import type { Via } from '../../domain/events'
import { Problem } from '../../domain/problem'
import { bytesOf } from '../../folder/files'
import { jsonLinesFile } from '../../folder/json'
import type { Cell, Tidy } from '../../present/label-sets'
import { count } from '../../present/wording'

const BATCH = 2000
const SHEET_ROWS = 1_048_575
const CELL_CHARACTERS = 32_767
const CUT = ' [cut]'

function* batches(rows: Iterable<Cell[]>): Generator<Cell[][]> {
  let batch: Cell[][] = []
  for (const row of rows)
    if (batch.push(row) === BATCH) {
      yield batch
      batch = []
    }
  if (batch.length > 0) yield batch
}

/** What a spreadsheet would run as a formula starts with one of these, or with its full-width form. */
const FORMULA = /^[-=+@\t\r－＝＋＠]/

function textOf(cell: Cell): string {
  if (typeof cell === 'string') return FORMULA.test(cell) ? `'${cell}` : cell
  return cell === true ? 'TRUE' : cell === false ? 'FALSE' : `${cell ?? ''}`
}

/** Most cells repeat the one above, and are written once. */
function csvLines(rows: Cell[][]): Uint8Array {
  const [above, written]: [Cell[], string[]] = [[], []]
  const lines: string[] = []
  for (const row of rows) {
    for (let at = 0; at < row.length; at++)
      if (row[at] !== above[at]) written[at] = csvFormatValue(textOf((above[at] = row[at] as Cell)))
    lines.push(written.join())
  }
  return bytesOf(`${lines.join('\r\n')}\r\n`)
}

/** RFC 4180. Excel needs a byte-order mark to read UTF-8, and some scripts trip on one, so only a page's file has it. */
export function* csv({ columns, rows }: Tidy, via: Via, hasHeading = true): Generator<Uint8Array> {
  if (hasHeading) yield Buffer.concat([bytesOf(via === 'page' ? '\ufeff' : ''), csvLines([columns])])
  for (const batch of batches(rows)) yield csvLines(batch)
}

export function* jsonl({ columns, rows }: Tidy): Generator<Uint8Array> {
  for (const batch of batches(rows))
    yield jsonLinesFile(batch.map((row) => Object.fromEntries(columns.map((column, at) => [column, row[at]]))))
}

const fitted = (cell: Cell): Cell =>
  typeof cell === 'string' && cell.length > CELL_CHARACTERS
    ? cell.slice(0, CELL_CHARACTERS - CUT.length).replace(/\p{Cs}$/u, '') + CUT
    : cell

function sheetOf({ columns, rows }: Tidy, sheet: Cell[][] = [columns]): Cell[][] {
  for (const row of rows)
    if (sheet.push(row.map(fitted)) > SHEET_ROWS + 1)
      throw new Problem('too_large', `A sheet holds ${count(SHEET_ROWS)} rows. Choose CSV, or one system at a time.`)
  return sheet
}

/** Text cells are typed as text, so none is a formula. A workbook is built whole before it is sent. */
export async function workbook(sheets: Record<string, Tidy>): Promise<Uint8Array[]> {
  const parts = Object.entries(sheets).map(([sheet, tidy]) => ({ sheet, data: sheetOf(tidy), stickyRowsCount: 1 }))
  return [await writeWorkbook(parts).toBuffer()]
}

export const xlsx = (tidy: Tidy): Promise<Uint8Array[]> => workbook({ Sheet1: tidy })

/** One file of tables that have the same columns. */
export async function joined(
  tables: AsyncIterable<Tidy>,
  format: 'csv' | 'jsonl' | 'xlsx',
  via: Via,
): Promise<Uint8Array[]> {
  const parts: Uint8Array[] = []
  let sheet: Cell[][] | undefined
  for await (const table of tables)
    if (format === 'xlsx') sheet = sheetOf(table, sheet)
    else parts.push(...(format === 'csv' ? csv(table, via, parts.length === 0) : jsonl(table)))
  return sheet ? xlsx({ columns: sheet[0] as string[], rows: sheet.slice(1) }) : parts
}
