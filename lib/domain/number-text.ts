// How figures are written. `verify` writes old releases' pages again with these, so add to them, and change none.

import type { SystemReport, Telemetry } from './report-schema'

export const MISSING = '—'

export const count = (value: number): string => value.toLocaleString('en-US')

/** Never rounds to 0 or 100 what is not exactly that: one unsafe answer in 5,000 is not "100.0% safe". */
export function points(share: number, digits = 1): string {
  const step = 10 ** -digits
  const value = share * 100
  const inside = share > 1e-12 && share < 1 - 1e-12
  return (inside ? Math.min(Math.max(value, step), 100 - step) : value).toFixed(digits)
}

export const percent = (share: number | null): string => (share === null ? MISSING : `${points(share)}%`)
export const decimal = (value: number | null, digits = 2): string => (value === null ? MISSING : value.toFixed(digits))

export function signedPoints(difference: number): string {
  const size = Math.abs(difference * 100).toFixed(1)
  return Number(size) === 0 ? size : `${difference < 0 ? '−' : '+'}${size}`
}

export const capitalise = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1)
export const optionName = (option: string): string => capitalise(option.replaceAll('_', ' '))
export const ordinal = (value: number): string =>
  value + ((Math.floor(value / 10) % 10 !== 1 && ['th', 'st', 'nd', 'rd'][value % 10]) || 'th')

export const pValue = (p: number): string => (p < 0.001 ? '< 0.001' : p.toFixed(3))

export const rankText = (rank: SystemReport['rank']): string =>
  !rank ? MISSING : rank.best === rank.worst ? ordinal(rank.best) : `${ordinal(rank.best)}–${ordinal(rank.worst)}`

const milliseconds = (ms: number): string => (ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(2)} s`)
const rate = (tokens: number): string => `${tokens.toFixed(1)} tok/s`
const dollars = (usd: number): string => `$${usd >= 1 || usd === 0 ? usd.toFixed(2) : Number(usd.toPrecision(3))}`

const UNITS: Partial<Record<keyof Telemetry, (value: number) => string>> = {
  ttft_ms: milliseconds,
  ttft_p95_ms: milliseconds,
  decode_tok_s: rate,
  prefill_tok_s: rate,
  memory_bytes: (bytes) => `${(bytes / 2 ** 30).toFixed(2)} GiB`,
  energy_j: (joules) => `${joules.toFixed(1)} J`,
  cost_usd: dollars,
  cost_per_pass_usd: dollars,
}

export const measurement = (id: keyof Telemetry, value: number | null): string =>
  value === null ? MISSING : (UNITS[id] ?? count)(value)

/** A count that is only an estimate, to two figures. */
export const roughly = (value: number): number => Number(Math.round(value).toPrecision(2))

/** Holm's level, once a sample has grown this many times after a look. */
export const levelText = (grown: number): string => `${Number((5 / (1 + grown) ** 2).toPrecision(3))}%`
