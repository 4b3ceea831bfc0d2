import { expect, test } from 'vitest'
import { worded } from '@/lib/present/report'
import { named, POOR, reviewed, score } from '../support/studies'

function official() {
  const rules = { seeds: [7717], same: ['settings'], require: { cooled: true }, measured: ['ttft_ms'] }
  const folder = reviewed({ study: { official: rules } })
  folder.runs.forEach((run, at) => Object.assign(run, { cooled: true, settings: at ? { a: 1, b: 2 } : { b: 2, a: 1 } }))
  return folder
}

function disputed(folder, ruling) {
  folder.reviews[0].labels = POOR
  folder.adjudications = ruling
    ? [{ ...named(folder.answers[0]), labels: POOR, reason: 'Read again.', blind: true, ...ruling }]
    : []
}

test.each([
  ['nothing is wrong', () => {}],
  ['a third person resolved', (folder) => disputed(folder, { by: ['cy'] })],
  ['both reviewers resolved', (folder) => disputed(folder, { by: ['ann', 'bob'] })],
])('it is official when %s', (_, change) => {
  const folder = official()
  change(folder)
  expect(score(folder).status).toBe('official')
})

test.each([
  ['seeds', 'Answers at seed 29 are missing for all 2 systems.', (folder) => folder.study.official.seeds.push(29)],
  ['coverage', '2 answers are missing', (folder) => folder.questions.push({ id: 'q9', question: 'And this?' })],
  ['double_review', '5 of 6 answers', (folder) => folder.reviews.pop()],
  ['double_review', 'not blind do not count', (folder) => (folder.reviews[0].blind = false)],
  ['adjudicated', '1 answer has a dispute', (folder) => disputed(folder)],
  ['adjudicated', '1 answer has a dispute', (folder) => disputed(folder, { by: ['cy'], blind: false })],
  ['adjudicated', 'only some of its reviewers', (folder) => disputed(folder, { by: ['ann'] })],
  ['controlled', '2 different values', (folder) => (folder.runs[0].settings.a = 3)],
  ['controlled', 'not recorded for Zorvex 1B at seed 7717', (folder) => delete folder.runs[0].settings],
  ['conditions', '“cooled” must be true', (folder) => (folder.runs[1].cooled = 'true')],
  ['measured', 'missing for 1 answer', (folder) => (folder.answers[2].ttft_ms = null)],
  ['disclosed', '“contamination” is not filled in', (folder) => (folder.runs[0].contamination = '')],
])('only %s fails: %s', (id, detail, change) => {
  const folder = official()
  change(folder)
  const report = worded(score(folder))
  expect(report.status).toBe('preview')
  expect(report.gates.filter((gate) => !gate.passed)).toMatchObject([
    { id, passed: false, detail: expect.stringContaining(detail) },
  ])
})
