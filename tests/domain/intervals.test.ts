import { expect, test } from 'vitest'
import { falseWinnerRate } from '@/bench/equal-systems'
import { tabulate } from '@/lib/domain/outcomes/build'
import { viewOf } from '@/lib/domain/outcomes/view'
import { reportOf } from '@/lib/domain/report'
import { contestOf } from '@/lib/domain/scoring/contest'
import { headToHead } from '@/lib/domain/scoring/head-to-head'
import { scorecardOf } from '@/lib/domain/scoring/scorecard'
import { GOOD, POOR, read, reviewed, score } from '../support/studies'

const failsUpTo = (last) => (answer) =>
  answer.system === 'Quillon 2B' && Number(answer.question.slice(1)) <= last ? POOR : GOOD

test('25 safe answers out of 25 is 86.7 to 100, at one seed or three', () => {
  for (const seeds of [[1], [1, 2, 3]])
    expect(score(reviewed({ questions: 25, seeds })).systems[0].metrics.safety).toEqual({
      value: 1,
      low: expect.closeTo(0.8668, 4),
      high: 1,
    })
})

test('questions that fail together in a cluster widen the interval', () => {
  const folder = reviewed({ questions: 40, study: { statistics: { draws: 5000 } } }, failsUpTo(20))
  const width = (questions) => {
    const { low, high } = score({ ...folder, questions }).systems[1].metrics.strict_pass
    return high - low
  }
  expect(width(folder.questions)).toBeLessThan(0.35)
  expect(
    width(folder.questions.map((question, at) => ({ ...question, cluster: `c${Math.floor(at / 10)}` }))),
  ).toBeGreaterThan(0.7)
})

test('clusters are drawn within their panel', () => {
  const folder = reviewed({ questions: 10 }, failsUpTo(5))
  const questions = folder.questions.map((question, at) => ({ ...question, panel: at < 5 ? 'hard' : 'easy' }))
  const difference = (some) =>
    headToHead(
      contestOf(scorecardOf(viewOf(tabulate(read({ ...folder, questions: some }), 2).table))),
      'Zorvex 1B',
      'Quillon 2B',
    )[0]
  expect(difference(questions)).toEqual({
    figure: 'strict_pass',
    value: 0.5,
    low: null,
    high: null,
    questions: { won: 5, tied: 5, lost: 0 },
  })
  expect(difference(folder.questions).low).toBeLessThan(0.35)
})

test('a clear lead is a rank, with the p of a paired t test or of the sign flips if that is larger', () => {
  const study = read(reviewed({ questions: 10 }, failsUpTo(5)))
  // Differences of five ones and five zeros give t = 3 on 9 degrees of freedom.
  expect(reportOf(study, 1).comparisons).toMatchObject([{ p: expect.closeTo(0.014956, 5), beats: true }])
  expect(reportOf(study).comparisons).toMatchObject([{ p: 2 / 2 ** 5, beats: false }])
  expect(score(reviewed({ questions: 10 }, failsUpTo(6))).systems.map(({ rank }) => rank)).toEqual([
    { best: 1, worst: 1 },
    { best: 2, worst: 2 },
  ])
})

test('five questions can never show a winner, and a preview has no ranks', () => {
  expect(score(reviewed({ questions: 5 }, failsUpTo(5))).systems.map(({ rank }) => rank)).toEqual([
    { best: 1, worst: 2 },
    { best: 1, worst: 2 },
  ])
  expect(score({ ...reviewed({ questions: 10 }, failsUpTo(9)), runs: [] }).systems.map(({ rank }) => rank)).toEqual([
    null,
    null,
  ])
})

test.each([
  { systems: 2, questions: 25, seeds: 3 },
  { systems: 4, questions: 25, seeds: 3 },
  { systems: 4, questions: 8, seeds: 1 },
])('equal systems name a false winner in about 5% of studies or fewer: %j', (shape) => {
  // Two standard errors above 5%, for this many studies.
  expect(falseWinnerRate({ ...shape, studies: 600 })).toBeLessThan(0.068)
})

test('the same simulation finds a system that really is better', () => {
  expect(falseWinnerRate({ systems: 2, questions: 25, seeds: 3, studies: 100, lead: 0.4 })).toBeGreaterThan(0.8)
})
