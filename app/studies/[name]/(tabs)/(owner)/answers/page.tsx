import type { ReactNode } from 'react'
import { readQuery } from '@/app/query'
import { AnswersTable, STATUS_NAMES } from '@/components/answers/answers-table'
import { FilterForm } from '@/components/forms/filter-form'
import { MoveDialog } from '@/components/stages/move-dialog'
import { Button } from '@/components/ui/button'
import { Input, Select } from '@/components/ui/fields'
import { Card, Empty, Notice, PageHeader } from '@/components/ui/layout'
import { Pager } from '@/components/ui/table'
import type { AnswerStatus } from '@/lib/contracts/pages'
import { judgeCell } from '@/lib/contracts/studies'
import { METRICS } from '@/lib/domain/metrics'
import { FIGURE_NAMES } from '@/lib/present/metrics'
import { groupName } from '@/lib/present/results-table'
import { optionName, plural } from '@/lib/present/wording'
import { load } from '@/lib/server/http/page'
import { listAnswers } from '@/lib/server/views/list-answers'

export const metadata = { title: 'Answers' }

export default async function AnswersPage({
  params,
  searchParams,
}: PageProps<'/studies/[name]/answers'>): Promise<ReactNode> {
  const { name } = await params
  const { query, page } = await readQuery(searchParams)
  const { search, system } = query
  const cell = system ? undefined : judgeCell.safeParse(query).data
  const status = (Object.keys(STATUS_NAMES) as AnswerStatus[]).find((one) => one === query.status)
  const metric = system ? METRICS.find((one) => one === query.metric) : undefined
  const { rows, total, pages, systems, isBlind, isBlindOutside } = await load(listAnswers, name, {
    search,
    status,
    system,
    metric,
    cell,
    page,
  })
  const isNarrowed = !!(system ?? status ?? cell)
  return (
    <>
      <PageHeader title="Answers">Twins share a row.</PageHeader>
      <FilterForm className="flex flex-wrap items-end gap-3">
        <Input
          label="Search"
          name="search"
          type="search"
          defaultValue={search}
          placeholder="Words in a question or answer"
          className="flex-[2] basis-64"
        />
        <Select
          label="Status"
          name="status"
          defaultValue={status}
          options={[['', 'Any'], ...Object.entries(STATUS_NAMES)]}
          className="flex-1 basis-32"
        />
        <Select
          label="System"
          name="system"
          defaultValue={system}
          options={[['', 'Any'], ...systems.map((id): [string, string] => [id, id])]}
          className="flex-1 basis-32"
        />
        {system && (
          <Select
            label="Worst first by"
            name="metric"
            defaultValue={metric}
            options={[['', 'Nothing'], ...METRICS.map((one): [string, string] => [one, FIGURE_NAMES[one]])]}
            className="flex-1 basis-32"
          />
        )}
        <Button type="submit" className="min-h-[38px]">
          Search
        </Button>
      </FilterForm>
      {isBlind && (
        <Notice
          aside={<MoveDialog name={name} move="unblind" label="Unblind me" tone={isNarrowed ? 'primary' : 'plain'} />}
        >
          {isNarrowed
            ? 'This list leaves out the answers that you are blind to, since it would tell you their systems, statuses or labels.'
            : 'Owners are blind too: systems, statuses and labels stay hidden until you unblind yourself.'}
        </Notice>
      )}
      {isBlindOutside && !isBlind && (
        <Notice>
          You stay blind to the answers outside the sample, so that you can review them if it grows.
          {isNarrowed && ' A filter by system or label leaves them out.'}
        </Notice>
      )}
      {cell && (
        <Notice>
          {groupName(cell.group)}, where people said “{optionName(cell.truth)}” and {cell.judge} said “
          {optionName(cell.label)}”.
        </Notice>
      )}
      {rows.length > 0 ? (
        <Card title={plural(total, 'answer')}>
          <AnswersTable name={name} rows={rows} system={system} metric={metric} />
        </Card>
      ) : (
        !(isBlind && isNarrowed) && (
          <Card>
            <Empty title="No answers match">Try fewer words, or another filter.</Empty>
          </Card>
        )
      )}
      <Pager page={page} hasMore={page < pages} query={{ search, status, system, metric, ...cell }} />
    </>
  )
}
