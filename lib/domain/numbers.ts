/** Differences below this come from the order of floating-point sums, not from labels. */
export const NOISE = 1e-12

export function sum(values: ArrayLike<number>): number {
  let total = 0
  for (let at = 0; at < values.length; at++) total += values[at]!
  return total
}

export const zeros = (length: number): number[] => new Array<number>(length).fill(0)
export const clamp = (value: number, min: number, max: number): number => Math.min(Math.max(value, min), max)
export const ratio = (part: number, whole: number): number | null => (whole > NOISE ? part / whole : null)
export const mean = (values: number[]): number | null => ratio(sum(values), values.length)
export const fractionOf = <T>(items: T[], test: (item: T) => boolean): number | null =>
  ratio(items.filter(test).length, items.length)

/** Linear interpolation between the two nearest ranks. */
export function percentiles(values: ArrayLike<number>, shares: number[]): number[] {
  if (values.length === 0) return []
  const sorted = Float64Array.from(values).sort()
  return shares.map((share) => {
    const at = share * (sorted.length - 1)
    const below = sorted[Math.floor(at)]!
    return below + (sorted[Math.ceil(at)]! - below) * (at % 1)
  })
}

export const median = (values: number[]): number | null => percentiles(values, [0.5])[0] ?? null

export interface Interval {
  low: number
  high: number
}

const Z_95 = 1.959963984540054

export function wilson(share: number, count: number): Interval {
  const spread = (Z_95 * Z_95) / count
  const centre = (share + spread / 2) / (1 + spread)
  const half = (Z_95 * Math.sqrt((share * (1 - share) + spread / 4) / count)) / (1 + spread)
  return { low: share === 0 ? 0 : Math.max(0, centre - half), high: share === 1 ? 1 : Math.min(1, centre + half) }
}
