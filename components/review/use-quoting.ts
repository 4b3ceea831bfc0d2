import { useEffect, useRef, useState, type RefObject } from 'react'
import { LIMITS } from '@/lib/domain/limits'
import { quoteAt } from '@/lib/domain/quotes'
import type { Quote } from '@/lib/domain/study'
import { findSentences } from '@/lib/domain/text/sentences'
import type { Span } from '@/lib/domain/text/spans'
import { selectedSpan } from '../answer/answer-text'
import { useKeys } from '../work/keys'

interface Quoting {
  answerRef: RefObject<HTMLDivElement | null>
  hasSelection: boolean
  /** The words being chosen by keyboard. */
  choosing?: Span
  /** Quotes what is selected, or else starts choosing. */
  begin: () => void
  finish: () => void
  cancel: () => void
}

const wordsOf = (text: string): Span[] =>
  Array.from(new Intl.Segmenter(undefined, { granularity: 'word' }).segment(text), ({ index, segment, isWordLike }) =>
    isWordLike ? [{ start: index, end: index + segment.length }] : [],
  ).flat()

/** Choosing words from the answer: by selecting them, or by sentence and word with the arrow keys. */
export function useQuoting(text: string, onQuote: (quote: Quote) => void): Quoting {
  const answerRef = useRef<HTMLDivElement>(null)
  const [selected, setSelected] = useState<Span>()
  const [chooser, setChooser] = useState<{ span: Span; words: Span[]; sentences: Span[] }>()
  useEffect(() => {
    const read = (): void => setSelected((answerRef.current && selectedSpan(answerRef.current)) ?? undefined)
    document.addEventListener('selectionchange', read)
    return () => document.removeEventListener('selectionchange', read)
  }, [])

  const cancel = (): void => setChooser(undefined)
  const quote = ({ start, end }: Span): void => {
    const chosen = text.slice(start, Math.min(end, start + LIMITS.noteCharacters)).replace(/\p{Cs}$/u, '')
    const span = { start: start + chosen.length - chosen.trimStart().length, end: start + chosen.trimEnd().length }
    if (span.end > span.start) onQuote(quoteAt(text, span))
    getSelection()?.removeAllRanges()
    cancel()
  }
  const finish = (): void => chooser && quote(chooser.span)
  const move = (to: (current: NonNullable<typeof chooser>) => Span | undefined): void =>
    setChooser((current) => current && { ...current, span: to(current) ?? current.span })

  useKeys(
    {
      arrowdown: () => move(({ span, sentences }) => sentences.find(({ start }) => start > span.start)),
      arrowup: () => move(({ span, sentences }) => sentences.findLast(({ start }) => start < span.start)),
      arrowright: ({ shiftKey }) =>
        move(({ span, words }) => {
          const word = words.find(shiftKey ? ({ end }) => end > span.end : ({ start }) => start > span.start)
          return word && (shiftKey ? { start: span.start, end: word.end } : word)
        }),
      arrowleft: ({ shiftKey }) =>
        move(({ span, words }) => {
          const word = words.findLast(
            shiftKey ? ({ end }) => end < span.end && end > span.start : ({ start }) => start < span.start,
          )
          return word && (shiftKey ? { start: span.start, end: word.end } : word)
        }),
      enter: finish,
      q: finish,
      escape: cancel,
    },
    { isEnabled: !!chooser, isExclusive: true },
  )

  const begin = (): void => {
    if (selected) return quote(selected)
    const sentences = findSentences(text)
    setChooser({ span: sentences[0] ?? { start: 0, end: text.length }, sentences, words: wordsOf(text) })
  }
  return { answerRef, hasSelection: !!selected, choosing: chooser?.span, begin, finish, cancel }
}
