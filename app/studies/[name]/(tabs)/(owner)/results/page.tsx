import type { ReactNode } from 'react'
import { readQuery } from '@/app/query'
import { ExportDialog } from '@/components/releases/export-dialog'
import { FreezeDialog } from '@/components/releases/freeze-dialog'
import { BlindNotice } from '@/components/results/blind-notice'
import { Breakdowns } from '@/components/results/breakdowns'
import { Estimates } from '@/components/results/estimates'
import { Gates } from '@/components/results/gates'
import { HeadToHead } from '@/components/results/head-to-head'
import { LastRankingCard } from '@/components/results/last-ranking'
import { ResultsTable } from '@/components/results/results-table'
import { Sensitivity } from '@/components/results/sensitivity'
import { TradeOff } from '@/components/results/trade-off'
import { ButtonLink } from '@/components/ui/button'
import { Card, Empty, PageHeader } from '@/components/ui/layout'
import { Badge } from '@/components/ui/marks'
import { figuresOf, hasResults, isRanked, measuresOf, seedsOf } from '@/lib/present/results-table'
import { capitalise, count, listOf, plural } from '@/lib/present/wording'
import { load } from '@/lib/server/http/page'
import { exportChoices } from '@/lib/server/publish/export-choices'
import { listReleases } from '@/lib/server/publish/list-releases'
import { readLastRanking } from '@/lib/server/views/last-ranking'
import { readResults } from '@/lib/server/views/read-results'

export const metadata = { title: 'Results' }

export default async function ResultsPage({
  params,
  searchParams,
}: PageProps<'/studies/[name]/results'>): Promise<ReactNode> {
  const { name } = await params
  const view = await load(readResults, name, (await readQuery(searchParams)).query)
  const { report, scope } = view
  const seeds = seedsOf(report)
  const hasFigures = hasResults(report) && figuresOf(report).length > 0
  const facts = [
    capitalise(scope),
    report.estimates?.length
      ? `Estimates from ${count(report.sampled_questions!)} of ${plural(report.questions, 'question')}`
      : plural(report.questions, 'question'),
    seeds.some(Boolean) && `seed${seeds.length > 1 ? 's' : ''} ${listOf(seeds)}`,
    hasFigures &&
      `95% intervals over ${report.clusters < report.questions ? plural(report.sample?.clusters ?? report.clusters, 'cluster') : 'questions'}`,
  ]
  const badge =
    report.status === 'official' ? (
      <Badge tone="good">{isRanked(report) ? 'Official ranking' : 'Official, not ranked'}</Badge>
    ) : (
      hasResults(report) && <Badge tone="warn">Preview, not a ranking</Badge>
    )
  const choices = await load(exportChoices, name)
  const actions = (
    <>
      <ExportDialog name={name} choices={choices} />
      <FreezeDialog
        name={name}
        notes={choices.notes}
        gates={report.gates}
        releases={(await load(listReleases, { name })).releases}
      />
    </>
  )
  const hasPlot = hasFigures && measuresOf(report).length > 0
  return (
    <>
      <PageHeader title="Results" badge={badge} aside={actions}>
        {facts.filter(Boolean).join(' · ')}
      </PageHeader>
      {report.status !== 'official' && <LastRankingCard name={name} ranking={await load(readLastRanking, name)} />}
      {hasResults(report) && <BlindNotice report={report} />}
      {report.systems.length > 0 ? (
        <ResultsTable report={report} />
      ) : (
        <Card>
          <Empty
            title="No answers yet"
            aside={
              <ButtonLink tone="primary" href={`/studies/${name}/import`}>
                Import answers
              </ButtonLink>
            }
          >
            Results appear once systems have answered the questions.
          </Empty>
        </Card>
      )}
      <Estimates report={report} />
      <Gates study={name} gates={report.gates} />
      <div className={hasPlot && view.headToHead ? 'grid gap-4 xl:grid-cols-2' : undefined}>
        {hasPlot && <TradeOff report={report} />}
        {hasFigures && <HeadToHead {...view} />}
      </div>
      <Sensitivity report={report} />
      <Breakdowns {...view} />
    </>
  )
}
