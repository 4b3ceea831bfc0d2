import { uniformInt } from 'pure-rand/distribution/uniformInt'
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus'
import { ensure } from '../collections'
import { percentiles, type Interval } from '../numbers'
import type { Design } from '../outcomes/table'
import type { Settings } from '../settings'
import type { Statistic } from './statistic'

// eslint-disable-next-line no-restricted-syntax -- A name, which manifests store.
export const GENERATOR = 'xoroshiro128+ (pure-rand), advanced by one jump'

/** Adds `weights[row] × row` over the drawn rows. Four rows a pass, because this loop is nearly all of the time. */
function sumRows(rows: Float64Array[], weights: Uint8Array, drawn: Int32Array, sums: Float64Array): void {
  let count = 0
  // Without a branch, which would be guessed wrongly a third of the time.
  for (let row = 0; row < weights.length; row++) {
    drawn[count] = row
    count += (weights[row]! + 255) >> 8
  }
  // The last row is never drawn: it pads the list to a multiple of four.
  while (count % 4) drawn[count++] = weights.length - 1
  const width = sums.length
  sums.fill(0)
  for (let at = 0; at < count; at += 4) {
    const a = rows[drawn[at]!]!
    const b = rows[drawn[at + 1]!]!
    const c = rows[drawn[at + 2]!]!
    const d = rows[drawn[at + 3]!]!
    const wa = weights[drawn[at]!]!
    const wb = weights[drawn[at + 1]!]!
    const wc = weights[drawn[at + 2]!]!
    const wd = weights[drawn[at + 3]!]!
    for (let i = 0; i < width; i++) sums[i]! += wa * a[i]! + wb * b[i]! + (wc * c[i]! + wd * d[i]!)
  }
}

/** How often each cluster is drawn, draw after draw. Drawing takes longer than summing a few columns, so it can be kept. */
export interface Draws {
  weights?: Uint8Array
}
const MOST_KEPT = 2 ** 25

function* weightsOf(
  { clusters, panels }: Pick<Design, 'clusters' | 'panels'>,
  { draws, seed }: Settings['statistics'],
  kept: Draws | undefined,
): Generator<Uint8Array> {
  const width = clusters + 1
  const known = kept?.weights
  const all = known ?? (kept && draws * width <= MOST_KEPT ? new Uint8Array(draws * width) : undefined)
  const random = xoroshiro128plus(seed)
  // A small seed leaves most of the state's bits equal, which shows in the first numbers.
  random.jump()
  for (let draw = 0; draw < draws; draw++) {
    const weights = all?.subarray(draw * width, (draw + 1) * width) ?? new Uint8Array(width)
    if (!known)
      for (const panel of panels)
        for (let pick = 0; pick < panel.length; pick++) weights[panel[uniformInt(random, 0, panel.length - 1)]!]!++
    yield weights
  }
  if (kept) kept.weights = all
}

/** The 2.5th and 97.5th percentiles of each statistic, all from the same draws of clusters within panels. */
export function bootstrap(
  statistics: Statistic[],
  design: Pick<Design, 'clusters' | 'panels'>,
  settings: Settings['statistics'],
  kept?: Draws,
): Map<Statistic, Interval> {
  // Systems share most denominators, so equal columns are summed once.
  const columns: Float64Array[] = []
  const known = new Map<string, number>()
  const places = statistics.map((statistic) =>
    statistic.columns.map((column) => ensure(known, column.join(), () => columns.push(column) - 1)),
  )
  if (columns.length === 0) return new Map()
  const rows = Array.from({ length: design.clusters + 1 }, (_, row) =>
    Float64Array.from(columns, (column) => column[row] ?? 0),
  )

  const drawn = new Int32Array(rows.length + 4)
  const sums = new Float64Array(columns.length)
  const [values, counts] = [statistics.map(() => new Float64Array(settings.draws)), new Int32Array(statistics.length)]
  const own = places.map((list) => new Float64Array(list.length))
  for (const weights of weightsOf(design, settings, kept)) {
    sumRows(rows, weights, drawn, sums)
    for (let at = 0; at < statistics.length; at++) {
      const [list, taken] = [places[at]!, own[at]!]
      for (let column = 0; column < list.length; column++) taken[column] = sums[list[column]!]!
      const value = statistics[at]!.from(taken)
      if (value !== null) values[at]![counts[at]!++] = value
    }
  }

  const intervals = new Map<Statistic, Interval>()
  statistics.forEach((statistic, at) => {
    const [low, high] = percentiles(values[at]!.subarray(0, counts[at]), [0.025, 0.975])
    if (low !== undefined && high !== undefined) intervals.set(statistic, { low, high })
  })
  return intervals
}
