'use client'

import { useState, type ReactNode } from 'react'
import { CartesianGrid, ErrorBar, LabelList, Scatter, ScatterChart, XAxis, YAxis, ZAxis } from 'recharts'
import { measurement } from '@/lib/domain/number-text'
import type { Results } from '@/lib/domain/report-schema'
import { figureName, notationOf } from '@/lib/present/metrics'
import { figureOf, measuresOf } from '@/lib/present/results-table'
import { listOf } from '@/lib/present/wording'
import { Card } from '../ui/layout'
import { TICK } from './chart-style'

const AXES: Record<string, { title: string; unit: number }> = {
  decode_tok_s: { title: 'Decode speed, tokens a second (right is better)', unit: 1 },
  ttft_ms: { title: 'Seconds to first token (left is better)', unit: 1000 },
  memory_bytes: { title: 'Memory, GiB (left is better)', unit: 2 ** 30 },
  energy_j: { title: 'Joules an answer (left is better)', unit: 1 },
}

const MOST_NAMED = 12

export function TradeOff({ report }: { report: Results }): ReactNode {
  const measures = measuresOf(report)
  const [chosen, choose] = useState('decode_tok_s')
  const measure = measures.find(({ id }) => id === chosen) ?? measures[0]
  if (!measure) return null

  const { title, unit } = AXES[measure.id]!
  const showsMemory = measure.id !== 'memory_bytes' && report.systems.every(({ telemetry }) => telemetry.memory_bytes)
  const points = report.systems.flatMap((system) => {
    const { value, low, high } = figureOf(system, report.rank_by)
    const cost = system.telemetry[measure.id]
    if (value === null || cost === null) return []
    return [
      {
        name: system.id,
        cost,
        x: cost / unit,
        y: value,
        spread: [value - (low ?? value), (high ?? value) - value],
        memory: system.telemetry.memory_bytes,
      },
    ]
  })
  const absent = report.systems.flatMap(({ id }) => (points.some(({ name }) => name === id) ? [] : id))
  const quality = figureName(report.rank_by)
  const notation = notationOf(report, report.rank_by)
  const description = points
    .map(({ name, y, cost }) => `${name}: ${notation.value(y)} at ${measurement(measure.id, cost)}`)
    .join('; ')
  const switcher = measures.map(({ id, name }) => (
    <button
      key={id}
      type="button"
      aria-pressed={id === measure.id}
      onClick={() => choose(id)}
      className="min-h-6 rounded-md px-2 aria-pressed:bg-sunken aria-pressed:font-semibold aria-pressed:text-ink"
    >
      {name}
    </button>
  ))

  return (
    <Card
      title={`${quality} against ${measure.name.toLowerCase()}`}
      aside={<div className="flex flex-wrap">{switcher}</div>}
    >
      {points.length === 0 ? (
        <p className="py-16 text-center text-muted">
          This is drawn once a system’s {quality.toLowerCase()} is complete.
        </p>
      ) : (
        <>
          <div role="img" aria-label={`${quality} against ${measure.name}. ${description}`}>
            <ScatterChart
              responsive
              accessibilityLayer={false}
              width="100%"
              height={330}
              margin={{ top: 12, right: 100, bottom: 22, left: -12 }}
            >
              <CartesianGrid stroke="var(--color-line)" />
              <XAxis
                type="number"
                dataKey="x"
                tick={TICK}
                stroke="var(--color-edge)"
                label={{ value: title, position: 'bottom', offset: 2, ...TICK }}
              />
              <YAxis
                type="number"
                dataKey="y"
                domain={[notation.min, notation.max]}
                tick={TICK}
                stroke="var(--color-edge)"
                tickFormatter={(tick: number) => notation.value(tick).replace('.0%', '%')}
              />
              <ZAxis
                dataKey={showsMemory ? 'memory' : undefined}
                domain={[0, 'dataMax']}
                range={showsMemory ? [0, 330] : [90, 90]}
              />
              <Scatter data={points} fill="var(--color-accent)" isAnimationActive={false}>
                <ErrorBar
                  dataKey="spread"
                  direction="y"
                  width={0}
                  strokeWidth={2}
                  stroke="var(--color-accent-mid)"
                  isAnimationActive={false}
                  zIndex={50}
                />
                {points.length <= MOST_NAMED && (
                  <LabelList
                    dataKey="name"
                    content={({ x, y, width, height, value }) => (
                      <text
                        x={Number(x) + Number(width) + 5}
                        y={Number(y) + Number(height) / 2 + 4}
                        fill="var(--color-ink)"
                        fontSize={12}
                      >
                        {value}
                      </text>
                    )}
                  />
                )}
              </Scatter>
            </ScatterChart>
          </div>
          <p className="mt-1 text-[13px] text-muted">
            Lines are 95% intervals.{showsMemory && ' A dot’s area is the system’s memory.'}
            {absent.length > 0 && ` Not drawn, for want of a figure: ${listOf(absent, 4)}.`}
          </p>
        </>
      )}
    </Card>
  )
}
