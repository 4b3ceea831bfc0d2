import { spanCursor, spanOf, type Span } from './spans'

/** A stretch of the text that is shown. A formula's includes its delimiters. */
export interface Piece extends Span {
  kind: 'text' | 'code' | 'formula'
  strong?: boolean
  italic?: boolean
}

const LONGEST_ATOM = 2000
const ATOM_EDGE = /`+|\${2,}|\\[\\()[\]]|(\n[ \t\r]*(?=\n))|\n/g
const CLOSERS: Record<string, string> = { '\\(': '\\)', '\\[': '\\]', $$: '$$' }
const WORD = /[\p{L}\p{N}]/u
const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}，。：、；！？]/u

/** Inline code and formulas, with their delimiters. Nothing inside one is a mark. */
export function findAtoms(text: string, within: Span): Piece[] {
  const edges = Array.from(text.slice(within.start, within.end).matchAll(ATOM_EDGE), (match) => ({
    mark: match[1] ? '¶' : match[0],
    start: within.start + match.index,
    end: within.start + spanOf(match).end,
  }))
  const next = new Map<string, number>()
  const nextOf = (mark: string): number => next.get(mark) ?? Infinity
  const closers = edges.map(() => Infinity)
  for (let at = edges.length - 1; at >= 0; at--) {
    const { mark, start } = edges[at]!
    const isCode = mark[0] === '`' && !WORD.test(text[start - 1] ?? '')
    const closer = isCode ? nextOf(mark) : mark in CLOSERS ? nextOf(CLOSERS[mark]!) : Infinity
    const bound = Math.min(nextOf('¶'), isCode ? nextOf('\n') : mark === '$$' ? Infinity : nextOf(mark))
    if (closer < bound && edges[closer]!.end - start <= LONGEST_ATOM) closers[at] = closer
    next.set(mark, at)
  }
  const atoms: Piece[] = []
  for (let at = 0; at < edges.length; at++) {
    const [opener, closer] = [edges[at]!, edges[closers[at]!]]
    if (!closer || !text.slice(opener.end, closer.start).trim()) continue
    atoms.push({ kind: opener.mark[0] === '`' ? 'code' : 'formula', start: opener.start, end: closer.end })
    at = closers[at]!
  }
  return atoms
}

/** The stars that stand around whole words, each with what it turns on (1) or off (-1). */
function findEmphasis(text: string, line: Span, atoms: Piece[]): (Span & { step: number })[] {
  const inAtom = spanCursor(atoms)
  const marks: (Span & { step: number })[] = []
  let open: Span[] = []
  const around = (from: number, to: number): string => text.slice(Math.max(line.start, from), Math.min(line.end, to))
  for (const match of text.slice(line.start, line.end).matchAll(/\*+/g)) {
    const [size, start] = [match[0].length, line.start + match.index]
    if (inAtom(start)) continue
    const [before, after] = [around(start - 1, start), around(start + size, start + size + 1)]
    const isUnspaced = size === 2 && UNSPACED.test(before + after)
    const opens =
      size <= 3 &&
      (isUnspaced || /^[\s([{"'“‘«—–]?$/.test(before)) &&
      (size === 1 ? /[\p{L}\p{N}"“'‘([`]/u : /[^\s.,;:)\]/]/).test(after)
    const closes =
      (size === 1 ? /[\p{L}\p{M}\p{N}.,:!?%"”'’)\]`]/u : /[^\s([/]/).test(before) &&
      (isUnspaced ||
        (size === 2 && before === ':') ||
        /^(?:$|[\s,;:!?)\]}"'”’»—–[]|\.(?!\w))/.test(around(start + size, start + size + 2)))
    const paired: Span[] = []
    let left = closes ? size : 0
    for (let top = open.length - 1; left > 0 && top >= 0; top--) {
      paired.push(open[top]!)
      left -= open[top]!.end - open[top]!.start
    }
    if (paired.length > 0 && left === 0) {
      open.length -= paired.length
      const first = paired.at(-1)!
      // "2 *3* 4" and "2 **3** 4" may be arithmetic.
      const isSum = /^\d/.test(around(first.end, first.end + 1)) && /^\d ?$/.test(around(first.start - 2, first.start))
      if (isSum || (size === 1 && start - first.end < 40 && !/\p{L}/u.test(text.slice(first.end, start)))) continue
      marks.push(...paired.map((span) => ({ ...span, step: 1 })), { start, end: start + size, step: -1 })
    } else if (opens) open = [...open.slice(-1), { start, end: start + size }]
    // A star that is a sign makes the single ones before it signs too.
    else open = open.filter((span) => span.end - span.start > 1)
  }
  return marks
}

export function piecesOf(text: string, line: Span, atoms: Piece[]): Piece[] {
  const pieces: Piece[] = []
  let [at, strong, italic] = [line.start, 0, 0]
  const add = (kind: Piece['kind'], start: number, end: number): void => {
    if (end > start) pieces.push({ kind, start, end, strong: strong > 0, italic: italic > 0 })
  }
  for (const part of [...atoms, ...findEmphasis(text, line, atoms)].sort((a, b) => a.start - b.start)) {
    add('text', at, part.start)
    const size = part.end - part.start
    if ('step' in part) {
      strong += part.step * (size >> 1)
      italic += part.step * (size & 1)
    } else {
      const ticks = part.kind === 'code' ? /^`+/.exec(text.slice(part.start, part.end))![0].length : 0
      add(part.kind, part.start + ticks, part.end - ticks)
    }
    at = part.end
  }
  add('text', at, line.end)
  return pieces
}

/** For a claim or a quote, which is drawn inside a line. */
export function styleInline(text: string): Piece[] {
  const whole = { start: 0, end: text.length }
  return text.length > LONGEST_ATOM * 2 ? [{ kind: 'text', ...whole }] : piecesOf(text, whole, findAtoms(text, whole))
}
