export interface Span {
  start: number
  end: number
}

export const spanOf = (match: RegExpExecArray): Span => ({ start: match.index, end: match.index + match[0].length })

/** `matchAll` without its copy of the pattern, which takes longer than most searches.  */
export function matchesOf(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = []
  pattern.lastIndex = 0
  for (let match; (match = pattern.exec(text));) {
    matches.push(match)
    if (match[0] === '') pattern.lastIndex += text.codePointAt(match.index)! > 0xffff ? 2 : 1
  }
  return matches
}

export const spansOf = (text: string, pattern: RegExp): Span[] => matchesOf(text, pattern).map(spanOf)

export function mergeSpans(spans: Span[]): Span[] {
  const merged: Span[] = []
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1)
    if (last && start <= last.end) last.end = Math.max(last.end, end)
    else merged.push({ start, end })
  }
  return merged
}

/** Takes spans that are in order and apart. */
export function replaceSpans(text: string, spans: Span[], replacement: string | ((span: Span) => string)): string {
  let result = ''
  let at = 0
  for (const span of spans) {
    result += text.slice(at, span.start) + (typeof replacement === 'string' ? replacement : replacement(span))
    at = span.end
  }
  return result + text.slice(at)
}

/** Finds the span around a position. It only moves forward, which keeps a scan of a long text linear. */
export function spanCursor<S extends Span>(spans: S[]): (position: number) => S | undefined {
  let at = 0
  return (position) => {
    while (at < spans.length && spans[at]!.end <= position) at++
    const span = spans[at]
    return span && span.start <= position ? span : undefined
  }
}

const CODE =
  /^[ \t]{0,12}(`{3,12}|~{3,12})[^\n`]{0,200}\n[\s\S]*?(?:^[ \t]{0,12}\1|$(?![\s\S]))|(?<!`)(`{1,3})(?!`)[^\n]{1,500}?(?<!`)\2(?!`)/gm

/** Fenced blocks and inline code. */
export const codeSpans = (text: string): Span[] => (/`|~~~/.test(text) ? spansOf(text, CODE) : [])
