import type { ReactNode } from 'react'
import { readQuery } from '@/app/query'
import { JudgeAudit } from '@/components/judges/judge-audit'
import { BlindNotice } from '@/components/results/blind-notice'
import { ButtonLink } from '@/components/ui/button'
import { Card, Empty, PageHeader } from '@/components/ui/layout'
import { Badge } from '@/components/ui/marks'
import { withQuery } from '@/components/ui/table'
import { load } from '@/lib/server/http/page'
import { readAgreement } from '@/lib/server/views/read-agreement'
import { readTotals } from '@/lib/server/views/read-results'

export const metadata = { title: 'Judges' }

export default async function JudgesPage({
  params,
  searchParams,
}: PageProps<'/studies/[name]/judges'>): Promise<ReactNode> {
  const { name } = await params
  const { query } = await readQuery(searchParams)
  const report = await load(readTotals, name)
  const view = await load(readAgreement, name)
  const judge = report.judges.find(({ id }) => id === query.judge) ?? report.judges[0]
  const others = report.judges
    .filter((other) => other !== judge)
    .map(({ id }) => (
      <ButtonLink key={id} href={withQuery('', { judge: id })}>
        Audit {id}
      </ButtonLink>
    ))
  return (
    <>
      <PageHeader title="Judges" badge={judge && <Badge>{judge.id}</Badge>} aside={others.length > 0 && others}>
        How far an AI judge can be trusted next time, measured on the checks that people have decided.
      </PageHeader>
      <BlindNotice report={report} />
      {judge?.groups.length ? (
        <JudgeAudit judge={judge} report={report} agreement={view?.groups ?? null} />
      ) : (
        <Card>
          <Empty
            title={
              judge && report.blind ? 'Shown once you are unblinded' : judge ? 'Nothing to compare yet' : 'No judge yet'
            }
          >
            {judge && report.blind
              ? 'The audit compares this judge with people’s labels, system by system.'
              : judge
                ? 'The audit appears once people have decided answers that this judge labelled.'
                : 'Import a judge’s labels, or the output of a batch written by “secondread judge tasks”.'}
          </Empty>
        </Card>
      )}
    </>
  )
}
