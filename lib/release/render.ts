import Mustache from 'mustache'

// Every published release is written again by this file, so what it does with a template must never change.

/** By file name under `templates/`. */
export type Templates = Record<string, string>

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype

/**
 * Mustache looks for a name in every enclosing section, so a field added to the view could hide one that an old template
 * reads. Here a name is a field of the innermost object, or starts with `page.`, and anything else is an error.
 */
class Scope extends Mustache.Context {
  constructor(
    private readonly page: object,
    private readonly fields: object = page,
    private readonly item: unknown = page,
  ) {
    super(item)
  }

  override push(item: unknown): Scope {
    return new Scope(this.page, isRecord(item) ? item : this.fields, item)
  }

  override lookup(name: string): unknown {
    if (name === '.') return this.item
    const isGlobal = name.startsWith('page.')
    const [from, path] = [isGlobal ? this.page : this.fields, name.split('.').slice(Number(isGlobal))]
    if (!(path[0]! in from))
      throw new Error(`A template asks for "${name}", which this version lacks. Upgrade Second Read.`)
    return path.reduce<unknown>((value, field) => (value as Record<string, unknown> | null)?.[field], from)
  }
}

const fill = (templates: Templates, entry: string, view: object, escape: (text: string) => string): string =>
  new Mustache.Writer().render(`{{> ${entry}}}`, new Scope(view), (name) => templates[`${name}.mustache`], {
    escape: (value) => escape(String(value)),
  })

// A value has no line break, starts with a guard and has its bars replaced, so it can never be taken for a mark.
const [GUARD, BAR] = ['\u0001', '\u0002']
const guarded = (text: string): string => GUARD + text.replace(/[\s\p{Cc}]+/gu, ' ').replaceAll('|', BAR)
const plain = (text: string): string => text.replaceAll(GUARD, '').replaceAll(BAR, '|').replace(/ +/g, ' ').trim()

const KINDS = { '#': 'title', '##': 'heading', '¶': 'paragraph', $: 'command', '-': 'list', '+': 'table', '=': 'chart' }

export interface Block {
  kind: string
  /** A table's head, or else one text. */
  cells: string[]
  rows: string[][]
}

/**
 * The templates say each sentence once, in an outline. A line starts with one of the marks in `KINDS`, or with `>` for a
 * row of the table or chart above it; any other line goes on from the last, and `|` parts cells. What comes out empty is
 * left out, and so is a heading with nothing under it.
 */
export function outline(templates: Templates, entry: string, view: object): Block[] {
  const blocks: Block[] = []
  const [, ...pieces] = fill(templates, entry, view, guarded).split(/^(##|[#¶$+=>-])(?= |$)/m)
  for (let at = 0; at < pieces.length; at += 2) {
    const [mark, cells] = [
      pieces[at] as keyof typeof KINDS | '>',
      pieces[at + 1]!.replaceAll('\n', ' ').split('|').map(plain),
    ]
    if (!cells.some(Boolean)) continue
    if (mark !== '>' && !(mark === '-' && blocks.at(-1)?.kind === 'list'))
      blocks.push({ kind: KINDS[mark], cells, rows: [] })
    if (mark === '>' || mark === '-') blocks.at(-1)!.rows.push(cells)
  }
  return blocks
    .filter(({ kind, rows }) => rows.length > 0 || !['table', 'chart'].includes(kind))
    .filter(({ kind }, at, kept) => kind !== 'heading' || (kept[at + 1]?.kind ?? kind) !== kind)
}

const ESCAPES = {
  markdown: (text: string): string =>
    text
      .replace(/[\\`*[\]|#~$@]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|:(?=\/\/)|(?<=www)\./giu, '\\$&')
      .replace(/^[-+](?=[ -]|$)|(?<=^\d+)[.)](?= |$)/, '\\$&')
      .replaceAll('&', '&amp;')
      .replaceAll('<', '&lt;')
      .replaceAll('>', '&gt;'),
  html: (text: string): string => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`),
}

function cellView(text: string): object {
  const [, value = text, interval = ''] = /^(-?[\d.]+%?|—) \((?!-?[\d.]+\))([^()]*[^%()])\)$/.exec(text) ?? []
  return { text, value, interval, short: value.length < 20 }
}

function rowView(kind: string, cells: string[]): object {
  if (kind === 'list') return { term: cells.at(-2) ?? '', text: cells.at(-1) }
  if (kind === 'table') return { cells: cells.map(cellView) }
  const [name, text, low, value, high] = cells
  return { name, text, low, value, high }
}

export function layOut(templates: Templates, format: keyof typeof ESCAPES, blocks: Block[]): string {
  const view = {
    title: blocks[0]?.cells[0],
    blocks: blocks.map(({ kind, cells, rows }, at) => ({
      is: { [kind]: true, first: at === 0 },
      text: cells[0],
      head: cells,
      rows: rows.map((row) => rowView(kind, row)),
    })),
  }
  return fill(templates, format, view, ESCAPES[format])
}
