import type { ReactNode } from 'react'
import type { Results } from '@/lib/domain/report-schema'
import { figureName, notationOf } from '@/lib/present/metrics'
import { describeSensitivity } from '@/lib/present/results-table'
import { count, ordinal } from '@/lib/present/wording'
import { Card } from '../ui/layout'
import { TextTable } from '../ui/table'

export function Sensitivity({ report }: { report: Results }): ReactNode {
  const verdict = describeSensitivity(report)
  if (!verdict) return null
  const outcome = (value: number, place: number, now: number): ReactNode => (
    <span className={place === now ? undefined : 'font-semibold text-warn'}>
      {notationOf(report, report.rank_by).value(value)}, {place === now ? 'same place' : `moves to ${ordinal(place)}`}
    </span>
  )
  const rows = report.systems.flatMap(({ id, sensitivity: one }) =>
    one
      ? [
          [
            <b key="id" className="font-semibold">
              {id}
            </b>,
            count(one.disputes),
            outcome(one.low, one.places.worst, one.place),
            outcome(one.high, one.places.best, one.place),
          ],
        ]
      : [],
  )
  return (
    <Card title="Do the disputes decide the order?" aside={figureName(report.rank_by)}>
      <p className="mb-3">{verdict}</p>
      <TextTable
        label="Effect of disputes"
        head={['System', 'Disputed answers', 'All against it', 'All its way']}
        rows={rows}
      />
    </Card>
  )
}
