import type { ReactNode } from 'react'
import { readQuery } from '@/app/query'
import { AnswersTable, STATUS_NAMES } from '@/components/answers/answers-table'
import { UnblindDialog } from '@/components/answers/unblind-dialog'
import { FilterForm } from '@/components/forms/filter-form'
import { AsOf } from '@/components/results/as-of'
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
  const { rows, total, pages, systems, hidden, hidesStatus, asOf } = await load(listAnswers, name, {
    search,
    status,
    system,
    metric,
    cell,
    page,
  })
  return (
    <>
      <PageHeader title="Answers">
        Owners are blind too: an answer’s system and labels stay hidden until you choose to see them. Twins share a row.
      </PageHeader>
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
      <AsOf at={rows.length > 0 ? asOf : null} what="These rows" />
      {system && !!hidden?.answers && (
        <Notice aside={<UnblindDialog name={name} which={{ system }} exposure={hidden} label="Show them" />}>
          You are blind to {plural(hidden.answers, 'answer')} of {system}. Listing them here would tell you whose they
          are.
        </Notice>
      )}
      {cell && (
        <Notice
          aside={
            !!hidden?.answers && <UnblindDialog name={name} which={{ cell }} exposure={hidden} label="Show them" />
          }
        >
          {groupName(cell.group)}, where people said “{optionName(cell.truth)}” and {cell.judge} said “
          {optionName(cell.label)}”.
          {!!hidden?.answers &&
            ` You are blind to ${plural(hidden.answers, 'answer')} of these. Listing them would show you their labels.`}
        </Notice>
      )}
      {rows.length > 0 ? (
        <Card
          title={plural(total, 'answer')}
          aside={hidesStatus && 'You are reviewing, so statuses are hidden until every review is in'}
        >
          <AnswersTable name={name} rows={rows} system={system} metric={metric} />
        </Card>
      ) : (
        !hidden?.answers && (
          <Card>
            <Empty title="No answers match">
              {hidesStatus && status
                ? 'You are reviewing, so statuses are hidden until every review is in.'
                : 'Try fewer words, or another filter.'}
            </Empty>
          </Card>
        )
      )}
      <Pager page={page} hasMore={page < pages} query={{ search, status, system, metric, ...cell }} />
    </>
  )
}
