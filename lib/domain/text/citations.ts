import type { Citation } from '../study'
import { findMarkers, type Marker } from './markers'
import { findSentences } from './sentences'
import { replaceSpans, spanCursor, spansOf, type Span } from './spans'

const SOURCES = String.raw`(?:sources?|references?|citations?|bibliography|see also)(?: used| cited| consulted)?`
const ONLY_SOURCES = new RegExp(
  String.raw`^(?:[\s*_(\\.,;。]|\band\b)*(?:${SOURCES})?(?:[\s*_:)\\.,;。]|\band\b)*$`,
  'i',
)
const HEADING = new RegExp(String.raw`^[\s#*_]{0,12}${SOURCES}[*_]{0,2}(?::|\s*$)`, 'i')
const BULLET = /^\s{0,12}(?:[-*+•]|\d{1,3}[.)])\s/
const LINE_START = /^[\s*_+•-]{0,12}$/

/** The lines of a list of sources, which name passages and claim nothing. */
function sourceLists(text: string, markers: Marker[]): Span[] {
  const listed: Span[] = []
  const cited = new Set<string>()
  let trailing: Span[] = []
  let isUnderHeading = false
  let next = 0
  for (const line of spansOf(text, /[^\r\n]+/g)) {
    const own: Marker[] = []
    while (markers[next] && markers[next]!.start < line.end) own.push(markers[next++]!)
    const content = text.slice(line.start, line.end)
    if (!content.trim()) continue
    const opensWithMarker = !!own[0] && LINE_START.test(text.slice(line.start, own[0].start))
    isUnderHeading = HEADING.test(content) || (isUnderHeading && (opensWithMarker || BULLET.test(content)))
    if (isUnderHeading) listed.push(line)
    // With no heading, it is the last lines, each opening with a source that was cited above.
    else if (opensWithMarker && !/[.!?]\s*$/.test(content) && own[0]!.sources.every((source) => cited.has(source)))
      trailing.push(line)
    else trailing = []
    if (!opensWithMarker) for (const { sources } of own) sources.forEach((source) => cited.add(source))
  }
  return [...listed, ...trailing].sort((a, b) => a.start - b.start)
}

/** The sentences that claim something, each with the sources that it cites. */
function claimsIn(shown: string, markers: Marker[]): { span: Span; sources: Set<string> }[] {
  const lists = sourceLists(shown, markers)
  const [inList, markerInList] = [spanCursor(lists), spanCursor(lists)]
  const citesInline = markers.some((marker) => !markerInList(marker.start))
  const claims: ReturnType<typeof claimsIn> = []
  const leading = new Set<string>()
  let next = 0
  for (const span of findSentences(shown, markers)) {
    const own: Marker[] = []
    while (markers[next] && markers[next]!.start < span.end) own.push(markers[next++]!)
    const sources = own.flatMap((marker) => marker.sources)
    const local = own.map(({ start, end }) => ({ start: start - span.start, end: end - span.start }))
    const words = replaceSpans(shown.slice(span.start, span.end), local, '')
    const isAlone = words.length < 400 && ONLY_SOURCES.test(words)
    if (!isAlone && !inList(span.start)) {
      claims.push({ span, sources: new Set([...leading, ...sources]) })
      leading.clear()
    } else if (!citesInline || isAlone) {
      // Markers with no claim of their own go to the sentence before. So does a list, if it is all the citing there is.
      for (const source of sources) (claims.at(-1)?.sources ?? leading).add(source)
    }
  }
  if (leading.size > 0) claims.push({ span: { start: 0, end: shown.length }, sources: leading })
  return claims
}

/** A list of sources and a marker on its own are no sentences. */
export const countSentences = (shown: string, evidenceIds: string[]): number =>
  claimsIn(shown, findMarkers(shown, evidenceIds)).length

/** One citation per sentence and source, numbered in reading order. Where there is any, the sentences are counted too. */
export function findCitations(shown: string, evidenceIds: string[]): { citations: Citation[]; sentences?: number } {
  const markers = findMarkers(shown, evidenceIds)
  if (markers.length === 0) return { citations: [] }
  const [claims, citations] = [claimsIn(shown, markers), [] as Citation[]]
  for (const { span, sources } of claims)
    for (const source of sources)
      citations.push({ id: `c${citations.length + 1}`, source, claim: shown.slice(span.start, span.end) })
  return { citations, sentences: citations.length ? claims.length : undefined }
}
