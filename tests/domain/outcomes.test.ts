import { expect, test } from 'vitest'
import { tabulate } from '@/lib/domain/outcomes/build'
import { relabel } from '@/lib/domain/outcomes/record'
import { viewOf } from '@/lib/domain/outcomes/view'
import { reportFrom, reportOf } from '@/lib/domain/report'
import { reportSchema } from '@/lib/domain/report-schema'
import { reviewerCare } from '@/lib/domain/reviewer-care'
import { scorecardOf } from '@/lib/domain/scoring/scorecard'
import { answerKey } from '@/lib/domain/study'
import { dice, randomStudy } from '../support/random-studies'
import { range, read, score } from '../support/studies'

const SEEDS = range(25)
const withHumansOn = (study, counts) => ({
  ...study,
  reviews: study.reviews.filter((review) => review.kind === 'model' || counts(review)),
  adjudications: study.adjudications.filter(counts),
})

test('a table that is kept up to date, label by label, gives the report of one that is made afresh', () => {
  for (const seed of SEEDS) {
    const [study, { chance, shuffled }] = [read(randomStudy(seed)), dice(seed)]
    const { table } = tabulate(
      withHumansOn(study, () => chance(0.5)),
      2,
    )
    const resampled = { known: new Map() }
    const report = () => reportFrom(scorecardOf(viewOf(table)), undefined, resampled)
    for (const source of [withHumansOn(study, () => chance(0.9)), study]) {
      report()
      for (const answer of shuffled(study.answers)) relabel(table, { ...source, answers: [answer] })
      expect(report()).toEqual(reportOf(source))
      expect(reviewerCare(viewOf(table))).toEqual(reviewerCare(viewOf(tabulate(source, 2).table)))
    }
  }
})

test('the order of the rows changes no bit of the report', () => {
  for (const seed of SEEDS) {
    const { study, ...rows } = randomStudy(seed)
    const mixed = Object.entries(rows).map(([kind, list]) => [kind, dice(seed).shuffled(list)])
    const report = score({ study, ...rows })
    expect(score({ study, ...Object.fromEntries(mixed) })).toEqual(report)
    expect(reportSchema.parse(report)).toEqual(report)
  }
})

test('a view gives the figures of a study that lacks the labels that it leaves out, and counts every review', () => {
  for (const seed of SEEDS) {
    const [study, { chance }] = [read(randomStudy(seed)), dice(seed)]
    const { table, order } = tabulate(study, 2)
    const answers = Array.from(order, (at) => study.answers[at])
    const counts = Uint8Array.from(answers, () => +chance(seed % 2 ? 0.5 : 0))
    const seen = new Set(answers.filter((_, row) => counts[row]).map(answerKey))
    const { gates, blind, ...figures } = reportFrom(scorecardOf(viewOf(table, counts)))
    const lacking = withHumansOn(study, (row) => seen.has(answerKey(row)))
    expect(figures).toEqual({ ...reportOf(lacking), gates: undefined })
    expect(gates[2]).toEqual(reportOf(study).gates[2])
    expect(!!blind).toBe(lacking.reviews.length < study.reviews.length)
    if (blind) expect(gates[3]).toMatchObject({ id: 'adjudicated', faults: [{ code: 'hidden' }] })
  }
})
