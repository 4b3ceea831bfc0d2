import type { ReactNode } from 'react'
import { readQuery } from '@/app/query'
import { AnswersTable, STATUS_NAMES } from '@/components/answers/answers-table'
import { FilterForm } from '@/components/forms/filter-form'
import { MoveDialog } from '@/components/stages/move-dialog'
import { Button, PageLink } from '@/components/ui/button'
import { Input, Select } from '@/components/ui/fields'
import { Card, Empty, Notice, PageHeader } from '@/components/ui/layout'
import { Pager } from '@/components/ui/table'
import type { AnswerStatus } from '@/lib/contracts/pages'
import { openingIn } from '@/lib/domain/behind/opening'
import { reviewersName } from '@/lib/present/agreement-tables'
import { openingTitle } from '@/lib/present/behind/names'
import { sumText } from '@/lib/present/behind/working'
import { figureName } from '@/lib/present/metrics'
import { count, plural } from '@/lib/present/wording'
import { load } from '@/lib/server/http/page'
import { listAnswers } from '@/lib/server/views/list-answers'
import { readNames } from '@/lib/server/views/read-agreement'

export const metadata = { title: 'Answers' }

export default async function AnswersPage({
  params,
  searchParams,
}: PageProps<'/studies/[name]/answers'>): Promise<ReactNode> {
  const { name } = await params
  const { query, page } = await readQuery(searchParams)
  const [{ search }, opening] = [query, openingIn(query)]
  const { system, metric, ...rest } = opening
  const status = (Object.keys(STATUS_NAMES) as AnswerStatus[]).find((one) => one === query.status)

  const list = await load(listAnswers, name, { ...opening, search, status, page })
  const { rows, total, answers = total, pages, systems, metrics, figure, isBlind, isBlindOutside } = list
  const isNarrowed = !!(system ?? status ?? figure)
  const reviewers = opening.reviewers && reviewersName(opening.reviewers, await load(readNames, name))
  const isPart = !!figure?.total && total < figure.total.answers
  return (
    <>
      <PageHeader title="Answers">
        {figure && figure.kind !== 'split' && figure.kind !== 'matched'
          ? 'Each answer has a row, twins too, since each counts.'
          : 'Twins, which are answers that read the same, share a row.'}
      </PageHeader>
      <FilterForm key={JSON.stringify(opening)} className="flex flex-wrap items-end gap-3">
        {figure &&
          Object.entries(rest).map(
            ([field, value]) => value && <input key={field} type="hidden" name={field} value={value} />,
          )}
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
          options={[
            ['', 'Any'],
            ...Object.entries(STATUS_NAMES).filter(([one]) => list.hasSample || one !== 'unsampled'),
          ]}
          className="flex-1 basis-32"
        />
        <Select
          label="System"
          name="system"
          defaultValue={system}
          options={[['', 'Any'], ...systems.map((id): [string, string] => [id, id])]}
          className="flex-1 basis-32"
        />
        {system && metrics.length > 0 && (!figure || metric) && (
          <Select
            label="Worst first by"
            name="metric"
            defaultValue={metric}
            options={[['', 'Nothing'], ...metrics.map((one): [string, string] => [one, figureName(one)])]}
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
            : 'Where you are blind to an answer, its system, status and labels stay hidden until you unblind yourself.'}
        </Notice>
      )}
      {isBlindOutside && !isBlind && (
        <Notice>
          You stay blind to the answers outside the sample, so that you can review them if it grows.
          {isNarrowed && ' This list leaves them out, though a figure may count them.'}
        </Notice>
      )}
      {figure && (
        <Notice
          aside={
            <PageLink href={`/studies/${name}/answers`} className="link">
              Show all answers
            </PageLink>
          }
        >
          <h2 className="font-semibold">{openingTitle(figure.kind, { ...opening, reviewers })}</h2>
          {figure.total && <p className="whitespace-pre-line">{sumText(figure.total, opening, figure)}</p>}
        </Notice>
      )}
      {rows.length > 0 ? (
        <Card
          title={
            isPart ? `${count(total)} of these ${plural(figure.total!.answers, 'answer')}` : plural(answers, 'answer')
          }
          aside={answers > total && `In ${plural(total, 'row')}`}
        >
          <AnswersTable name={name} list={list} opening={opening} />
        </Card>
      ) : (
        !(isBlind && isNarrowed) && (
          <Card>
            {systems.length > 0 ? (
              <Empty title="No answers match">Try fewer words, or another filter.</Empty>
            ) : (
              <Empty title="No answers yet">They are listed here once you import them.</Empty>
            )}
          </Card>
        )
      )}
      <Pager page={page} hasMore={page < pages} query={{ search, status, ...opening }} />
    </>
  )
}
