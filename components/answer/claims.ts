import type { CheckView } from '@/lib/contracts/work'
import { findMarkers } from '@/lib/domain/text/markers'
import type { Span } from '@/lib/domain/text/spans'

function findClaim(text: string, quote: string | undefined, from = 0): Span | undefined {
  if (!quote) return undefined
  const later = text.indexOf(quote, from)
  const start = later < 0 ? text.indexOf(quote) : later
  return start < 0 ? undefined : { start, end: start + quote.length }
}

/** Where each citation's claim stands. A sentence that is repeated is found again further on. */
export function claimSpans(text: string, checks: CheckView[]): Map<string, Span | undefined> {
  const seen = new Map<string, number>()
  return new Map(
    checks.map(({ id, claim, source }) => {
      const span = findClaim(text, claim, seen.get(`${source}\t${claim}`))
      if (span) seen.set(`${source}\t${claim}`, span.end)
      return [id, span]
    }),
  )
}

/** A claim or quote for showing beside a check, less the markers at its end that say no more than a source's id. */
export function bareText(text: string, sources: string[]): string {
  const stop = /[.!?。]?$/.exec(text.slice(-1))![0]
  let end = text.length - stop.length
  for (const marker of findMarkers(text, sources).reverse()) {
    const names = text.slice(marker.start + 1, marker.end - 1).split(/, ?/)
    // A number in brackets may be meant as one, and "x[S1]" may be an index.
    const isOnlyIds = names.every((name) => sources.includes(name) && /\p{L}/u.test(name))
    if (!isOnlyIds || /\w/.test(text[marker.start - 1] ?? '') || text.slice(marker.end, end).trim()) break
    end = marker.start
  }
  const claim = text.slice(0, end).trim()
  return claim ? claim + stop : text
}
