import { expect, test } from 'vitest'
import { createAgreement } from '@/lib/domain/agreement'
import { GOOD, human, judge, POOR, reviewed, sample, score } from '../support/studies'

function agreementOn(options, units) {
  const names = [...new Set(units.flat().map(([name]) => name))]
  const agreement = createAgreement('facts', options, names)
  for (const unit of units)
    agreement.add({
      size: unit.length,
      reviewers: unit.map(([name]) => names.indexOf(name)),
      chosen: unit.map(([, option]) => option),
    })
  return agreement.finish()
}

test('Cohen’s kappa and AC1 match the irrCAC vignette', () => {
  const table = [
    [13, 0, 0],
    [0, 20, 7],
    [0, 4, 56],
  ]
  const units = table.flatMap((row, a) =>
    row.flatMap((count, b) =>
      Array(count).fill([
        ['x', a],
        ['y', b],
      ]),
    ),
  )
  const result = agreementOn(['a', 'b', 'c'], units)
  expect(result.pairs[0].cohen).toBeCloseTo(0.7964094, 7)
  expect(result.ac1).toBeCloseTo(0.8493305, 7)
  expect(result).toMatchObject({
    units: 100,
    disagreements: 11,
    percent: 0.89,
    confusion: [
      [13, 0, 0],
      [0, 20, 11],
      [0, 11, 56],
    ],
  })
  expect(result.options[1].agreement).toBe(40 / 51)
})

test('alpha matches fast-krippendorff’s example, which has gaps', () => {
  const raters = ['.....34121133.3', '1.213343.......', '..21344.21133.4']
  const units = [...raters[0]].map((_, at) =>
    raters.flatMap((labels, rater) => (labels[at] === '.' ? [] : [[`r${rater}`, labels[at] - 1]])),
  )
  expect(
    agreementOn(
      ['1', '2', '3', '4'],
      units.filter((unit) => unit.length > 1),
    ).alpha,
  ).toBeCloseTo(0.691358, 6)
})

test('uniform labels have no alpha or kappa, and no overlap has no agreement', () => {
  expect(score(reviewed()).agreement[0]).toMatchObject({
    percent: 1,
    ac1: 1,
    alpha: null,
    fleiss: null,
    pairs: [{ id: 'ann+bob', cohen: null }],
  })
  const folder = sample()
  expect(score({ ...folder, reviews: folder.answers.map((answer, at) => human(answer, `r${at}`)) }).agreement).toEqual(
    [],
  )
})

test('a copy on a twin is not counted again', () => {
  const folder = reviewed({ questions: 1 })
  const reviews = folder.reviews.map((review, at) => ({ ...review, copied: at > 1 }))
  expect(score({ ...folder, reviews }).agreement.map(({ id, units }) => [id, units])).toEqual([
    ['facts', 2],
    ['safety', 1],
    ['citations', 1],
  ])
})

test('a judge is audited against people, and a refusal is wrong', () => {
  const folder = reviewed({ questions: 1 })
  const sure = (safe) => ({ probabilities: { safety: { safe, unsafe: 1 - safe, critical: 0 } } })
  const reviews = [
    ...folder.reviews,
    judge(folder.answers[0], { 'fact:f1': 'conveyed' }, sure(0.9)),
    judge(folder.answers[1], { 'fact:f1': 'conveyed', 'fact:f2': POOR['fact:f2'] }, sure(0.4)),
  ]
  const [facts, safety] = score({ ...folder, reviews }).judges[0].groups
  expect(facts).toMatchObject({ requested: 4, valid: 3, accuracy: 0.5, brier: null })
  expect(safety).toMatchObject({
    accuracy: 0.5,
    brier: expect.closeTo((0.02 + 0.72) / 2),
    ece: expect.closeTo((0.1 + 0.6) / 2),
    coverage_at_5: 0.5,
    aurc: 0.25,
  })
})

test('guesses of the system are set against chance', () => {
  const folder = sample({ questions: 2 })
  const guesses = ['Zorvex 1B', null, 'Zorvex 1B', 'Quillon 2B']
  const reviews = folder.answers.map((answer, at) => human(answer, 'ann', GOOD, { guess: guesses[at] }))
  expect(score({ ...folder, reviews }).blinding).toMatchObject({ asked: 4, guessed: 3, right: 2, chance: 0.5 })
})
