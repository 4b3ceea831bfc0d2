import type { ReactNode } from 'react'
import { readQuery } from '@/app/query'
import { PairEntry } from '@/components/results/pair-entry'
import { MoveDialog } from '@/components/stages/move-dialog'
import { ButtonLink } from '@/components/ui/button'
import { Card, Empty, Notice, PageHeader } from '@/components/ui/layout'
import { Pager } from '@/components/ui/table'
import { plural } from '@/lib/present/wording'
import { load } from '@/lib/server/http/page'
import { listPairs } from '@/lib/server/views/list-pairs'

export const metadata = { title: 'Pairs' }

export default async function PairsPage({
  params,
  searchParams,
}: PageProps<'/studies/[name]/results/pairs'>): Promise<ReactNode> {
  const { name } = await params
  const { query, page } = await readQuery(searchParams)
  const { system, other, prompt } = query
  const list = await load(listPairs, name, { system, other, prompt, page })
  return (
    <>
      <PageHeader
        title={system ? `${system} against ${other ?? 'the rest'}` : 'Pairs'}
        aside={<ButtonLink href={`/studies/${name}/results`}>Back to Results</ButtonLink>}
      >
        {[plural(list.total, 'pair'), list.prompt].filter(Boolean).join(' · ')}
      </PageHeader>
      {list.isBlind && (
        <Notice aside={<MoveDialog name={name} move="unblind" label="Unblind me" />}>
          Pairs that you are blind to are not listed, since this page would say whose answers they are.
        </Notice>
      )}
      <Card className="divide-y">
        {list.rows.map((pair, at) => (
          <PairEntry key={`${page} ${at}`} study={name} pair={pair} />
        ))}
        {list.rows.length === 0 && <Empty title="No pairs to show" />}
      </Card>
      <Pager page={page} hasMore={list.hasMore} query={{ system, other, prompt }} />
    </>
  )
}
