import { CsvError, parse, type Options } from 'csv-parse/sync'
import { LIMITS } from '../../domain/limits'
import { Problem } from '../../domain/problem'
import type { Choice } from './columns'
import { HEADER_WITHIN, scoreOf, tableOf, type Line, type Table } from './table'

const DELIMITERS = [',', ';', '\t']
const SAVE_AS = 'Save it as "CSV UTF-8", or as .xlsx.'
const OPEN_QUOTE = 'a quotation mark opens a cell here, and none closes it. Inside a quoted cell, write one as "".'

/** Excel's "Unicode Text" is UTF-16, and says so with a byte-order mark. Nothing says which code page other text is in. */
function decode(path: string, bytes: Uint8Array): string {
  try {
    return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8', { fatal: true }).decode(bytes)
  } catch {
    throw new Problem('invalid', `${path}: is not UTF-8 text. ${SAVE_AS}`)
  }
}

function linesIn(path: string, text: string, options: Options): Line[] {
  const lines: Line[] = []
  let line = 1
  const refuse = (cause: string): Problem => new Problem('invalid', `${path}:${line}: ${cause}`)
  try {
    parse(text, {
      relax_quotes: true,
      relax_column_count: true,
      ltrim: true,
      record_delimiter: ['\r\n', '\n', '\r'],
      max_record_size: LIMITS.rowBytes,
      raw: true,
      ...options,
      on_record(given) {
        const { record, raw } = given as unknown as { record: string[]; raw: string }
        // A cell keeps its opening quote where that was closed in mid-cell, by one that belongs to a later row.
        const swallows = (cell: string): boolean =>
          /^"[^"]*[\r\n]/.test(cell) && raw.includes(cell.slice(0, 200)) && !raw.includes(`""${cell.slice(0, 200)}`)
        if (!options.to && record.some(swallows)) throw refuse(OPEN_QUOTE)
        lines.push({ line, cells: record })
        line += 1 + (record.join().match(/\r\n|\n|\r/g)?.length ?? 0)
        return options.to ? given : null
      },
    })
  } catch (error) {
    if (!(error instanceof CsvError)) throw error
    throw refuse(error.code === 'CSV_QUOTE_NOT_CLOSED' ? OPEN_QUOTE : error.message)
  }
  return lines
}

/** Spreadsheets quote between tabs, and plain TSV does not. It is plain if each line is a whole row, and a quote stays open. */
function isPlain(text: string): boolean {
  const rows = text
    .split(/\r\n|\n|\r/)
    .filter((line) => line.trim())
    .map((line) => line.split('\t'))
  const body = rows.slice(rows.findIndex((cells) => cells.length > 1))
  const staysOpen = (cell: string): boolean => /^ *"/.test(cell) && cell.split('"').length % 2 === 0
  return body.every((cells) => cells.length === body[0]!.length) && body.some((cells) => cells.some(staysOpen))
}

export function readDelimited(path: string, bytes: Uint8Array, choice: Choice): Table {
  const text = decode(path, bytes)
  if (text.includes('\0')) {
    const line = text.slice(0, text.indexOf('\0')).split('\n').length
    throw new Problem('invalid', `${path}:${line}: has a NUL character, so it may not be UTF-8 text. ${SAVE_AS}`)
  }
  const scores = DELIMITERS.map((delimiter) => {
    const lines = linesIn(path, text, { delimiter, to: HEADER_WITHIN, skip_records_with_error: true })
    return Math.max(0, ...lines.map((line) => scoreOf(line, choice)))
  })
  const delimiter = DELIMITERS[scores.indexOf(Math.max(...scores))]!
  const options = { delimiter, ...(delimiter === '\t' && isPlain(text) && { quote: false }) }
  return tableOf(path, [path], linesIn(path, text, options), choice, delimiter)
}
