import writeWorkbook from 'write-excel-file/node'
import { csvFormatRow } from 'd3-dsv'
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

const lineOf = (row: Cell[]): string => `${csvFormatRow(row.map(textOf))}\r\n`

/** RFC 4180. Excel needs a byte-order mark to read UTF-8, and some scripts trip on one, so only a page's file has it. */
export function* csv({ columns, rows }: Tidy, via: Via): Generator<Uint8Array> {
  yield bytesOf((via === 'page' ? '\ufeff' : '') + lineOf(columns))
  for (const batch of batches(rows)) yield bytesOf(batch.map(lineOf).join(''))
}

export function* jsonl({ columns, rows }: Tidy): Generator<Uint8Array> {
  for (const batch of batches(rows))
    yield jsonLinesFile(batch.map((row) => Object.fromEntries(columns.map((column, at) => [column, row[at]]))))
}

const fitted = (cell: Cell): Cell =>
  typeof cell === 'string' && cell.length > CELL_CHARACTERS
    ? cell.slice(0, CELL_CHARACTERS - CUT.length).replace(/\p{Cs}$/u, '') + CUT
    : cell

function sheetOf({ columns, rows }: Tidy): Cell[][] {
  const sheet: Cell[][] = [columns]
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
