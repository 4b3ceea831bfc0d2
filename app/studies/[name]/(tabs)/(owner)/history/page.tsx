import type { ReactNode } from 'react'
import { readQuery } from '@/app/query'
import { ButtonLink } from '@/components/ui/button'
import { Card, PageHeader } from '@/components/ui/layout'
import { Badge } from '@/components/ui/marks'
import { Pager, TextTable } from '@/components/ui/table'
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
  const rows = events.map(({ date, who, via, text, question }) => [
    <Time key="date" at={date} />,
    <span key="who" className="whitespace-nowrap">
      {who} {via === 'token' && <Badge>By token</Badge>}
    </span>,
    <div key="what" className="min-w-64">
      {text}
      {question && (
        <span dir="auto" className="line-clamp-1 text-[13px] text-muted">
          {question}
        </span>
      )}
    </div>,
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
        All that has happened in the study, newest first. Releases publish it by pseudonym. Reading it here unblinds you
        to nothing.
      </PageHeader>
      <Card>
        <TextTable label="Events" head={['When', 'Who', 'What']} rows={rows} />
      </Card>
      <Pager page={page} hasMore={more} query={{ labels: query.labels }} />
    </>
  )
}
