import type { ReactNode } from 'react'
import { Card } from '@/components/ui/layout'
import { TextTable } from '@/components/ui/table'
import { distributionOf } from '@/lib/domain/figures'
import type { Results } from '@/lib/domain/report-schema'
import { customTables, groupName } from '@/lib/present/results-table'
import { Opens } from './opens'

/** For each custom check that is decided for any system, its options' shares of the answers. */
export function Distributions({ report }: { report: Results }): ReactNode {
  const cards = customTables(report).flatMap(({ id, head, rows }, at) => {
    const { options, rows: shares } = distributionOf(report, at)
    if (options.length === 0) return []
    const cells = rows.map(([system, ...texts], row) => [
      <b key="system" className="font-semibold">
        {system}
      </b>,
      ...texts.map((text, column) => {
        const [share, option] = [shares[row]?.[column], options[column]]
        if (!share)
          return (
            <span key={column} className="text-muted">
              {text}
            </span>
          )
        const opening = option === undefined ? { status: 'failed' } : { group: `custom:${id}`, option }
        return (
          <div key={column} className="w-12">
            <Opens study={report.study} opening={{ system, ...opening }}>
              {text}
            </Opens>
            <div aria-hidden className="mt-1 h-1 rounded-full bg-line">
              <div className="h-full rounded-full bg-accent" style={{ width: `${share * 100}%` }} />
            </div>
          </div>
        )
      }),
    ])
    const note = shares.includes(null) ? '. A dash: not all are there, or decided' : ''
    return (
      <Card key={id} title={groupName(id)} aside={`Share of ${report.sample ? 'the sample’s' : 'all'} answers${note}`}>
        <TextTable label={groupName(id)} head={head} rows={cells} />
      </Card>
    )
  })
  return cards.length > 1 ? <div className="grid gap-4 xl:grid-cols-2">{cards}</div> : cards
}
