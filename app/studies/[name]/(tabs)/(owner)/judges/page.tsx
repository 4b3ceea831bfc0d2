import type { ReactNode } from 'react'
import { readQuery } from '@/app/query'
import { JudgeAudit } from '@/components/judges/judge-audit'
import { BlindNotice } from '@/components/results/blind-notice'
import { PairAudits } from '@/components/results/preferences'
import { MoveDialog } from '@/components/stages/move-dialog'
import { ButtonLink } from '@/components/ui/button'
import { Card, Empty, PageHeader } from '@/components/ui/layout'
import { Badge } from '@/components/ui/marks'
import { withQuery } from '@/components/ui/table'
import { load } from '@/lib/server/http/page'
import { readJudge } from '@/lib/server/views/read-results'

export const metadata = { title: 'Judges' }

export default async function JudgesPage({
  params,
  searchParams,
}: PageProps<'/studies/[name]/judges'>): Promise<ReactNode> {
  const { name } = await params
  const { query } = await readQuery(searchParams)
  const { report, audit } = await load(readJudge, name, query.judge)
  const judge = audit?.judge
  const comparesPairs = report.preferences?.some(({ judges }) => judges.length > 0)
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
      {audit?.verdicts.length || comparesPairs ? (
        <>
          <BlindNotice report={report} />
          <PairAudits report={report} />
          {!!audit?.verdicts.length && <JudgeAudit report={report} audit={audit} />}
        </>
      ) : (
        <Card>
          <Empty
            title={
              judge && report.blind ? 'Shown once you are unblinded' : judge ? 'Nothing to compare yet' : 'No judge yet'
            }
            aside={judge && report.blind && <MoveDialog name={name} move="unblind" label="Unblind me" />}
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
