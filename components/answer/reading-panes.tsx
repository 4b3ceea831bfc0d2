import clsx from 'clsx'
import { useEffect, useRef, type ReactNode } from 'react'
import type { ReadingView } from '@/lib/contracts/work'
import { Conversation } from './conversation'
import { Images } from './images'
import { Passage } from './passage'
import { StyledText } from './styled-text'

interface Props {
  reading: ReadingView
  plain?: boolean
  activeSource?: string
  /** Changes whenever another part of the answer should come into view. */
  spotlight?: string
  /** Beside the heading "Answer". */
  tools?: ReactNode
  children: ReactNode
}

const MARGIN = 7

/** Scrolls one pane and nothing else, which `scrollIntoView` would not. */
function bringIntoView(pane: HTMLElement | null, selector: string): void {
  const found = pane?.querySelectorAll(selector)
  if (!pane || !found?.length || pane.scrollHeight <= pane.clientHeight) return
  const frame = pane.getBoundingClientRect()
  const above = found[0]!.getBoundingClientRect().top - frame.top - MARGIN
  const below = found[found.length - 1]!.getBoundingClientRect().bottom - frame.bottom + MARGIN
  pane.scrollTop += above < 0 ? above : Math.max(0, Math.min(above, below))
}

const hasContext = ({ images, turns, instructions }: ReadingView): boolean => !!(images ?? turns ?? instructions)

export function QuestionHeading({
  reading,
  plain,
  className,
}: Pick<Props, 'reading' | 'plain'> & { className: string }): ReactNode {
  const { question } = reading
  return (
    <div
      tabIndex={question.length > 200 || hasContext(reading) ? 0 : undefined}
      className={clsx('lg:overflow-y-auto', className)}
    >
      <Conversation reading={reading} plain={plain} />
      <p className="eyebrow mb-1.5">Question</p>
      <h1 className={question.length > 200 ? 'text-base font-medium' : 'text-xl/7 font-semibold tracking-tight'}>
        {question.trim() ? <StyledText text={question} plain={plain} /> : <span className="sr-only">An image</span>}
      </h1>
      <Images paths={reading.images} />
    </div>
  )
}

/** On a wide screen the answer and the evidence scroll apart, so that a claim and its passage are in view together. */
export function ReadingPanes({ reading, plain, activeSource, spotlight, tools, children }: Props): ReactNode {
  const answerPane = useRef<HTMLDivElement>(null)
  const evidencePane = useRef<HTMLDivElement>(null)
  const { evidence } = reading
  const hasMore = hasContext(reading)

  useEffect(() => {
    const pane = answerPane.current
    bringIntoView(
      pane,
      ['choosing', 'claim', 'quote']
        .map((tone) => `[data-tone=${tone}]`)
        .find((selector) => pane?.querySelector(selector)) ?? 'mark',
    )
  }, [spotlight])
  useEffect(() => bringIntoView(evidencePane.current, '[data-active]'), [activeSource])

  return (
    <div className="flex min-h-0 min-w-0 flex-col gap-4 px-4 pt-5 max-lg:pb-6 lg:px-10 lg:pt-6">
      <QuestionHeading
        reading={reading}
        plain={plain}
        className={clsx('shrink-0', hasMore ? 'lg:max-h-[40%]' : 'lg:max-h-[28%]')}
      />
      <section
        className={clsx(
          'flex min-h-0 flex-col',
          !evidence.length ? 'lg:mb-6' : hasMore ? 'shrink-0 lg:max-h-[35%]' : 'shrink-0 lg:max-h-[50%]',
        )}
      >
        <div className="mb-1.5 flex min-h-6 items-center justify-between gap-4">
          <h2 className="eyebrow">Answer</h2>
          {tools}
        </div>
        <div
          ref={answerPane}
          role="group"
          aria-label="Answer"
          tabIndex={0}
          className="scroll-shade min-h-0 rounded-xl border px-5 py-4 text-base/7 lg:overflow-y-auto"
        >
          {children}
        </div>
      </section>
      {evidence.length > 0 && (
        <section className="flex min-h-0 flex-1 flex-col">
          <h2 className="eyebrow mb-2">Evidence{evidence.length > 5 && ` · ${evidence.length} passages`}</h2>
          <div
            ref={evidencePane}
            role="group"
            aria-label="Evidence"
            tabIndex={0}
            className="min-h-0 space-y-2 rounded-t-xl lg:overflow-y-auto lg:pb-6"
          >
            {evidence.map((passage) => (
              <Passage key={passage.id} passage={passage} isActive={passage.id === activeSource} plain={plain} />
            ))}
          </div>
        </section>
      )}
    </div>
  )
}
