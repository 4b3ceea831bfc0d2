'use client'

import clsx from 'clsx'
import type { ReactNode } from 'react'
import type { ReadingView } from '@/lib/contracts/work'
import { plural } from '@/lib/present/wording'
import { Conversation } from './conversation'
import { Passage } from './passage'
import { QuestionHeading } from './reading-panes'
import { StyledText } from './styled-text'

interface Props {
  reading: ReadingView
  plain?: boolean
  /** Beside the question. */
  tools?: ReactNode
  /** For someone who may know whose the answers are. */
  systems?: string[]
}

function Passages({ evidence, plain }: Pick<ReadingView, 'evidence'> & { plain?: boolean }): ReactNode {
  return evidence.map((passage) => <Passage key={passage.id} passage={passage} isActive={false} plain={plain} />)
}

/** Two answers in panes of one size, so that neither draws the eye. They stack on a narrow screen. */
export function PairColumns({ reading, plain, systems }: Omit<Props, 'tools'>): ReactNode {
  const { answers, contexts, evidence } = reading
  return (
    <div
      className={clsx(
        'grid min-h-0 flex-1 grid-cols-1 gap-4 lg:grid-rows-[minmax(0,1fr)]',
        evidence.length ? 'lg:grid-cols-[repeat(2,minmax(0,3fr))_minmax(0,2fr)]' : 'lg:grid-cols-2',
      )}
    >
      {answers!.map((text, at) => {
        const [name, own] = [`Answer ${'AB'[at]}`, contexts?.[at]]
        return (
          <section key={at} className="flex min-h-0 flex-col">
            <h2 className="mb-1.5 flex items-baseline gap-3">
              <span className="eyebrow">{name}</span>
              {systems && <bdi className="font-semibold">{systems[at]}</bdi>}
            </h2>
            <div
              role="group"
              aria-label={name}
              tabIndex={0}
              className="scroll-shade min-h-0 flex-1 rounded-xl border px-5 py-4 text-base/7 lg:overflow-y-auto"
            >
              {own && <Conversation reading={own} plain={plain} />}
              {text ? <StyledText text={text} plain={plain} /> : <p className="text-muted">There is no text.</p>}
              {!!own?.evidence.length && (
                <details className="mt-4 space-y-2 border-t pt-2">
                  <summary className="eyebrow py-1">
                    Its own evidence · {plural(own.evidence.length, 'passage')}
                  </summary>
                  <Passages evidence={own.evidence} plain={plain} />
                </details>
              )}
            </div>
          </section>
        )
      })}
      {evidence.length > 0 && (
        <section className="flex min-h-0 flex-col">
          <h2 className="mb-1.5 flex items-baseline">
            <span className="eyebrow">Evidence</span>
          </h2>
          <div role="group" aria-label="Evidence" tabIndex={0} className="min-h-0 space-y-2 lg:overflow-y-auto">
            <Passages evidence={evidence} plain={plain} />
          </div>
        </section>
      )}
    </div>
  )
}

export function PairPanes({ reading, plain, tools }: Omit<Props, 'systems'>): ReactNode {
  return (
    <div className="flex min-h-0 min-w-0 flex-1 flex-col gap-4 px-4 py-5 lg:px-10 lg:pt-6">
      <div className="flex shrink-0 items-start gap-x-6 max-lg:flex-col-reverse max-lg:items-end lg:max-h-[36%] lg:items-stretch">
        <QuestionHeading reading={reading} plain={plain} className="min-w-0 flex-1 max-lg:w-full" />
        <div>{tools}</div>
      </div>
      <PairColumns reading={reading} plain={plain} />
    </div>
  )
}
