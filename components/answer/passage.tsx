import clsx from 'clsx'
import { memo, type ReactNode } from 'react'
import type { Passage as PassageData } from '@/lib/domain/study'
import { SourceChip } from './source-chip'
import { StyledText } from './styled-text'

export const Passage = memo(function Passage({
  passage,
  isActive,
  plain,
}: {
  passage: PassageData
  isActive: boolean
  plain?: boolean
}): ReactNode {
  return (
    <article
      data-active={isActive || undefined}
      className={clsx(
        'rounded-xl border bg-surface px-4 py-3',
        isActive && 'border-accent ring-1 ring-accent ring-inset',
      )}
    >
      <h3 className="mb-1 font-semibold">
        <SourceChip id={passage.id} isActive={isActive} /> <bdi className="ms-1">{passage.title}</bdi>
      </h3>
      <div className="leading-relaxed">
        <StyledText text={passage.text} plain={plain} />
      </div>
      {passage.url && <p className="mt-1 text-xs text-muted wrap-anywhere">{passage.url}</p>}
    </article>
  )
})
