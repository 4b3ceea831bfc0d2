import type { ReactNode } from 'react'
import type { DeskKind, Item, Queue } from '@/lib/client/work-routes'
import { count, duration } from '@/lib/present/wording'
import { PageLink } from '../ui/button'
import { Meter } from '../ui/marks'

interface Props {
  study: { name: string; title: string }
  kind: DeskKind
  item?: Item
  progress?: Queue<Item>['progress']
  children?: ReactNode
}

export function WorkHeader({ study, kind, item, progress, children }: Props): ReactNode {
  // A proposal settles nothing, but is behind the person who made it.
  const done = progress ? progress.done + (progress.waiting ?? 0) : 0
  const total = done + (progress?.left ?? 0)
  return (
    <header className="flex min-h-12 shrink-0 flex-wrap items-center gap-x-5 border-b bg-surface px-4 py-1 lg:px-6">
      <PageLink href="/" className="py-1 font-semibold max-sm:hidden">
        Second Read
      </PageLink>
      <PageLink href={`/studies/${study.name}`} className="min-w-0 flex-1 truncate py-1 text-muted hover:text-ink">
        {study.title}
      </PageLink>
      {progress && total > 0 && (
        <div className="flex items-center gap-4 text-[13px] text-muted tabular-nums max-sm:order-last max-sm:w-full max-sm:pb-1.5">
          <p className="whitespace-nowrap">
            {item && 'out_of' in item && item.out_of > 1 && (
              <span className="max-xl:hidden">
                {item.answers ? 'Pair' : 'Answer'} {item.ordinal} of {item.out_of} for this question ·{' '}
              </span>
            )}
            {kind === 'dispute' && item
              ? `Dispute ${count(done + 1)} of ${count(total)}`
              : `${count(progress.done)} of ${count(total)} ${kind === 'practice' ? 'practised' : 'done'}`}
            {!!progress.seconds_left &&
              progress.seconds_left >= 60 &&
              ` · about ${duration(progress.seconds_left)} left`}
          </p>
          <Meter label="Your progress" done={progress.done} total={total} className="flex-1 sm:w-36 sm:flex-none" />
        </div>
      )}
      {children}
    </header>
  )
}
