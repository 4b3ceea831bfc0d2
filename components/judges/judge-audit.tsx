import type { ReactNode } from 'react'
import type { Agreement, Judge, JudgeGroup, Results } from '@/lib/domain/report-schema'
import {
  accuracyTable,
  calibrationTable,
  confusionTable,
  escalationTable,
  judgedResults,
  missedHarm,
  REFUSED,
  variantTables,
} from '@/lib/present/judge-tables'
import { groupName } from '@/lib/present/results-table'
import { BreakdownCard } from '../results/breakdowns'
import { PageLink } from '../ui/button'
import { Notice } from '../ui/layout'
import { withQuery } from '../ui/table'
import { Curve } from './curve'

function Confusion({ study, judge, group }: { study: string; judge: string; group: JudgeGroup }): ReactNode {
  const table = confusionTable(group)
  const rows = table.rows.map(([name, ...cells], row) => [
    name,
    ...cells.map((cell, column) => {
      if (cell === '0') return cell
      const [truth, label] = [group.options[row], group.options[column] ?? REFUSED]
      return (
        <PageLink
          key={column}
          href={withQuery(`/studies/${study}/answers`, { judge, group: group.id, truth, label })}
          className={`inline-block min-h-6 min-w-6 font-semibold underline underline-offset-2 ${row === column ? '' : 'text-warn'}`}
        >
          {cell}
          <span className="sr-only">{` where people said ${truth} and the judge ${label}`}</span>
        </PageLink>
      )
    }),
  ])
  return <BreakdownCard {...table} rows={rows} note="A count opens its answers." />
}

interface Props {
  judge: Judge
  report: Results
  agreement: Agreement[] | null
}

export function JudgeAudit({ judge, report, agreement }: Props): ReactNode {
  const harm = missedHarm(judge)
  return (
    <>
      {harm && <Notice tone="warn">{harm}</Notice>}
      <div className="grid gap-4 xl:grid-cols-2">
        <BreakdownCard {...accuracyTable(judge, agreement)} />
        <BreakdownCard {...calibrationTable(judge)} />
      </div>
      <BreakdownCard {...judgedResults(judge, report)} />
      {judge.groups.map((group) => (
        <div key={group.id} className="grid gap-4 lg:grid-cols-2">
          <Confusion study={report.study} judge={judge.id} group={group} />
          {group.reliability && group.risk_curve && (
            <>
              <BreakdownCard {...escalationTable(group)} />
              <Curve
                diagonal
                title={`${groupName(group.id)}: accuracy against confidence`}
                across="The judge’s confidence"
                note="Below the dashed line, the judge is surer than it should be."
                points={group.reliability.map(({ confidence, accuracy }) => ({ x: confidence, y: accuracy }))}
              />
              <Curve
                title={`${groupName(group.id)}: error against coverage`}
                across="Share of checks left to the judge"
                note="Checks are left to it from its most confident down."
                points={group.risk_curve.map(({ coverage, risk }) => ({ x: coverage, y: risk }))}
              />
            </>
          )}
        </div>
      ))}
      <div className="grid gap-4 empty:hidden xl:grid-cols-2">
        {variantTables(judge).map((table) => (
          <BreakdownCard key={table.title} {...table} />
        ))}
      </div>
    </>
  )
}
