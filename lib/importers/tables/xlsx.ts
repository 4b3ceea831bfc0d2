// The cells of an .xlsx file (ECMA-376), one at a time. The readers that give number formats either build a tree of each
// sheet, in many times the memory, or misread some text: SheetJS the emoji that pandas writes, ExcelJS inline strings.
import { posix } from 'node:path'
import { unzipSync } from 'fflate'
import { Parser } from 'saxen'
import { textOf } from '../../folder/files'

export interface Cell {
  line: number
  column: number
  /** Absent for a formula that has no saved value. */
  value?: string | number | boolean
  format: string
  isError: boolean
}

export interface Workbook {
  countsFrom1904: boolean
  /** `read` gives the sheet's merged ranges, as "A1:B2". */
  sheets: { title: string; read: (take: (cell: Cell) => void) => string[] }[]
}

/** Formats 14 and 22 stand for the short date of whichever computer shows them, and 27 to 36 and 50 to 58 for its dates too. */
// prettier-ignore
const BUILT_IN: Record<string, string> = {
  1: '0', 2: '0.00', 3: '#,##0', 4: '#,##0.00', 9: '0%', 10: '0.00%', 11: '0.00E+00', 12: '# ?/?', 13: '# ??/??',
  5: '$#,##0;($#,##0)', 6: '$#,##0;($#,##0)', 7: '$#,##0.00;($#,##0.00)', 8: '$#,##0.00;($#,##0.00)',
  14: 'm/d/yy', 15: 'd-mmm-yy', 16: 'd-mmm', 17: 'mmm-yy', 22: 'm/d/yy h:mm',
  18: 'h:mm AM/PM', 19: 'h:mm:ss AM/PM', 20: 'h:mm', 21: 'h:mm:ss', 45: 'mm:ss', 46: '[h]:mm:ss', 47: 'mm:ss.0',
  37: '#,##0;(#,##0)', 38: '#,##0;(#,##0)', 39: '#,##0.00;(#,##0.00)', 40: '#,##0.00;(#,##0.00)', 48: '##0.0E+0',
  41: '#,##0;(#,##0);-', 42: '$#,##0;$(#,##0);$-', 43: '#,##0.00;(#,##0.00);-', 44: '$#,##0.00;$(#,##0.00);$-',
  ...Object.fromEntries([27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 55, 56, 57, 58].map((id) => [id, 'm/d/yy'])),
  32: 'h:mm', 33: 'h:mm:ss', 34: 'h:mm', 35: 'h:mm:ss',
}
const DAYS_TO_1970 = 25_569
export const DAYS_TO_1904 = 1462

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" }
/** The parser's own decoder cuts a character beyond U+FFFF short. */
const decoded = (text: string): string =>
  text.replace(/&(?:#(x[\da-fA-F]+|\d+)|(amp|lt|gt|quot|apos));/g, (_, code: string, name?: string) =>
    name ? ENTITIES[name]! : String.fromCodePoint(Number(`0${code}`)),
  )
/** A character that XML cannot hold is written as `_x000D_`. */
const unescaped = (text: string): string =>
  text.replace(/_x([\da-fA-F]{4})_/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)))

export function positionOf(address: string): [line: number, column: number] {
  const [, letters = '', line] = /^([A-Z]{1,3})(\d+)$/.exec(address) ?? []
  let column = 0
  for (const letter of letters) column = column * 26 + letter.charCodeAt(0) - 64
  return [Number(line), column - 1]
}

type Attributes = Partial<Record<string, string>>

/** `close` is given the text of the `<t>` and `<v>` elements since it last answered true, less phonetic readings. */
function walk(
  xml: Uint8Array | undefined,
  open: (name: string, attributes: () => Attributes) => void,
  close?: (name: string, text: string | undefined) => boolean,
): void {
  if (!xml) return
  const local = (name: string): string => name.slice(name.indexOf(':') + 1)
  let [text, isText, isPhonetic] = [undefined as string | undefined, false, false]
  new Parser()
    .on('openTag', (tag, attributes) => {
      const name = local(tag)
      isPhonetic ||= name === 'rPh'
      isText = (name === 't' || name === 'v') && !isPhonetic
      if (isText) text ??= ''
      open(name, attributes)
    })
    .on('text', (part) => isText && (text += decoded(part)))
    .on('cdata', (part) => isText && (text += part))
    .on('closeTag', (tag) => {
      const name = local(tag)
      isText = false
      isPhonetic &&= name !== 'rPh'
      if (close?.(name, text)) text = undefined
    })
    .parse(textOf(xml))
}

