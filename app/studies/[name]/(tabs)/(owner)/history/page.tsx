import type { ReactNode } from 'react'
import { readQuery } from '@/app/query'
import { ButtonLink } from '@/components/ui/button'
import { Card, PageHeader } from '@/components/ui/layout'
import { Badge } from '@/components/ui/marks'
import { ListTable, Pager, type ListRow } from '@/components/ui/table'
import { Time } from '@/components/ui/time'
import { load } from '@/lib/server/http/page'
import { listEvents } from '@/lib/server/views/list-events'

export const metadata = { title: 'History' }

export default async function HistoryPage({
  params,
  searchParams,
}: PageProps<'/studies/[name]/history'>): Promise<ReactNode> {
  const { query, page } = await readQuery(searchParams)
  const labels = query.labels === 'yes'
  const { events, more } = await load(listEvents, (await params).name, { page, labels })
  const rows = events.map(({ date, who, via, text, question }, at): ListRow => [
    at,
    <div key="what">
      {text}
      {question && (
        <span dir="auto" className="line-clamp-1 text-[13px] text-muted">
          {question}
        </span>
      )}
    </div>,
    <span key="who" className="sm:whitespace-nowrap">
      {who} {via === 'token' && <Badge>By token</Badge>}
    </span>,
    <Time key="date" at={date} />,
  ])
  return (
    <>
      <PageHeader
        title="History"
        aside={
          <ButtonLink href={labels ? '?' : '?labels=yes'}>
            {labels ? 'Leave out' : 'Include'} reviews and resolutions
          </ButtonLink>
        }
      >
        All that has happened, newest first. Releases publish it by pseudonym. Reading it here unblinds nobody.
      </PageHeader>
      <Card>
        <ListTable label="Events" head={['What', 'Who', 'When']} rows={rows} />
      </Card>
      <Pager page={page} hasMore={more} query={{ labels: query.labels }} />
    </>
  )
}
