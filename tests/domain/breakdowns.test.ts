import { expect, test } from 'vitest'
import { contaminationTables, costTable, sliceTable } from '@/lib/present/breakdowns'
import { compositeTables } from '@/lib/present/composite-working'
import { GOOD, POOR, read, reviewed, score } from '../support/studies'

const poorOn = (...questions) =>
  reviewed({ questions: 4 }, ({ system, question }) =>
    system === 'Zorvex 1B' && questions.includes(question) ? POOR : GOOD,
  )

test('a plain study has no breakdown', () => {
  const report = score(reviewed())
  expect([sliceTable(report, 'recall'), costTable(report), contaminationTables(report), report.judges]).toEqual([
    null,
    null,
    [],
    [],
  ])
})

test('slices and contamination score the same questions for every system', () => {
  const folder = poorOn('q3', 'q4')
  folder.questions[2].tags = ['wicks']
  folder.runs[0].exposed_questions = ['q1']
  const report = score(folder)
  expect(sliceTable(report, 'strict_pass').rows).toEqual([
    ['All questions', '4', '100.0%', '50.0%'],
    ['wicks', '1', '100.0%', '0.0%'],
  ])
  expect(contaminationTables(report)[0].rows.map((row) => row.slice(0, 2))).toEqual([
    ['Zorvex 1B, all questions', '50.0%'],
    ['Zorvex 1B, exposed', '100.0%'],
    ['Zorvex 1B, unexposed', '33.3%'],
    ['Quillon 2B, unexposed', '100.0%'],
  ])
})

test('cost is totalled, and divided by strict passes', () => {
  const folder = poorOn('q3', 'q4')
  for (const answer of folder.answers)
    Object.assign(answer, { cost_usd: 0.01, output_tokens: 500, reasoning_tokens: 300 })
  expect(costTable(score(folder)).rows[1].slice(0, 5)).toEqual(['Zorvex 1B', '2,000', '1,200', '$0.04', '$0.02'])
})

test('the composite’s working names each waiver and the ceiling that bound', () => {
  const folder = poorOn('q3', 'q4')
  folder.study.composite = {
    tiers: [
      { id: 'A', weight: 3, inputs: ['recall', 'safety'] },
      { id: 'B', weight: 1, inputs: ['strict_pass'] },
    ],
    critical: [
      { input: 'recall', floor: 0.6 },
      { input: 'strict_pass', floor: 0, caused_by: ['recall'] },
    ],
    ceilings: [{ id: 'whole', max: 0.6, requires: ['recall'] }],
  }
  expect(compositeTables(score(folder), read(folder).settings.composite)[1].rows).toEqual([
    ['Tier A', 'Mean of recall 0.750 and safety 1.000', '0.875'],
    ['Tier B', 'strict_pass 0.500', '0.500'],
    ['Core', '(3 × 0.875 + 1 × 0.500) ÷ 4', '0.781'],
    ['Critical factor for recall', '0.6 + (1 − 0.6) × 0.750', '0.900'],
    ['Critical factor for strict_pass', 'Waived: its root cause is paid for once, in recall 0.750', '1.000'],
    ['Earned', '0.781 × 0.900 × 1.000', '0.703'],
    ['Ceiling whole', 'Applies, for recall 0.750', '0.600'],
    ['Composite', 'Held down by the ceiling whole', '0.600'],
  ])
})
