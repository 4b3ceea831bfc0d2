import { expect, test } from 'vitest'
import { tabulate, Tabulator } from '@/lib/domain/outcomes/build'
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

test('a table that takes some of its rows over from another gives the report of one that is made afresh', () => {
  for (const seed of range(60)) {
    const [folder, { chance, pick }] = [randomStudy(seed), dice(seed)]
    for (const answer of folder.answers) if (chance(0.03)) delete answer.ttft_ms
    if (chance(0.3))
      Object.assign(folder.study, { format: 2, review: { ...folder.study.review, sample: { share: 0.7, seed: 'a' } } })
    const whole = read(folder)
    const some = (keeps, questions = whole.questions) => ({
      ...whole,
      questions,
      answers: whole.answers.filter(keeps),
      reviews: whole.reviews.filter(keeps),
      adjudications: whole.adjudications.filter(keeps),
    })
    const chosen = (share) => new Set(whole.answers.filter(() => chance(share)).map(answerKey))
    const [gone, was, is] = [pick(whole.questions).id, chosen(0.8), chosen(pick([0.1, 1, 1]))]
    const stays = (row) => is.has(answerKey(row)) && row.question !== gone
    const asked = whole.questions.filter(({ id }) => id !== gone)

    const before = some((row) => was.has(answerKey(row)))
    const maker = new Tabulator(whole.settings, 2).add(before)
    const old = maker.finish(whole.runs)
    const rows = [...old.order.keys()].filter((row) => stays(before.answers[old.order[row]]))
    const { table } = new Tabulator(whole.settings, 2)
      .carry({ table: old.table, makings: maker.makings(old) }, rows, new Set([gone]))
      .add(some((row) => stays(row) && !was.has(answerKey(row)), asked))
      .finish(whole.runs)
    const afresh = tabulate(some(stays, asked), 2).table
    expect(reportFrom(scorecardOf(viewOf(table))), `seed ${seed}`).toEqual(reportFrom(scorecardOf(viewOf(afresh))))
    expect(reviewerCare(viewOf(table))).toEqual(reviewerCare(viewOf(afresh)))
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
