'use client'

import type { ReactNode } from 'react'
import { outboxOf, type Seat } from '@/lib/client/desk'
import { hasLabels } from '@/lib/client/outbox'
import type { Reply } from '@/lib/contracts/routes'
import type { WorkKind } from '@/lib/contracts/work'
import { indexBy } from '@/lib/domain/collections'
import { PageLink } from '../ui/button'
import { Empty } from '../ui/layout'
import { Badge } from '../ui/marks'
import { ListTable, type ListRow } from '../ui/table'
import { Time } from '../ui/time'
import { useIsInBrowser } from '../ui/use-is-in-browser'

type Entry = Reply<'history'>['entries'][number]

interface Props {
  seat: Seat
  kind: WorkKind
  /** The page that opens one. */
  work: string
  entries: Entry[]
}

const rowOf = (key: string, href: string, question: string, answer: string, state: string, at: string): ListRow => [
  key,
  <PageLink key="open" href={href} className="group block rounded">
    <span dir="auto" className="line-clamp-1 font-semibold group-hover:underline">
      {question}
    </span>
    <span dir="auto" className="line-clamp-1 text-muted">
      {answer}
    </span>
  </PageLink>,
  <Badge key="state" tone={state.startsWith('Saved') ? 'plain' : 'warn'}>
    {state}
  </Badge>,
  <Time key="at" at={at} />,
]

function stateOf({ late, retired, open, versions }: Entry): string {
  if (retired) return 'No longer in the study'
  if (late) return 'Late, not counted'
  if (open) return 'Not settled yet'
  return versions > 1 ? `Saved, version ${versions}` : 'Saved'
}

/** What the server has of a person's work, under what only this browser has. */
export function OwnWork({ seat, kind, work, entries }: Props): ReactNode {
  const letters = useIsInBrowser() ? outboxOf(seat, kind).letters() : []
  const unsaved = indexBy(
    letters.filter((letter) => hasLabels(letter) && !letter.refusal?.isKept),
    ({ item }) => item.id,
  )
  const rows = [
    ...[...unsaved.values()].reverse().map(({ key, item, action, at, refusal }) => {
      const state = `${action === 'revise' ? 'Revision not' : 'Not'} ${refusal ? 'accepted' : 'sent yet'}`
      const href = refusal ? work : `${work}?open=${item.id}`
      return rowOf(
        key,
        href,
        item.question,
        (item.answer ?? item.answers![0]!).slice(0, 220),
        state,
        new Date(at).toISOString(),
      )
    }),
    ...entries.map((entry) =>
      rowOf(entry.id, `${work}?open=${entry.id}`, entry.question, entry.excerpt, stateOf(entry), entry.submitted_at),
    ),
  ]
  return rows.length ? (
    <ListTable label="What you submitted" head={['Question and answer', 'State', 'Submitted']} rows={rows} />
  ) : (
    <Empty title="Nothing here yet">What you submit is listed here, newest first.</Empty>
  )
}
