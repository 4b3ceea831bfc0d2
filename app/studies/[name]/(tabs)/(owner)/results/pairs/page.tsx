import type { ReactNode } from 'react'
import { readQuery } from '@/app/query'
import { PairEntry } from '@/components/results/pair-entry'
import { PairsTable } from '@/components/results/preferences'
import { MoveDialog } from '@/components/stages/move-dialog'
import { ButtonLink } from '@/components/ui/button'
import { Card, Empty, Notice, PageHeader } from '@/components/ui/layout'
import { Pager } from '@/components/ui/table'
import { PAIR_SETS } from '@/lib/domain/behind/pairs'
import { opponentsTable, pairsSum, pairsTitle } from '@/lib/present/behind/pairs'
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
  const { system, other, prompt, judge } = query
  const filter = { system, other, prompt, judge, which: PAIR_SETS.find((one) => one === query.which) }
  const list = await load(listPairs, name, { ...filter, page })
  const preference = list.report?.preferences?.find(({ id }) => id === list.prompt?.id)
  const sum = preference && pairsSum(list.report!, preference, filter)
  return (
    <>
      <PageHeader
        title={pairsTitle(filter)}
        aside={<ButtonLink href={`/studies/${name}/results`}>Back to Results</ButtonLink>}
      >
        {[plural(list.total, 'pair'), list.prompt?.prompt].filter(Boolean).join(' · ')}
      </PageHeader>
      {list.isBlind && (
        <Notice aside={<MoveDialog name={name} move="unblind" label="Unblind me" />}>
          Pairs that you are blind to are not listed, since this page would say whose answers they are.
        </Notice>
      )}
      {sum && <Notice>{sum}</Notice>}
      {preference && system && !other && page === 1 && list.total > 0 && (
        <Card>
          <PairsTable study={name} label="Opponents" {...opponentsTable(list.report!, preference, system)} />
        </Card>
      )}
      {list.rows.length > 0 ? (
        <Card className="divide-y">
          {list.rows.map((pair, at) => (
            <PairEntry key={`${page} ${at}`} study={name} pair={pair} />
          ))}
        </Card>
      ) : (
        !list.isBlind && (
          <Card>
            <Empty title="No pairs to show" />
          </Card>
        )
      )}
      <Pager page={page} hasMore={list.hasMore} query={filter} />
    </>
  )
}
