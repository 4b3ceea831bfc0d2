import type { ReactNode } from 'react'

interface Props {
  /** Null where only the ends are known. They are then drawn as a hollow range, unlike an interval. */
  value: number | null
  low: number | null
  high: number | null
  min: number
  max: number
  /** Puts a tick in the middle, at zero. */
  isSigned?: boolean
  className?: string
}

/** Decorative: the numbers always stand beside it. */
export function IntervalBar({ value, low, high, min, max, isSigned, className }: Props): ReactNode {
  const at = (place: number): string => `${((place - min) / (max - min)) * 100}%`
  const stretch = (width: number, stroke: string): ReactNode =>
    low !== null &&
    high !== null && (
      <line x1={at(low)} x2={at(high)} y1={6} y2={6} strokeWidth={width} strokeLinecap="round" className={stroke} />
    )
  return (
    <svg aria-hidden height={12} className={`block overflow-visible ${className}`}>
      <line x1={0} x2="100%" y1={6} y2={6} strokeWidth={2} className="stroke-line" />
      {isSigned && <line x1="50%" x2="50%" y1={-2} y2={14} className="stroke-muted" />}
      {value === null ? (
        <>
          {stretch(8, 'stroke-muted')}
          {stretch(5, 'stroke-sunken')}
        </>
      ) : (
        <>
          {stretch(4, 'stroke-accent-mid')}
          <circle cx={at(value)} cy={6} r={4.5} className="fill-accent" />
        </>
      )}
    </svg>
  )
}
