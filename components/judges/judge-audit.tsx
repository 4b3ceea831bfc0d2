import type { ReactNode } from 'react'
import { BreakdownCard } from '@/components/results/breakdowns'
import { Opens } from '@/components/results/opens'
import type { JudgeView } from '@/lib/contracts/pages'
import type { JudgeGroup } from '@/lib/domain/report-schema'
import type { Breakdown } from '@/lib/present/breakdowns'
import {
  accuracyTable,
  calibrationTable,
  confusionTable,
  escalationTable,
  judgedResults,
  ratingsTable,
  seenTable,
  variantTables,
} from '@/lib/present/judge-tables'
import { groupName } from '@/lib/present/results-table'
import { Fold } from '../ui/fold'
import { Curve } from './curve'

interface GroupProps {
  study: string
  judge: string
  group: JudgeGroup
}

function Confusion({ study, judge, group }: GroupProps): ReactNode {
  const { opens, ...table } = confusionTable(judge, group)
  const rows = table.rows.map((cells, row) =>
    cells.map((cell, column) => {
      const opening = cell !== '0' && opens!(row, column)
      if (!opening) return cell
      return (
        <Opens key={column} study={study} opening={opening}>
          <b className={opening.truth === opening.label ? 'font-semibold' : 'font-semibold text-warn'}>{cell}</b>
          <span className="sr-only">{` where people said ${opening.truth} and the judge ${opening.label}`}</span>
        </Opens>
      )
    }),
  )
  return <BreakdownCard {...table} rows={rows} />
}

function Confidence({ study, judge, group }: GroupProps): ReactNode {
  return (
    group.reliability &&
    group.risk_curve && (
      <div className="grid gap-4 lg:grid-cols-2 lg:*:first:col-span-2">
        <BreakdownCard study={study} {...escalationTable(judge, group)} />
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
      </div>
    )
  )
}

export function JudgeAudit({ report, audit }: JudgeView): ReactNode {
  const { judge, seen, agreement } = audit!
  const card = (table: Breakdown): ReactNode =>
    table.rows.length > 0 && <BreakdownCard key={table.title} study={report.study} {...table} />
  const calibration = calibrationTable(judge)
  return (
    <>
      <div className="grid gap-4 xl:grid-cols-2">
        {[seenTable(judge.id, seen), accuracyTable(judge, agreement), ratingsTable(judge, report)].map(card)}
        {judge.groups.map((group) => (
          <Confusion key={group.id} study={report.study} judge={judge.id} group={group} />
        ))}
        {variantTables(judge).map(card)}
      </div>
      {card(judgedResults(judge, report))}
      {calibration.rows.length > 0 && (
        <Fold title="Its confidence: calibration, and when to send a check to people">
          {card(calibration)}
          {judge.groups.map((group) => (
            <Confidence key={group.id} study={report.study} judge={judge.id} group={group} />
          ))}
        </Fold>
      )}
    </>
  )
}
