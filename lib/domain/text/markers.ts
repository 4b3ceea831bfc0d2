import { codeSpans, matchesOf, spanCursor, spanOf, type Span } from './spans'

export interface Marker extends Span {
  sources: string[]
}

const BRACKETED =
  /\[\[([^[\]\n]{1,200})\]\]|\[([^[\]\n]{1,200})\]|[【［]([^【】［］\n]{1,200})[】］]|[(（]([^()（）[\]\n]{1,200})[)）]/g
const LEAD_IN =
  /^(?:(?:see|cf\.?)\s+)?(?:sources?|passages?|documents?|docs?|refs?|references?|cite|citations?|evidence|context)(?:\s*[:#.]\s*|\s+|(?=\d))/i
/** What may stand around a source's name: "see", emphasis, a footnote's caret, a page, a title after a dagger or colon. */
const TRIMMINGS = /^(?:see|cf\.?|per|from)\s+|^[\^#]|[*\\]|†.*$|^(?:pp?\.|pages?|para\.?|§)\s*[\d–-]+$/gi
const NUMBERED = /^(\D{0,20}?)(\d{1,3})$/
const RANGE = /^(\D{0,20}?)(\d{1,3})\s?[-–—]\s?(?:\1)?(\d{1,3})$/
const LONGEST_RANGE = 50

/** Gives the sources that one item of a marker names, or nothing where it is not a reference at all. */
function createResolver(ids: string[]): (item: string, plainNumbers: boolean) => string[] | undefined {
  const byLowerCase = new Map(ids.map((id) => [id.toLowerCase(), id]))
  const idsAreNumbers = ids.length > 0 && ids.every((id) => /^\d+$/.test(id))
  const prefixes = new Set(['s', ...ids.flatMap((id) => NUMBERED.exec(id)?.[1]?.toLowerCase() ?? [])])

  function resolveOne(item: string, plainNumbers: boolean): string | undefined {
    const isNumber = /^\d+$/.test(item)
    if (!plainNumbers && (isNumber || !/\d/.test(item))) return undefined
    const id = ids.includes(item) ? item : byLowerCase.get(item.toLowerCase())
    if (id !== undefined) return id
    const [, prefix, digits] = NUMBERED.exec(item) ?? []
    if (prefix === undefined) return undefined
    if (isNumber) return (idsAreNumbers ? undefined : ids[Number(digits) - 1]) ?? item
    return prefixes.has(prefix.toLowerCase()) ? item : undefined
  }

  return (item, plainNumbers) => {
    const one = resolveOne(item, plainNumbers)
    if (one !== undefined) return [one]
    const [, prefix, from, to] = RANGE.exec(item) ?? []
    const length = Number(to) - Number(from) + 1
    if (!(length > 0 && length <= LONGEST_RANGE)) return undefined
    const sources = Array.from({ length }, (_, step) => resolveOne(`${prefix}${Number(from) + step}`, plainNumbers))
    return sources.every((source) => source !== undefined) ? sources : undefined
  }
}

/** Citation markers in reading order. A source that is not in `evidenceIds` is kept as it was written. */
export function findMarkers(text: string, evidenceIds: string[]): Marker[] {
  const markers: Marker[] = []
  const inCode = spanCursor(codeSpans(text))
  let resolver: ReturnType<typeof createResolver> | undefined
  const resolve: NonNullable<typeof resolver> = (item, plain) => (resolver ??= createResolver(evidenceIds))(item, plain)
  for (const match of matchesOf(text, BRACKETED)) {
    const span = spanOf(match)
    const inside = (match[1] ?? match[2] ?? match[3] ?? match[4]!).trim()
    if (inCode(span.start) || inside === 'hidden') continue
    const following = text.slice(span.end, span.end + 200)
    const target = /^\(([^\s)]*)/.exec(following)?.[1]
    const isLink = target !== undefined && !resolve(target, false)
    const startsLine = span.start === 0 || text[span.start - 1] === '\n'
    const isDefinition = startsLine && (inside.startsWith('^') ? /^:/ : /^:\s*<?(?:\w+:\/\/|www\.)/).test(following)
    if (isLink || isDefinition) continue
    if (evidenceIds.includes(inside)) {
      markers.push({ start: span.start, end: span.end, sources: [inside] })
      continue
    }
    // "(1)" numbers a step far more often than it cites; "(Source 1)" and "(S1)" do cite.
    const plainNumbers = match[4] === undefined || LEAD_IN.test(inside)
    const all = (items: string[], read: (item: string) => string[] | undefined): string[] | undefined => {
      const found = items.map(read)
      return found.length > 0 && found.every((sources) => sources !== undefined) ? found.flat() : undefined
    }
    const readItem = (item: string): string[] | undefined =>
      resolve(item, plainNumbers) ??
      resolve(item.replace(LEAD_IN, ''), plainNumbers) ??
      all(item.split(/\s+/), (part) => resolve(part, false))
    const items = inside
      .split(/[,;，、&]|\band\b/)
      .map((item) => item.trim().replace(TRIMMINGS, ''))
      .filter(Boolean)
    const sources = all(items, readItem) ?? resolve(inside.split(/:| [-–—] /)[0]!.trim(), false)
    if (sources) markers.push({ ...span, sources: [...new Set(sources)] })
  }
  return markers
}