function elementsIn(xml: Uint8Array | undefined, wanted: string, within?: string): Attributes[] {
  const found: Attributes[] = []
  let isWithin = !within
  walk(
    xml,
    (name, attributes) => {
      isWithin ||= name === within
      if (isWithin && name === wanted) found.push(attributes())
    },
    (name) => (isWithin &&= name !== within),
  )
  return found
}

function stringsIn(xml: Uint8Array | undefined): string[] {
  const strings: string[] = []
  walk(
    xml,
    () => {},
    (name, text = '') => name === 'si' && !!strings.push(unescaped(text)),
  )
  return strings
}

function formatsIn(xml: Uint8Array | undefined): string[] {
  const own = new Map(elementsIn(xml, 'numFmt', 'numFmts').map((one) => [one.numFmtId, decoded(one.formatCode!)]))
  return elementsIn(xml, 'xf', 'cellXfs').map(({ numFmtId: id = '0' }) => own.get(id) ?? BUILT_IN[id] ?? 'General')
}

function readCells(
  xml: Uint8Array,
  valueOf: (type: string, text: string) => Cell['value'],
  formats: string[],
  take: (cell: Cell) => void,
): string[] {
  const merges: string[] = []
  let [line, column, cell, hasFormula] = [0, -1, {} as Attributes, false]
  walk(
    xml,
    (name, attributes) => {
      if (name === 'c') {
        ;[cell, hasFormula] = [attributes(), false]
        ;[line, column] = cell.r ? positionOf(cell.r) : [line, column + 1]
      } else if (name === 'row') [line, column] = [Number(attributes().r ?? line + 1), -1]
      else if (name === 'f') hasFormula = true
      else if (name === 'mergeCell') merges.push(attributes().ref!)
    },
    (name, text) => {
      if (name !== 'c') return false
      const value = text === undefined ? undefined : valueOf(cell.t ?? 'n', text)
      if (value !== undefined || hasFormula)
        take({ line, column, value, format: formats[Number(cell.s ?? 0)] ?? 'General', isError: cell.t === 'e' })
      return true
    },
  )
  return merges
}

/** It throws, here or in a sheet's `read`, on a file that is not a workbook. */
export function openWorkbook(bytes: Uint8Array): Workbook {
  const unzipped = Object.entries(unzipSync(bytes, { filter: ({ name }) => /\.(?:xml|rels)$/i.test(name) }))
  const parts = new Map(unzipped.map(([name, xml]) => [`/${name.replaceAll('\\', '/').toLowerCase()}`, xml]))
  const linksOf = (path: string): { id: string; kind: string; path: string }[] => {
    const { dir, base } = posix.parse(path)
    return elementsIn(parts.get(posix.join(dir, '_rels', `${base}.rels`)), 'Relationship').map((link) => ({
      id: link.Id!,
      kind: posix.basename(link.Type!),
      path: posix.resolve(dir, link.Target!.toLowerCase()),
    }))
  }
  const { path } = linksOf('/').find(({ kind }) => kind === 'officeDocument')!
  const [book, links] = [parts.get(path), linksOf(path)]
  if (!book) throw new Error('It has no workbook part')
  const part = (wanted: string): Uint8Array | undefined =>
    parts.get(links.find(({ kind }) => kind === wanted)?.path ?? '')
  const [strings, formats] = [stringsIn(part('sharedStrings')), formatsIn(part('styles'))]
  const countsFrom1904 = elementsIn(book, 'workbookPr').some(({ date1904 }) => date1904 === '1' || date1904 === 'true')

  function valueOf(type: string, text: string): Cell['value'] {
    if (type === 'str' || type === 'inlineStr') return unescaped(text)
    if (text === '') return undefined
    if (type === 's') return strings[Number(text)]
    if (type === 'b') return text === '1' || text === 'true'
    const day = (): number => Date.parse(/T[\d:.]+$/.test(text) ? `${text}Z` : text) / 86_400_000 + DAYS_TO_1970
    const number = type === 'd' ? day() - (countsFrom1904 ? DAYS_TO_1904 : 0) : Number(text)
    return Number.isNaN(number) ? text : number
  }
  const sheets = elementsIn(book, 'sheet').flatMap((sheet): Workbook['sheets'] => {
    const link = links.find(({ id }) => Object.entries(sheet).some(([key, to]) => key.endsWith(':id') && to === id))
    if (link?.kind !== 'worksheet') return []
    const xml = parts.get(link.path)
    if (!xml) throw new Error('A sheet is missing')
    return [{ title: decoded(sheet.name!), read: (take) => readCells(xml, valueOf, formats, take) }]
  })
  return { countsFrom1904, sheets }
}
