// Not Markdown, which drops signs and renumbers lists. This only finds stretches of the text, in one pass with no
// recursion, and what lies between them can be nothing but styling.
import { sum } from '../numbers'
import { findAtoms, piecesOf, type Piece } from './inline-styling'
import { spanCursor, spanOf, spansOf, type Span } from './spans'

export type Block = { isAfterGap: boolean } & (
  | { kind: 'line'; pieces: Piece[]; isHeading: boolean; hang: number }
  | { kind: 'code'; pieces: Piece[] }
  | { kind: 'table'; rows: Piece[][][] }
)

/** Past these a text is shown with no styling, or a formula as its source, so that a page stays quick. */
const MOST_PIECES = 5000
const LONGEST_BLOCK = 30_000
const MOST_FORMULAS = 300

interface Line extends Span {
  atoms: Piece[]
}

/** Cuts a stretch at each match that is outside its atoms. */
function split(text: string, { start, end, atoms }: Line, pattern: RegExp): Line[] {
  const inAtom = spanCursor(atoms)
  const cuts = spansOf(text.slice(start, end), pattern).filter((cut) => !inAtom(start + cut.start))
  let [from, next] = [start, 0]
  return [...cuts, { start: end - start, end: 0 }].map((cut) => {
    const part: Line = { start: from, end: start + cut.start, atoms: [] }
    while (atoms[next] && atoms[next]!.start < part.end) part.atoms.push(atoms[next++]!)
    from = start + cut.end
    return part
  })
}

const sliceOf = (text: string, { start, end }: Span): string => text.slice(start, end)

function cellsOf(text: string, line: Line): Line[] {
  const cells = split(text, line, /(?<!\\)\|/g)
  return cells.filter((cell, at) => (at > 0 && at < cells.length - 1) || sliceOf(text, cell).trim())
}

/** The rows of the table that starts at this line, with its rule left out. */
function tableAt(text: string, lines: Line[], at: number): Line[][] | undefined {
  const hasBar = (line?: Line): boolean => !!line && sliceOf(text, line).includes('|')
  if (!hasBar(lines[at]) || !hasBar(lines[at + 1])) return undefined
  const rule = cellsOf(text, lines[at + 1]!)
  if (rule.length === 0 || !rule.every((cell) => /^:?-+:?$/.test(sliceOf(text, cell).trim()))) return undefined
  const rows = [cellsOf(text, lines[at]!)]
  if (rows[0]!.length !== rule.length) return undefined
  for (let row = at + 2; hasBar(lines[row]); row++) {
    const cells = cellsOf(text, lines[row]!)
    // Where the bars do not add up, some may be signs, as in |x|. The row is then one cell, as written.
    rows.push(cells.length === rule.length ? cells : [lines[row]!])
  }
  return rows
}

function proseBlocks(text: string, within: Span): Block[] {
  const lines = split(text, { ...within, atoms: findAtoms(text, within) }, /\r\n?|\n/g)
  const blocks: Block[] = []
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at]!
    const written = sliceOf(text, line)
    if (!written.trim()) continue
    const isAfterGap = at === 0 || !sliceOf(text, lines[at - 1]!).trim()
    const rows = tableAt(text, lines, at)
    if (rows) {
      blocks.push({
        kind: 'table',
        isAfterGap,
        rows: rows.map((row) => row.map((cell) => piecesOf(text, cell, cell.atoms))),
      })
      at += rows.length
      continue
    }
    // One "#" may mean "number", so it stays.
    const hashes = /^ {0,3}#{2,6} +(?=\S)/.exec(written)?.[0].length ?? 0
    blocks.push({
      kind: 'line',
      isAfterGap,
      isHeading: hashes > 0 || /^# \p{Lu}/u.test(written),
      hang: /^ {0,12}(?:[-*+•]|\d{1,3}[.)]) /.exec(written)?.[0].length ?? 0,
      pieces: piecesOf(text, { start: line.start + hashes, end: line.end }, line.atoms),
    })
  }
  return blocks
}

const FENCE = /^[ \t]{0,12}(`{3,})([^`\r\n]*)$/gm

export const piecesIn = (block: Block): Piece[] => (block.kind === 'table' ? block.rows.flat(2) : block.pieces)

const STRETCH = /[^]{1,4000}$|[^]{1,4000}\n|[^]{1,4000}\s|[^]{1,4000}/gu

/** The whole text, with no styling. A browser lays a long block of mixed scripts out in quadratic time, so it is cut up. */
export const unstyled = (text: string): Block[] =>
  spansOf(text, STRETCH).map((span) => ({
    kind: 'line',
    isAfterGap: false,
    isHeading: false,
    hang: 0,
    pieces: [{ kind: 'text', ...span }],
  }))

export function styleText(text: string): Block[] {
  const parts: Block[][] = []
  let at = 0
  let open: RegExpExecArray | undefined
  const addCode = (end: number): void => {
    // The language's name after the backticks is shown too: it may be anything.
    const start = spanOf(open!).end - open![2]!.length
    const code = text.slice(start, end)
    const piece: Piece = {
      kind: 'text',
      start: start + /^(?:[ \t]*\r?\n)?/.exec(code)![0].length,
      end: start + code.trimEnd().length,
    }
    parts.push([{ kind: 'code', isAfterGap: true, pieces: piece.end > piece.start ? [piece] : [] }])
  }
  for (const fence of text.matchAll(FENCE)) {
    if (open && (fence[1]!.length < open[1]!.length || fence[2]!.trim())) continue
    if (open) addCode(fence.index)
    else parts.push(proseBlocks(text, { start: at, end: fence.index }))
    open = open ? undefined : fence
    at = spanOf(fence).end
  }
  if (open) addCode(text.length)
  else parts.push(proseBlocks(text, { start: at, end: text.length }))

  const blocks = parts.flat()
  const pieces = blocks.flatMap(piecesIn)
  const boxes = blocks.flatMap((block): unknown[] => (block.kind === 'table' ? block.rows.flat() : [block]))
  const lengths = blocks.map((block) => sum(piecesIn(block).map(({ start, end }) => end - start)))
  if (Math.max(pieces.length, boxes.length) > MOST_PIECES || lengths.some((length) => length > LONGEST_BLOCK))
    return unstyled(text)
  for (const formula of pieces.filter(({ kind }) => kind === 'formula').slice(MOST_FORMULAS)) formula.kind = 'text'
  return blocks
}
