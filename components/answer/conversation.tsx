'use client'

import clsx from 'clsx'
import { useState, type ReactNode } from 'react'
import type { ReadingView } from '@/lib/contracts/work'
import { sum } from '@/lib/domain/numbers'
import { plural } from '@/lib/present/wording'
import { Button } from '../ui/button'
import { Images } from './images'
import { StyledText } from './styled-text'

const SPEAKERS = { instructions: 'Instructions', system: 'System', user: 'User', assistant: 'Assistant', tool: 'Tool' }
const LONGEST_UNFOLDED = 500

/** What came before the question. A long one shows only the start of its last two turns until it is opened. */
export function Conversation({
  reading: { instructions, turns = [] },
  plain,
}: {
  reading: Pick<ReadingView, 'instructions' | 'turns'>
  plain?: boolean
}): ReactNode {
  const [isOpen, setOpen] = useState(false)
  const all = [...(instructions ? [{ role: 'instructions' as const, text: instructions, images: [] }] : []), ...turns]
  if (all.length === 0) return null
  const isLong = all.length > 3 || sum(all.map(({ text }) => text.length)) > LONGEST_UNFOLDED
  const isFolded = isLong && !isOpen
  const images = sum(all.map((turn) => turn.images?.length ?? 0))
  const parts = [
    instructions && 'the instructions',
    turns.length && plural(turns.length, 'earlier turn'),
    images && plural(images, 'image'),
  ]
  return (
    <section aria-label="Before the question" className="mb-3">
      <div className="mb-1 flex flex-wrap items-center justify-between gap-x-4">
        <p className="eyebrow">Before the question</p>
        {isLong && (
          <Button tone="link" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            {isOpen ? 'Fold' : `Show ${parts.filter(Boolean).join(', ')}`}
          </Button>
        )}
      </div>
      <ol
        tabIndex={isOpen ? 0 : undefined}
        className={clsx(
          'space-y-1.5 border-s-2 border-edge ps-3 text-sm/relaxed',
          isOpen && 'lg:max-h-[24vh] lg:overflow-y-auto',
        )}
      >
        {(isFolded ? all.slice(-2) : all).map(({ role, text, images: own }, at) => (
          <li key={at} className={clsx('gap-3', isFolded ? 'flex' : 'sm:flex')}>
            <b className="w-21 shrink-0 font-medium text-muted">{SPEAKERS[role]}</b>
            {isFolded ? (
              <bdi className="min-w-0 truncate">{text.slice(0, 300) || 'An image'}</bdi>
            ) : (
              <div className="min-w-0 flex-1">
                <StyledText text={text} plain={plain} />
                <Images paths={own} />
              </div>
            )}
          </li>
        ))}
      </ol>
    </section>
  )
}
