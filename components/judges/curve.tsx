'use client'

import type { ReactNode } from 'react'
import { CartesianGrid, Line, LineChart, ReferenceLine, XAxis, YAxis } from 'recharts'
import { percent } from '@/lib/present/wording'
import { TICK } from '../results/chart-style'
import { Card } from '../ui/layout'

interface Props {
  title: string
  across: string
  note: string
  points: { x: number; y: number }[]
  /** Draws the line on which the two axes are equal. */
  diagonal?: boolean
}

const SPOKEN = 10
const FEW = 25
const axis = {
  type: 'number',
  tick: TICK,
  stroke: 'var(--color-edge)',
  tickFormatter: (share: number): string => `${Number((share * 100).toFixed(1))}%`,
} as const

export function Curve({ title, across, note, points, diagonal }: Props): ReactNode {
  const step = Math.ceil(points.length / SPOKEN)
  const spoken = points.filter((_, at) => at % step === 0).map(({ x, y }) => `${percent(y)} at ${percent(x)}`)
  return (
    <Card title={title}>
      <div role="img" aria-label={`${title}: ${spoken.join('; ')}`}>
        <LineChart
          responsive
          accessibilityLayer={false}
          data={points}
          width="100%"
          height={240}
          margin={{ top: 12, right: 20, bottom: 22, left: -12 }}
        >
          <CartesianGrid stroke="var(--color-line)" />
          <XAxis
            {...axis}
            dataKey="x"
            domain={[0, 1]}
            label={{ value: across, position: 'bottom', offset: 2, ...TICK }}
          />
          <YAxis {...axis} domain={[0, diagonal ? 1 : 'auto']} />
          {diagonal && (
            <ReferenceLine
              segment={[
                { x: 0, y: 0 },
                { x: 1, y: 1 },
              ]}
              stroke="var(--color-edge)"
              strokeDasharray="4 4"
            />
          )}
          <Line
            dataKey="y"
            stroke="var(--color-accent)"
            strokeWidth={2}
            dot={points.length <= FEW && { fill: 'var(--color-accent)' }}
            isAnimationActive={false}
          />
        </LineChart>
      </div>
      <p className="mt-1 text-[13px] text-muted">{note}</p>
    </Card>
  )
}
