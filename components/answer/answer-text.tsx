import clsx from 'clsx'
import { useMemo, type ReactNode } from 'react'
import { mayTypeset } from '@/lib/domain/text/formulas'
import type { Piece } from '@/lib/domain/text/inline-styling'
import { findMarkers, type Marker } from '@/lib/domain/text/markers'
import type { Span } from '@/lib/domain/text/spans'
import { Formula } from './formula'
import { chipTone } from './source-chip'
import { StyledText } from './styled-text'

export interface Highlight extends Span {
  tone: 'claim' | 'quote' | 'choosing'
}

interface Props {
  text: string
  sources: string[]
  plain: boolean
  /** Where they overlap, the first wins. */
  highlights: Highlight[]
  activeSource?: string
  onSource: (source: string, at: number) => void
}

const TONES = { claim: 'bg-claim', quote: 'bg-quote', choosing: 'bg-quote underline decoration-2 underline-offset-4' }
const covers = (span: Span, at: number): boolean => span.start <= at && at < span.end

const toneClass = (tone?: Highlight['tone']): string | undefined =>
  tone && clsx('rounded-xs py-0.5 text-ink', TONES[tone])
const MOST_CHIPS = 1000

export function AnswerText({ text, sources, plain, highlights, activeSource, onSource }: Props): ReactNode {
  const markers = useMemo(
    () => (plain || sources.length === 0 ? [] : findMarkers(text, sources).slice(0, MOST_CHIPS)),
    [text, sources, plain],
  )
  const claim = highlights.find(({ tone }) => tone === 'claim')

  /** A marker reads as it was written: "[0, 1]" may be an interval. Each click on it shows its next source. */
  function chip({ start, end, sources: named }: Marker): ReactNode {
    const known = named.filter((source) => sources.includes(source))
    const unknown = named.filter((source) => !known.includes(source))
    const at = known.indexOf(activeSource!)
    return (
      // Not a button element, which a line may break after, before its full stop.
      <span
        key={start}
        data-start={start}
        data-end={end}
        {...(known.length > 0 && {
          role: 'button',
          'aria-label': `Source ${known.join(', ')}`,
          onClick: () => onSource(known[(at + 1) % known.length]!, start),
        })}
        title={
          unknown.length
            ? `There is no source ${unknown.join(', ')}, so you are not asked about it.`
            : `Source ${known.join(', ')}`
        }
        className={clsx(
          'rounded-[5px] border box-decoration-clone px-1 py-px text-xs font-semibold',
          known.length > 0 && 'cursor-pointer',
          unknown.length > 0 && 'border-dashed',
          chipTone(at >= 0 && (!claim || covers(claim, start))),
        )}
      >
        {text.slice(start, end)}
      </span>
    )
  }

  function drawText({ start, end }: Span, own: Marker[]): ReactNode {
    const edges = [...highlights, ...own]
      .flatMap((span) => [span.start, span.end])
      .filter((at) => at > start && at < end)
    const cuts = [...new Set([start, ...edges, end])].sort((a, b) => a - b)
    return cuts.slice(0, -1).map((from, at) => {
      const marker = own.find((one) => covers(one, from))
      if (marker) return marker.start === from ? chip(marker) : null
      const tone = highlights.find((highlight) => covers(highlight, from))?.tone
      const Tag = tone ? 'mark' : 'span'
      return (
        <Tag key={from} data-start={from} data-end={cuts[at + 1]} data-tone={tone} className={toneClass(tone)}>
          {text.slice(from, cuts[at + 1])}
        </Tag>
      )
    })
  }

  function draw(piece: Piece): ReactNode {
    const { kind, start, end } = piece
    const own = kind === 'code' ? [] : markers.filter((marker) => marker.start >= start && marker.end <= end)
    const written = text.slice(start, end)
    // "\[S1\]" is a marker that a model escaped.
    const isMarker =
      own[0]?.start === start + 1 && own[0].end === end && own[0].sources.some((id) => sources.includes(id))
    if (kind !== 'formula' || isMarker || !mayTypeset(written)) return drawText(piece, own)
    const tone = highlights.find((highlight) => highlight.start < end && start < highlight.end)?.tone
    const attributes = { 'data-start': start, 'data-end': end, 'data-tone': tone, className: toneClass(tone) }
    return (
      <Formula written={written} attributes={attributes}>
        {drawText(piece, [])}
      </Formula>
    )
  }

  return <StyledText text={text} plain={plain} draw={draw} />
}

/** The stretch of the source that is selected on screen, from the offsets that each piece of text carries. */
export function selectedSpan(container: HTMLElement): Span | undefined {
  const selection = getSelection()
  if (!selection?.rangeCount || selection.isCollapsed) return undefined
  const range = selection.getRangeAt(0)
  const pieces = [...container.querySelectorAll<HTMLElement>('[data-start]')].filter((piece) =>
    range.intersectsNode(piece),
  )
  const [first, last] = [pieces[0], pieces.at(-1)]
  if (!first || !last) return undefined
  // A typeset formula has no text of its own, and is taken whole.
  const isIn = (piece: HTMLElement, node: Node): boolean => node === piece.firstChild && node instanceof Text
  const start = Number(first.dataset.start) + (isIn(first, range.startContainer) ? range.startOffset : 0)
  const end = isIn(last, range.endContainer) ? Number(last.dataset.start) + range.endOffset : Number(last.dataset.end)
  return end > start ? { start, end } : undefined
}
