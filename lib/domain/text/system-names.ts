import { unique } from '../collections'
import { isOrdinaryWord } from './ordinary-words'

export interface NameTerm {
  /** As the study writes it. */
  written: string
  /** A system's whole name or alias, rather than its family or the start of it. */
  whole: boolean
}

export interface SystemNames {
  /** Matches every spelling of every term, longest first. */
  pattern: RegExp
  terms: Map<string, NameTerm>
}

// Scripts that are written without spaces have no word edges, so only the others count as touching a name.
const WORD_CHARACTER = String.raw`[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\p{N}]`
export const WORD_START = `(?<!${WORD_CHARACTER})`
export const WORD_END = `(?!${WORD_CHARACTER})`

const TOKEN = /[\p{L}\p{M}]+|\d+(?:\.\d+)*/gu
const VARIANT_WORD = /^(?:instruct|chat|base|model|system|gguf|fp|bf|int|rev|seed|run|ctx|top|temp|step|epoch)$/i

export const termKey = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{M}\p{N}]/gu, '')

/** "Liquid LFM2.5 1.2B" also goes by "Liquid", "LFM", "LFM2.5" and "LFM2.5 1.2B". */
function stemsOf(name: string): string[] {
  const tokens = [...name.matchAll(TOKEN)]
  return tokens.flatMap((first, at) => {
    const word = first[0]
    if (/^\d/.test(word) || VARIANT_WORD.test(word)) return []
    const versioned =
      word.length > 2 &&
      /^\d/.test(tokens[at + 1]?.[0] ?? '') &&
      !(isOrdinaryWord(word) && /^[bm]$/i.test(tokens[at + 2]?.[0] ?? ''))
    if (at > 0 && !(at <= 2 && versioned)) return []
    return tokens.slice(at, at + 8).map((last) => name.slice(first.index, last.index + last[0].length))
  })
}

function spellings(written: string): string {
  const tokens = written.match(TOKEN) ?? []
  return tokens
    .map((token, at) => {
      const afterLetter = tokens[at - 1]?.length === 1 && /\D/.test(tokens[at - 1]!)
      const gap = at === 0 ? '' : afterLetter ? '[-‑–_]?' : String.raw`[-‑–_ \u00a0\u202f/:.(),+@]{0,3}`
      return gap + token.replaceAll('.', '[._-]?')
    })
    .join('')
}

/** "A" and "7" are everywhere in ordinary text; they are hidden only in a self-identification. */
const isTooPlain = (key: string): boolean => /^(?:\d*|[a-z]{1,2})$/.test(key)

export function systemNames(names: string[]): SystemNames {
  const terms = new Map<string, NameTerm>()
  const spelled = new Set<string>()
  const add = (written: string, whole: boolean): void => {
    const key = termKey(written)
    if (!terms.get(key)?.whole) terms.set(key, { written, whole })
    if (!isTooPlain(key)) spelled.add(written)
  }
  for (const name of names.toSorted()) {
    const bare = name.slice(name.lastIndexOf('/') + 1)
    for (const stem of stemsOf(bare)) add(stem, false)
    add(name, true)
    add(bare, true)
  }
  const longestFirst = [...spelled].sort((a, b) => termKey(b).length - termKey(a).length)
  const choices = [...new Set(longestFirst.map(spellings).filter(Boolean))].join('|') || '(?!)'
  return { terms, pattern: new RegExp(`${WORD_START}(?:${choices})${WORD_END}`, 'giu') }
}

/** In lower case, the words of which a text must have one for these names to make a difference to it. */
export const openingsOf = (names: string[]): string[] =>
  unique(
    Array.from(systemNames(names).terms.values(), ({ written }) => /[a-z]+|\d+|$/i.exec(written)![0].toLowerCase()),
  )

/** Whether these words could be plain prose: "liquid", "two-stage", "llama 3". */
export function looksOrdinary(found: string, term: NameTerm): boolean {
  const pieces = found.split(term.whole ? /[\s,():]+|\.\s/ : /[\s,():]+|\.\s|-(?=\D)/).filter(Boolean)
  return pieces.every((piece) => /^[\d.]+$/.test(piece) || isOrdinaryWord(piece))
}
