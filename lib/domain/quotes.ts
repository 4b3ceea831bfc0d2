import { z } from 'zod'
import { indexBy } from './collections'
import { LIMITS } from './limits'
import type { Quote, Remark } from './study'
import type { Span } from './text/spans'

const offset = z.int().min(0).optional()

export const quotesSchema = z
  .array(z.object({ text: z.string().min(1).max(LIMITS.noteCharacters), start: offset, end: offset }))
  .max(LIMITS.quotesPerCheck)

/** A string counts UTF-16 units, and a quote counts code points, as most other languages do. */
const widePlaces = (shown: string): number[] =>
  Array.from(shown.matchAll(/[\u{10000}-\u{10FFFF}]/gu), ({ index }) => index)

function quoteIn(shown: string, wide: number[], { start, end }: Span): Quote {
  const points = (unit: number): number => unit - 1 - wide.findLastIndex((place) => place < unit)
  return { text: shown.slice(start, end), start: points(start), end: points(end) }
}

function spanIn(wide: number[], { text, start }: Pick<Quote, 'text' | 'start'>): Span {
  const unit = start + 1 + wide.findLastIndex((place, before) => place - before < start)
  return { start: unit, end: unit + text.length }
}

export const quoteAt = (shown: string, span: Span): Quote => quoteIn(shown, widePlaces(shown), span)

export const spanOfQuote = (shown: string, quote: Quote): Span => spanIn(widePlaces(shown), quote)

/** By field. One with no `start` is taken to be the first such words, and one that is not where it says is undefined. */
function located(shown: string, { quote, quotes = [] }: Remark): [field: string, quote: Quote | undefined][] {
  const wide = quote || quotes.length > 0 ? widePlaces(shown) : []
  const find = ({ text, start, end }: (typeof quotes)[number]): Quote | undefined => {
    const unit = start === undefined ? shown.indexOf(text) : spanIn(wide, { text, start }).start
    const found = quoteIn(shown, wide, { start: unit, end: unit + text.length })
    return unit >= 0 && found.text === text && (end ?? found.end) === found.end ? found : undefined
  }
  const all = quotes.map((one, at): [string, Quote | undefined] => [`quotes.${at}`, find(one)])
  return quote ? [['quote', find({ text: quote })], ...all] : all
}

/** Each once, with its offsets, in reading order. */
export function quotesOf(shown: string, remark: Remark = {}): Quote[] {
  const found = located(shown, remark).flatMap(([, quote]) => quote ?? [])
  return [...indexBy(found, ({ start, end }) => `${start} ${end}`).values()].sort(
    (a, b) => a.start - b.start || a.end - b.end,
  )
}

/** The fields whose words are not in the text, or not at their offsets. */
export const strayQuotes = (shown: string, remark: Remark): string[] =>
  located(shown, remark).flatMap(([field, quote]) => (quote ? [] : field))
