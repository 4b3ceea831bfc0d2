'use client'

import { useState, type ReactNode } from 'react'
import { figureOf, figuresOf } from '@/lib/domain/figures'
import type { Estimate, Results } from '@/lib/domain/report-schema'
import { figureName, notationOf, type Notation } from '@/lib/present/metrics'
import { estimateText } from '@/lib/present/results-table'
import { worthText } from '@/lib/present/sample'
import { count } from '@/lib/present/wording'
import { Card } from '../ui/layout'
import { IntervalBar } from './interval-bar'
import { answersAt, FigureLink } from './opens'

function Shift({
  estimate,
  judges,
  notation,
}: {
  estimate: Estimate
  judges: number | null
  notation: Notation
}): ReactNode {
  const { min, max } = notation
  const at = (value: number): string => `${((value - min) / (max - min)) * 100}%`
  return (
    <div className="relative">
      <IntervalBar {...estimate} min={min} max={max} className="w-full" />
      {judges !== null && (
        <svg aria-hidden className="absolute inset-0 size-full overflow-visible">
          <line x1={at(judges)} x2={at(estimate.value!)} y1={6} y2={6} strokeDasharray="2 3" className="stroke-muted" />
          <circle cx={at(judges)} cy={6} r={4.5} strokeWidth={1.5} className="fill-surface stroke-warn" />
        </svg>
      )}
    </div>
  )
}

/** What the judges said of each system, beside the estimate that people's labels make of it. */
export function Estimates({ report }: { report: Results }): ReactNode {
  const all = figuresOf(report).flatMap((id) => report.estimates?.filter((one) => one.id === id) ?? [])
  const [chosen, choose] = useState<string>()
  const shown = all.find(({ id }) => id === chosen) ?? all[0]
  if (!shown || shown.systems.every(({ unused }) => unused === 'none')) return null
  const notation = notationOf(report, shown.id)
  const picker = all.length > 1 && (
    <select
      aria-label="Figure that the judge is compared on"
      className="control"
      value={shown.id}
      onChange={({ target }) => choose(target.value)}
    >
      {all.map(({ id }) => (
        <option key={id} value={id}>
          {figureName(id)}
        </option>
      ))}
    </select>
  )
  return (
    <Card title="The judge, corrected by people" aside={picker}>
      <p className="max-w-3xl text-muted">
        A ring marks {figureName(shown.id).toLowerCase()} by the judge on all {count(report.questions)} questions. The
        dot and its 95% interval are the estimate, in which people’s labels on {count(report.sampled_questions!)} of
        them take the judge’s bias out. The line runs from {notation.value(notation.min)} to{' '}
        {notation.value(notation.max)}.
      </p>
      <ul className="mt-2 divide-y">
        {report.systems.map((system) => {
          const correction = shown.systems.find(({ id }) => id === system.id)
          if (!correction) return null
          const estimate = figureOf(system, shown.id)
          return (
            <li key={system.id} className="grid items-center gap-x-6 gap-y-2 py-3 lg:grid-cols-[12rem_1fr_22rem]">
              <b className="font-semibold">{system.id}</b>
              <Shift estimate={estimate} judges={correction.judges} notation={notation} />
              <div>
                <p className="tabular-nums">
                  {correction.judges !== null && `Judge ${notation.value(correction.judges)} · `}
                  Estimate{' '}
                  <b className="font-semibold">
                    <FigureLink
                      href={
                        shown.id === 'composite'
                          ? '#composite'
                          : answersAt(report.study, { system: system.id, metric: shown.id })
                      }
                    >
                      {estimateText(estimate, notation)}
                    </FigureLink>
                  </b>
                </p>
                <p className="text-[13px] text-muted">{worthText(correction)}</p>
              </div>
            </li>
          )
        })}
      </ul>
    </Card>
  )
}
