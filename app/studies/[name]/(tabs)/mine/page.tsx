import type { ReactNode } from 'react'
import { readQuery } from '@/app/query'
import { ButtonLink, PageLink } from '@/components/ui/button'
import { Card, Empty, PageHeader } from '@/components/ui/layout'
import { Badge } from '@/components/ui/marks'
import { Pager, TextTable } from '@/components/ui/table'
import { Time } from '@/components/ui/time'
import { can } from '@/lib/domain/permissions'
import { load } from '@/lib/server/http/page'
import { listHistory } from '@/lib/server/work/list-own-work'
import { requireStudy } from '../../study-page'

export const metadata = { title: 'My work' }

export default async function MyWorkPage({
  params,
  searchParams,
}: PageProps<'/studies/[name]/mine'>): Promise<ReactNode> {
  const { name, roles } = await requireStudy(params)
  const { query, page } = await readQuery(searchParams)
  const mayReview = can(roles, 'review')
  const kind = mayReview && query.kind !== 'dispute' ? 'review' : 'dispute'
  const isReview = kind === 'review'
  const work = `/studies/${name}/${isReview ? 'review' : 'adjudicate'}`
  const { entries, more } = await load(listHistory, { name, kind, page })
  const rows = entries.map(({ id, question, excerpt, late, versions, submitted_at }) => [
    <PageLink key="open" href={`${work}?open=${id}`} className="group block min-w-64 rounded">
      <span dir="auto" className="line-clamp-1 font-semibold group-hover:underline">
        {question}
      </span>
      <span dir="auto" className="line-clamp-1 text-muted">
        {excerpt}
      </span>
    </PageLink>,
    late ? (
      <Badge key="state" tone="warn">
        Late, not counted
      </Badge>
    ) : (
      <Badge key="state">{versions > 1 ? `Saved, version ${versions}` : 'Saved'}</Badge>
    ),
    <Time key="at" at={submitted_at} />,
  ])
  const actions = (
    <>
      {mayReview && (
        <ButtonLink href={`?kind=${isReview ? 'dispute' : 'review'}`}>
          {isReview ? 'My resolutions' : 'My reviews'}
        </ButtonLink>
      )}
      <ButtonLink tone="primary" href={work}>
        {isReview ? 'Go to review' : 'Go to disputes'}
      </ButtonLink>
    </>
  )
  return (
    <>
      <PageHeader title={isReview ? 'My reviews' : 'My resolutions'} aside={actions}>
        Open one to read or revise it.
      </PageHeader>
      <Card>
        {rows.length ? (
          <TextTable label="What you submitted" head={['Question and answer', 'State', 'Submitted']} rows={rows} />
        ) : (
          <Empty title="Nothing here yet">What you submit is listed here, newest first.</Empty>
        )}
      </Card>
      <Pager page={page} hasMore={more} query={{ kind }} />
    </>
  )
}
