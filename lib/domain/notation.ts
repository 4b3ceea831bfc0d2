import { scaleOf } from './figures'
import type { Figure } from './metrics'
import { decimal, percent, points, signedPoints } from './number-text'
import type { Results } from './report-schema'

// `verify` writes old releases' pages again with these, so change nothing that they give.

/** How a figure's numbers are written and drawn: a share as a percentage, and a scale in its own units. */
export interface Notation {
  value: (value: number | null) => string
  /** Two ends, with no unit. */
  span: (low: number, high: number, digits?: number) => string
  difference: (difference: number) => string
  min: number
  max: number
}

export const SHARE: Notation = {
  value: percent,
  span: (low, high, digits) => `${points(low, digits)}–${points(high, digits)}`,
  difference: signedPoints,
  min: 0,
  max: 1,
}

export function notationOf(report: Pick<Results, 'scales'>, figure: Figure): Notation {
  const scale = scaleOf(report, figure)
  if (!scale) return SHARE
  return {
    ...scale,
    value: (value) => decimal(value),
    span: (low, high) => `${decimal(low)}${scale.min < 0 ? ' to ' : '–'}${decimal(high)}`,
    difference: (difference) => `${difference < 0 ? '−' : '+'}${decimal(Math.abs(difference))}`,
  }
}
