import type { ReactNode } from 'react'
import { Card } from '@/components/ui/layout'
import { TextTable } from '@/components/ui/table'
import type { ResultsView } from '@/lib/contracts/pages'
import type { Results, SystemReport } from '@/lib/domain/report-schema'
import { contaminationTables, costTable, metricsOf, sliceTable, type Breakdown } from '@/lib/present/breakdowns'
import { compositeSummary, compositeTables } from '@/lib/present/composite-working'
import { hasResults } from '@/lib/present/results-table'
import { MISSING } from '@/lib/present/wording'
import { Fold } from '../ui/fold'
import { Opens } from './opens'

type Shown = Omit<Breakdown, 'rows'> & { rows: ReactNode[][]; study?: string }

export function NotedTable({ title, note, head, rows, opens, study }: Shown): ReactNode {
  const linked = rows.map((cells, row) =>
    cells.map((cell, column) => {
      const opening = cell !== MISSING && cell !== '0' && opens?.(row, column)
      return study && opening ? (
        <Opens key={column} study={study} opening={opening}>
          {cell}
        </Opens>
      ) : (
        cell
      )
    }),
  )
  return (
    <div className="[&_thead_th]:align-bottom [&_thead_th]:whitespace-normal!">
      <TextTable label={title} head={head} rows={linked} />
      {note && <p className="border-t pt-3 text-[13px] text-muted">{note}</p>}
    </div>
  )
}

export function BreakdownCard(breakdown: Shown): ReactNode {
  return (
    <Card title={breakdown.title}>
      <NotedTable {...breakdown} />
    </Card>
  )
}

/** A composite's inputs that come from labels: a metric, or a slice's. */
function Inputs({ report, system }: { report: Results; system: SystemReport }): ReactNode {
  const links = system.composite!.inputs.flatMap(({ id }) => {
    const metric = metricsOf(report).find((one) => id === one || id.endsWith(`/${one}`))
    if (!metric) return []
    const opening = { system: system.id, metric, slice: id.slice(0, -metric.length - 1) }
    return (
      <Opens key={id} study={report.study} opening={opening}>
        {id}
      </Opens>
    )
  })
  return (
    links.length > 0 && (
      <p className="flex flex-wrap gap-x-4 border-t pt-3 text-[13px] text-muted">Answers behind: {links}</p>
    )
  )
}

function Composite({ report, composite }: ResultsView): ReactNode {
  const summary = compositeSummary(report)
  const scored = report.systems.filter((system) => system.composite)
  return (
    summary && (
      <Card id="composite" title="How the composite was built">
        <NotedTable {...summary} />
        <div className="border-t pt-2">
          {compositeTables(report, composite).map((working, at) => (
            <Fold key={working.title} title={`${scored[at]!.id}, step by step`} className="py-1.5">
              <NotedTable {...working} />
              <Inputs report={report} system={scored[at]!} />
            </Fold>
          ))}
        </div>
      </Card>
    )
  )
}

export function Breakdowns(view: ResultsView): ReactNode {
  const { report } = view
  const cost = costTable(report)
  const slices = metricsOf(report).flatMap((metric) => sliceTable(report, metric) ?? [])
  return (
    <>
      {slices.length > 0 && (
        <Card title="Slices">
          {slices.map((table, at) => (
            <Fold key={table.title} title={table.title} isOpen={at === 0} className="py-1.5">
              <NotedTable study={report.study} {...table} />
            </Fold>
          ))}
        </Card>
      )}
      {hasResults(report) &&
        contaminationTables(report).map((table) => <BreakdownCard key={table.title} study={report.study} {...table} />)}
      <Composite {...view} />
      {cost && <BreakdownCard study={report.study} {...cost} />}
    </>
  )
}
