import type { ReactNode } from 'react'
import type { Opening } from '@/lib/domain/behind'
import type { Results } from '@/lib/domain/report-schema'
import { figureName, notationOf } from '@/lib/present/metrics'
import { describeSensitivity } from '@/lib/present/results-table'
import { count, ordinal } from '@/lib/present/wording'
import { Card } from '../ui/layout'
import { TextTable } from '../ui/table'
import { Opens } from './opens'

export function Sensitivity({ report }: { report: Results }): ReactNode {
  const verdict = describeSensitivity(report)
  if (!verdict) return null
  const { study, rank_by } = report
  const rows = report.systems.flatMap(({ id: system, sensitivity: one }) => {
    if (!one) return []
    const opens = (text: string, opening: Opening): ReactNode => (
      <Opens study={one.disputes ? study : undefined} opening={{ system, ...opening }}>
        {text}
      </Opens>
    )
    const outcome = (value: number, disputes: 'worst' | 'best'): ReactNode => {
      const place = one.places[disputes]
      return (
        <span className={place === one.place ? undefined : 'font-semibold text-warn'}>
          {opens(notationOf(report, rank_by).value(value), {
            disputes,
            metric: rank_by === 'composite' ? undefined : rank_by,
          })}
          , {place === one.place ? 'same place' : `moves to ${ordinal(place)}`}
        </span>
      )
    }
    const name = <b className="font-semibold">{system}</b>
    return [
      [name, opens(count(one.disputes), { disputes: 'all' }), outcome(one.low, 'worst'), outcome(one.high, 'best')],
    ]
  })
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
