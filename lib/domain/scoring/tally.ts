import { OPEN, type OutcomeTable, type Part } from '../outcomes/table'
import type { Labelled, Metric, Points } from './metrics'

/** Each answer's points in one metric. An open check earns the least that it could, and in `most` the most. */
export interface Tallies {
  earned: Float64Array
  most: Float64Array
  possible: Float64Array
  units: Int32Array
  open: Int32Array
}

export type Tally = Record<keyof Tallies, number>

/** With `known`, it scores only those rows again, and writes them over the tallies that it is given. */
export function tallyAnswers(
  { answers, outcomes, checks }: OutcomeTable,
  labels: Int32Array,
  metric: Metric,
  known?: { tallies: Tallies; changed: number[] },
): Tallies {
  const { count: rows, first, isFailed } = answers
  const tallies = known?.tallies ?? {
    ...{ earned: new Float64Array(rows), most: new Float64Array(rows), possible: new Float64Array(rows) },
    ...{ units: new Int32Array(rows), open: new Int32Array(rows) },
  }
  const { earned, most, possible, units, open } = tallies
  const isNeeded = Uint8Array.from(checks, (check) => +metric.needs(check))
  const answer: Labelled = { isFailed: false, sentences: 0, count: 0, checks: [], labels: [] }
  const points: Points = { earned: 0, possible: 0, units: 0 }
  function score(row: number, otherwise: 'worst' | 'best'): number {
    let [count, undecided] = [0, 0]
    for (let at = first[row]!, end = first[row + 1]!; at < end; at++) {
      const place = outcomes.check[at]!
      if (!isNeeded[place]) continue
      const check = checks[place]!
      if (labels[at] === OPEN) undecided++
      answer.checks[count] = check
      answer.labels[count++] = check.verdicts[labels[at] === OPEN ? check[otherwise] : labels[at]!]!
    }
    answer.count = count
    answer.isFailed = isFailed[row] === 1
    answer.sentences = answers.sentences[row]!
    points.earned = points.possible = points.units = 0
    metric.score(answer, points)
    return undecided
  }
  for (let nth = 0; nth < (known?.changed.length ?? rows); nth++) {
    const row = known ? known.changed[nth]! : nth
    open[row] = score(row, 'worst')
    earned[row] = points.earned
    possible[row] = points.possible
    units[row] = points.units
    if (open[row]) score(row, 'best')
    most[row] = points.earned
  }
  return tallies
}

export function changedRows(
  { answers: { count, first } }: OutcomeTable,
  before: Int32Array,
  now: Int32Array,
): number[] {
  const rows: number[] = []
  for (let row = 0, at = 0; row < count; at = first[++row]!) {
    while (at < first[row + 1]! && before[at] === now[at]) at++
    if (at < first[row + 1]!) rows.push(row)
  }
  return rows
}

/** Gives each question's points, summed over its seeds. */
export function forEachQuestion(
  { answers: { question } }: OutcomeTable,
  tallies: Pick<Tallies, 'earned' | 'possible'>,
  { rows }: Part,
  visit: (question: number, earned: number, possible: number) => void,
): void {
  let [earned, possible] = [0, 0]
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at]!
    earned += tallies.earned[row]!
    possible += tallies.possible[row]!
    if (at + 1 < rows.length && question[rows[at + 1]!] === question[row]) continue
    visit(question[row]!, earned, possible)
    earned = possible = 0
  }
}

export function tallyOf(table: OutcomeTable, tallies: Tallies, part: Part): Tally {
  const total = { earned: 0, most: 0, possible: 0, units: 0, open: 0 }
  forEachQuestion(table, tallies, part, (_, earned, possible) => {
    total.earned += earned
    total.possible += possible
  })
  for (let at = 0; at < part.rows.length; at++) {
    const row = part.rows[at]!
    total.most += tallies.most[row]!
    total.units += tallies.units[row]!
    total.open += tallies.open[row]!
  }
  return total
}

/** The points earned and possible in each cluster. */
export function clusterColumns(
  table: OutcomeTable,
  tallies: Pick<Tallies, 'earned' | 'possible'>,
  part: Part,
): [Float64Array, Float64Array] {
  const { clusters, clusterAt } = table.design
  const columns: [Float64Array, Float64Array] = [new Float64Array(clusters), new Float64Array(clusters)]
  forEachQuestion(table, tallies, part, (question, earned, possible) => {
    columns[0][clusterAt[question]!]! += earned
    columns[1][clusterAt[question]!]! += possible
  })
  return columns
}
