import type { ReactNode } from 'react'
import { PageLink } from '@/components/ui/button'
import { withQuery } from '@/components/ui/table'
import type { Opening } from '@/lib/domain/behind'
import type { PairFilter } from '@/lib/domain/behind/pairs'

type Query = Opening & { status?: string }

export const answersAt = (study: string, opening: Query): string =>
  withQuery(`/studies/${study}/answers`, { ...opening })

export const pairsAt = (study: string, filter: PairFilter): string =>
  withQuery(`/studies/${study}/results/pairs`, { ...filter })

export function FigureLink({ href, children }: { href: string; children: ReactNode }): ReactNode {
  return (
    <PageLink
      href={href}
      className="-mb-0.5 inline-block min-h-6 min-w-6 underline decoration-edge underline-offset-4 hover:decoration-ink"
    >
      {children}
    </PageLink>
  )
}

/** A figure, as a link to the answers behind it. With no `study`, the reader may not open them. */
export function Opens({
  study,
  opening,
  children,
}: {
  study?: string
  opening: Query
  children: ReactNode
}): ReactNode {
  return study ? <FigureLink href={answersAt(study, opening)}>{children}</FigureLink> : children
}
