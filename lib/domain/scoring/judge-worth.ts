import type { Figure } from '../metrics'
import { clamp } from '../numbers'
import { OPEN, type SystemRows } from '../outcomes/table'
import type { Correction, Report } from '../report-schema'
import { inputsOf } from '../settings'
import type { Contest, Sheet } from './contest'
import { jackknifeInterval } from './jackknife'
import { canWeigh, leavesTooMany, sampleColumns, sampleOf } from './sampled'
import type { Scorecard } from './scorecard'
import { statisticFrom, type Input, type Measured, type Statistic } from './statistic'

const isEstimated = (input: Input): input is Measured =>
  input instanceof Object && input.jackknife?.weight !== undefined

const byPeople = (input: Measured): Measured => ({ ...input, jackknife: { ...input.jackknife!, weight: 0 } })
const byJudges = ({ columns, min, max }: Measured): Measured => ({ columns: columns.slice(4), min, max })

function whyUnused(card: Scorecard, { all }: SystemRows, figure: Figure): Correction['unused'] {
  const { table } = card.view
  const names = figure === 'composite' ? inputsOf(table.settings.composite!) : [figure]
  const metric = card.metrics.find(({ id }) => names.some((name) => `/${name}`.endsWith(`/${id}`)))!
  const judges = card.talliesOf(metric, 'judges')
  if (!leavesTooMany(judges, all) && canWeigh(sampleColumns(table, judges, judges, all))) return 'unrelated'
  const { unaided, timely, check } = table.outcomes
  let hasAny = false
  for (let at = table.answers.first[all.rows[0]!]!; at < table.answers.first[all.rows.at(-1)! + 1]!; at++) {
    if (unaided[at] !== OPEN && timely[at] === OPEN) return 'late'
    hasAny ||= unaided[at] !== OPEN && !table.checks[check[at]!]!.isAutomatic
  }
  return hasAny ? 'few' : 'none'
}

function correctionOf(
  card: Scorecard,
  contest: Contest,
  system: SystemRows,
  sheet: Sheet,
  figure: Figure,
): Correction[] {
  const { table } = card.view
  const under = (change: (input: Measured) => Measured): Statistic | null =>
    statisticFrom(
      (name) => {
        const input = sheet.inputs.get(name) ?? null
        return isEstimated(input) ? change(input) : input
      },
      figure,
      contest.composite,
    )
  const estimate = under((input) => input)
  const weight = estimate?.jackknife?.weight
  if (weight === undefined) return []
  const people = under(byPeople)!
  const values = { id: system.id, people: people.value, judges: under(byJudges)?.value ?? null }
  if (weight === 0) return [{ ...values, saved: 0, unused: whyUnused(card, system, figure) }]

  // A width falls with the root of the reviews, and no more can be saved than a full review would add.
  const [without, withJudges] = [people, estimate!].map((statistic) => {
    const { low, high } = jackknifeInterval(statistic, contest) ?? { low: 0, high: 0 }
    return high - low
  })
  const reviewsOf = (rows: Int32Array): number =>
    rows.filter((row) => !table.answers.isFailed[row]).length * table.settings.review.reviewers
  const [given, full] = [reviewsOf(sampleOf(table, system.all).rows), reviewsOf(system.all.rows)]
  return [{ ...values, saved: withJudges ? clamp(given * ((without! / withJudges) ** 2 - 1), 0, full - given) : 0 }]
}

/** For each figure that is estimated from a sample, what the judges said and what that was worth. */
export const correctionsOf = (card: Scorecard, contest: Contest): NonNullable<Report['estimates']> =>
  contest.figures
    .map((id) => ({
      id,
      systems: card.view.table.systems.flatMap((system, at) =>
        correctionOf(card, contest, system, contest.sheets[at]!, id),
      ),
    }))
    .filter(({ systems }) => systems.length > 0)
