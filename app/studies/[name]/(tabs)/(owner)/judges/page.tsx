import type { ReactNode } from 'react'
import { readQuery } from '@/app/query'
import { JudgeAudit } from '@/components/judges/judge-audit'
import { JudgeVerdict } from '@/components/judges/judge-verdict'
import { BlindNotice } from '@/components/results/blind-notice'
import { PairAudits } from '@/components/results/preferences'
import { MoveDialog } from '@/components/stages/move-dialog'
import { ButtonLink } from '@/components/ui/button'
import { Card, Empty, PageHeader } from '@/components/ui/layout'
import { Badge } from '@/components/ui/marks'
import { withQuery } from '@/components/ui/table'
import { judgesIn } from '@/lib/domain/figures'
import { pairVerdicts } from '@/lib/domain/judges/verdict'
import { missedHarm } from '@/lib/present/judge-tables'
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
  const [judge, ...rest] = judgesIn(report, query.judge)
  const verdicts = [...(audit?.verdicts ?? []), ...pairVerdicts(report.preferences ?? [], judge!)]
  const others = rest.map((id) => (
    <ButtonLink key={id} href={withQuery('', { judge: id })}>
      Audit {id}
    </ButtonLink>
  ))
  return (
    <>
      <PageHeader title="Judges" badge={judge && <Badge>{judge}</Badge>} aside={others.length > 0 && others}>
        How far an AI judge can be trusted next time, measured on the checks that people have decided.
      </PageHeader>
      {verdicts.length > 0 ? (
        <>
          <BlindNotice report={report} />
          <JudgeVerdict judge={judge!} verdicts={verdicts} harm={audit ? missedHarm(audit.judge) : undefined} />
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
                ? 'The audit appears once people have decided answers or pairs that this judge labelled.'
                : 'Import a judge’s labels, or the output of a batch written by “secondread judge tasks”.'}
          </Empty>
        </Card>
      )}
      {verdicts.length === 0 && <PairAudits report={report} />}
    </>
  )
}
