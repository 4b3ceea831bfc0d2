import type { ReactNode } from 'react'
import type { ResultsView } from '@/lib/contracts/pages'
import { contaminationTables, costTable, metricsOf, sliceTable, type Breakdown } from '@/lib/present/breakdowns'
import { compositeTables } from '@/lib/present/composite-working'
import { Card } from '../ui/layout'
import { TextTable } from '../ui/table'

type Shown = Omit<Breakdown, 'rows'> & { rows: ReactNode[][] }

function NotedTable({ title, note, head, rows }: Shown): ReactNode {
  return (
    <>
      <TextTable label={title} head={head} rows={rows} />
      {note && <p className="border-t pt-3 text-[13px] text-muted">{note}</p>}
    </>
  )
}

export function BreakdownCard(breakdown: Shown): ReactNode {
  return (
    <Card title={breakdown.title}>
      <NotedTable {...breakdown} />
    </Card>
  )
}

/** The first table is open, and the rest are a click away. */
function Folded({ title, parts }: { title: string; parts: Breakdown[] }): ReactNode {
  if (parts.length === 0) return null
  return (
    <Card title={title}>
      {parts.map((part, at) => (
        <details key={part.title} open={at === 0} className="open:not-last:mb-3">
          <summary className="py-1.5 font-semibold">{part.title}</summary>
          <NotedTable {...part} />
        </details>
      ))}
    </Card>
  )
}

export function Breakdowns({ report, composite }: ResultsView): ReactNode {
  const cost = costTable(report)
  return (
    <>
      <Folded title="Slices" parts={metricsOf(report).flatMap((metric) => sliceTable(report, metric) ?? [])} />
      {contaminationTables(report).map((table) => (
        <BreakdownCard key={table.title} {...table} />
      ))}
      <Folded title="How the composite was built" parts={compositeTables(report, composite)} />
      {cost && <BreakdownCard {...cost} />}
    </>
  )
}
