import type { ReactNode } from 'react'
import { readQuery } from '@/app/query'
import { ButtonLink } from '@/components/ui/button'
import { Card, PageHeader } from '@/components/ui/layout'
import { Pager } from '@/components/ui/table'
import { OwnWork } from '@/components/work/own-work'
import { can } from '@/lib/domain/permissions'
import { load } from '@/lib/server/http/page'
import { listHistory } from '@/lib/server/work/list-own-work'
import { requireStudy, seatIn } from '../../study-page'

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
        Open one to read it, or to revise it unless it is locked.
      </PageHeader>
      <Card>
        <OwnWork seat={await seatIn(name)} kind={kind} work={work} entries={entries} />
      </Card>
      <Pager page={page} hasMore={more} query={{ kind }} />
    </>
  )
}
