import type { ReactNode } from 'react'
import { PageLink } from '@/components/ui/button'
import { withQuery } from '@/components/ui/table'
import type { Opening } from '@/lib/domain/behind'

type Query = Opening & { status?: string }

export const answersAt = (study: string, opening: Query): string =>
  withQuery(`/studies/${study}/answers`, { ...opening })

/** A figure, as a link to the answers behind it. */
export function Opens({ study, opening, children }: { study: string; opening: Query; children: ReactNode }): ReactNode {
  return (
    <PageLink
      href={answersAt(study, opening)}
      className="-mb-0.5 inline-block min-h-6 min-w-6 underline decoration-edge underline-offset-4 hover:decoration-ink"
    >
      {children}
    </PageLink>
  )
}
