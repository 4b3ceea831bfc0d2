import { codeSpans, matchesOf, mergeSpans, spanCursor, spanOf, type Span } from './spans'

const BREAK = /[.!?…؟।]{1,5}["'”’»)*_]{0,4}|[。！？]{1,3}[」』”）]{0,2}|\n/g
const ABBREVIATION =
  /(?:^|[^\p{L}\p{N}°'’])(?:e\.g|i\.e|cf|vs|approx|ca|Dr|Mr|Mrs|Ms|Prof|St|Mt|Fig|Jr|Sr|U\.S|U\.K|\p{Lu})$/u
/** These end a sentence only when a capital follows: "1.5 min. at altitude". */
const UNIT = /(?:^|[^\p{L}])(?:etc|min|mins|sec|hr|hrs|oz|lb|lbs|ft|in|tsp|tbsp|no|max|al|inc|ltd|co|a\.m|p\.m|p|pp)$/iu
const LIST_NUMBER = /(?:^|\n)[ \t>#*]*\d{1,3}$/
const LINE_PREFIX = /^(?:[\s>]|[-*+•]\s|#{1,6}\s|\d{1,3}[.)]\s)+/
const STARTS_BLOCK = /^[ \t]*(?:[-*+•]\s|\d{1,3}[.)]\s|[#|>]|```|\r?\n|$)/

function endsSentence(text: string, mark: Span): boolean {
  if (/[。！？]/.test(text[mark.start]!)) return true
  const before = text.slice(Math.max(0, mark.start - 16), mark.start)
  const after = text.slice(mark.end, mark.end + 16)
  if (text[mark.start] === '\n') {
    // Hard-wrapped prose carries on in lower case, or after a word that left the sentence open.
    const carriesOn = /^[ \t]*\p{Ll}/u.test(after) || /[\p{Ll},]\r?$/u.test(before)
    const line = text.slice(Math.max(0, mark.start - 200), mark.start)
    return STARTS_BLOCK.test(after) || !carriesOn || /(?:^|\n)#[^\n]*$/.test(line)
  }
  if (!/^(?:\s|$)/.test(after)) return false
  if (text[mark.start] !== '.') return true
  if (ABBREVIATION.test(before) || LIST_NUMBER.test(before)) return false
  return !(UNIT.test(before) && /^\s+[\p{Ll}\p{N}]/u.test(after))
}

/** Splits text into sentences, list items and table rows. Markers that follow a full stop stay with its sentence. */
export function findSentences(text: string, markers: Span[] = []): Span[] {
  const isUnbroken = spanCursor(mergeSpans([...codeSpans(text), ...markers]))
  const markerEnds = new Map(markers.map(({ start, end }) => [start, end]))
  const pastMarkerAt = (at: number): number | undefined => {
    const [gap, emphasis = ''] = /^[ ,]?([*_]{0,2})\\?/.exec(text.slice(at, at + 4))!
    const end = markerEnds.get(at + gap.length)
    return end !== undefined && text.startsWith(emphasis, end) ? end + emphasis.length : end
  }
  const sentences: Span[] = []
  let start = 0
  const close = (end: number): void => {
    const part = text.slice(start, end)
    const from = start + (LINE_PREFIX.exec(part)?.[0].length ?? 0)
    const to = start + part.trimEnd().length
    if (to > from) sentences.push({ start: from, end: to })
    start = end
  }
  for (const match of matchesOf(text, BREAK)) {
    if (match.index < start || isUnbroken(match.index)) continue
    const mark = spanOf(match)
    let end = mark.end
    while (match[0] !== '\n') {
      const next = pastMarkerAt(end)
      if (next === undefined) break
      end = next
    }
    if (endsSentence(text, mark)) close(end)
    else if (end > mark.end && !/^(?:\s\p{Ll}|[,;.])/u.test(text.slice(end, end + 2))) close(end)
    else if (end > mark.end && /\p{L}{4}$/u.test(text.slice(Math.max(0, mark.start - 4), mark.start))) close(end)
  }
  close(text.length)
  return sentences
}
