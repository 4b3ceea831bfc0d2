import type { Settings } from '../settings'
import { ALL_REMOVALS, decisionKey, removalId } from './decisions'
import { isCommonWord } from './ordinary-words'
import { makersBeside, selfIdentifications } from './self-identification'
import { matchesOf, mergeSpans, replaceSpans, spanCursor, spanOf, type Span } from './spans'
import { looksOrdinary, systemNames, termKey, type NameTerm } from './system-names'
import { dropTemplateTokens } from './template-tokens'

export const HIDDEN = '[hidden]'

export interface ShownText {
  shown: string
  /** The words that were replaced by `[hidden]`. */
  masked: string[]
  /** Words left in view that may be a system's name, and the ids of removals that may be part of the answer. */
  doubtful: string[]
}

export interface Masker {
  /** The names that a question or its evidence uses. They are its subject, not a leak. */
  subjectsOf: (texts: string[]) => string[]
  /** A system message introduces the model as "you". */
  show: (text: string, subjects?: () => string[], isSystemMessage?: boolean) => ShownText
}

type Verdict = 'hide' | 'keep' | 'doubtful'

const STARTS_SENTENCE = /(?:^|[.!?:。|\n])[\s"“‘'(*_#>•\d.)\]-]*$|\]\s*$/
const AFTER_PROPER_NOUN = /[^.!?\s]\s+\p{Lu}\p{Ll}+ $/u
const BEFORE_PROPER_NOUN =
  /^ (?!I\b|AI\b|LLM\b|(?:Chat|Instruct|Coder|Large|Medium|Small|Mini|Nano|Pro|Flash|Turbo|Sonnet|Opus|Haiku|Team|Cloud)\b)\p{Lu}/u
const SIGNS_OFF = /(?:[—–~]|--|\n-|(?:regards|sincerely|best|cheers|yours),?)\s*$/i

const ADDRESSES = /\byou(?: are| were|['’]re|r name is)\b/gi

const isCapitalised = (word: string): boolean => /^[\p{Lu}\p{N}]/u.test(word)

function judgeHit(text: string, { start, end }: Span, term: NameTerm): Verdict {
  const found = text.slice(start, end)
  const before = text.slice(Math.max(0, start - 40), start)
  const after = text.slice(end, end + 20)
  const words = found.split(/[\s-]+/)
  const inProperNoun = AFTER_PROPER_NOUN.test(before) || BEFORE_PROPER_NOUN.test(after)
  if (!looksOrdinary(found, term)) {
    // "Claude Monet" is a painter, whatever the systems are called.
    return /^\p{Lu}\p{Ll}+$/u.test(found) && BEFORE_PROPER_NOUN.test(after) ? 'doubtful' : 'hide'
  }
  if (!words.every(isCapitalised) || /[.,:]\s|[()]/.test(found)) return 'keep'
  if (words.length > 1) return 'hide'
  if (found === found.toUpperCase() && found !== term.written) return 'keep'
  const signs = (SIGNS_OFF.test(before) && /^[\s.*_]*$/.test(after)) || (start === 0 && /^ here[,.!:]/.test(after))
  if (signs) return 'hide'
  const startsSentence = STARTS_SENTENCE.test(before)
  if (!isCapitalised(term.written)) return startsSentence ? 'keep' : 'doubtful'
  // People capitalise common words for all sorts of reasons: "Solid or Liquid foods".
  const mayBeStyle = isCommonWord(found) && (!term.whole || /^(?: \p{L}|\*)/u.test(after))
  return startsSentence || inProperNoun || mayBeStyle ? 'doubtful' : 'hide'
}

/** `names` are every system's id and aliases; `decided` is what the owner said of doubtful words. */
export function createMasker(names: string[], decided: Settings['masks']): Masker {
  const known = systemNames(names)
  const hide = new Set(decided.hide.map(decisionKey))
  const keep = new Set(decided.keep.map(decisionKey))
  return {
    subjectsOf: (texts) => texts.flatMap((text) => (text.match(known.pattern) ?? []).map(termKey)),
    show(raw, subjects = () => [], isSystemMessage) {
      const doubtful = new Set<string>()
      const text = dropTemplateTokens(raw, (removed) => {
        const id = removalId(removed)
        const decision = [id, ALL_REMOVALS].find((key) => keep.has(key) || hide.has(key))
        if (!decision) doubtful.add(id)
        return !!decision && keep.has(decision)
      })
      // The same length, so that the spans hold for the text itself.
      const spoken = isSystemMessage
        ? text.replace(ADDRESSES, (words) => (/name/i.test(words) ? 'my name is' : 'I am').padStart(words.length))
        : text
      const introductions = mergeSpans(selfIdentifications(spoken, known))
      const inIntroduction = spanCursor(introductions)
      const spans = [...introductions]
      for (const match of matchesOf(text, known.pattern)) {
        const key = termKey(match[0])
        if (!inIntroduction(match.index) && subjects().some((subject) => subject.startsWith(key))) continue
        const term = known.terms.get(key) ?? { written: match[0], whole: true }
        const verdict = inIntroduction(match.index) ? 'hide' : judgeHit(text, spanOf(match), term)
        if (verdict === 'hide' || (verdict === 'doubtful' && hide.has(key)))
          spans.push(withVersion(text, spanOf(match)))
        else if (verdict === 'doubtful' && !keep.has(key)) doubtful.add(match[0])
      }
      const hidden = mergeSpans([...spans, ...spans.flatMap((span) => makersBeside(text, span))])
      return {
        shown: replaceSpans(text, hidden, HIDDEN),
        masked: hidden.map(({ start, end }) => text.slice(start, end)),
        doubtful: [...doubtful],
      }
    },
  }
}

/** A version or size left beside the mask would give the name away: "[hidden]-3.1 8B". */
function withVersion(text: string, { start, end }: Span): Span {
  const tail = /^(?:[-.:_]\d[\w.]*\w|[-.:]\d| \d+(?:\.\d+)?[BM]\b|[- ](?:Instruct|Chat)\b){0,4}/.exec(
    text.slice(end, end + 60),
  )!
  return { start, end: end + tail[0].length }
}
