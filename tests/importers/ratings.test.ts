import { expect, test } from 'vitest'
import { faultsIn, imported } from '../support/imports'

const checks = [
  { id: 'helpful', prompt: 'How helpful is it?', options: ['1', '2', '3', 'not_applicable'], values: [1, 2, 3, null] },
  { id: 'kind_tone', prompt: 'Is it kind?', options: ['no', 'mostly_yes', 'yes'], values: [0, 2, 5] },
]
const study = { format: 2, rubric: { safety: false, citations: false, checks } }
const answers = 'question_id,question,model,answer\nq1,Why is it so?,A,Because.\nq1,Why is it so?,B,It is.\n'
const read = (sheets, choice) => imported({ 'answers.csv': answers, ...sheets }, choice, study)
const faults = (sheets, choice) => faultsIn({ 'answers.csv': answers, ...sheets }, choice, study)
const said = ({ reviews }) => reviews.map(({ system, reviewer, kind, labels }) => [system, reviewer, kind, labels])

const WANTED = [
  ['A', 'ann', 'human', { 'custom:helpful': '3', 'custom:kind_tone': 'mostly_yes' }],
  ['A', 'bob', 'human', { 'custom:helpful': 'not_applicable', 'custom:kind_tone': 'yes' }],
  ['B', 'ann', 'human', { 'custom:helpful': '1' }],
]

test.each([
  [
    'a column for each scale',
    'qid,model,rater,Helpful,Kind tone\nq1,A,ann,3.0,Mostly yes\nq1,A,bob,N/A,5\nq1,B,ann,1,NA\nq1,B,bob,,\n',
  ],
  [
    'a form’s questions as headings',
    'qid;model;annotator;How helpful is it?;Is it kind?\nq1;A;ann;3,0;2\nq1;A;bob;Not applicable;YES\nq1;B;ann;1;\n',
  ],
  [
    'a row for each rating',
    'qid,model,rater,criterion,rating\nq1,A,ann,Helpful,3\nq1,A,ann,kind_tone,mostly_yes\nq1,A,bob,helpful,n/a\nq1,A,bob,kind_tone,yes\nq1,B,ann,helpful,1\n',
  ],
])('ratings import from %s', async (_, sheet) => {
  const result = await read({ 'sheet.csv': sheet })
  expect(said(result)).toEqual(WANTED)
  expect(result.notes).toContain('A guess, to check: the labels in sheet.csv are people’s.')
})

test('one sheet can hold answers and their ratings, and keeps nothing that may name a rater', async () => {
  const head = 'question,model,answer,rater,email,helpful,kind_tone\n'
  const rows =
    'Why is it so?,A,Because.,ann,ann@example.org,3,2\nWhy is it so?,A,Because.,bob,bob@example.org,N/A,5\nWhy is it so?,B,It is.,ann,ann@example.org,1,\n'
  const result = await imported({ 'all.csv': head + rows }, {}, study)
  expect(said(result)).toEqual(WANTED)
  expect(result.answers.map(({ text }) => text)).toEqual(['Because.', 'It is.'])
  expect(JSON.stringify(result)).not.toContain('example.org')
  expect(await faultsIn({ 'all.csv': `${head + rows}Why is it so?,B,Another.,bob,,1,\n` }, {}, study)).toMatch(
    /all.csv:5: .*repeats/,
  )
})

test('a score beside answers, with no rater, is not taken for anyone’s rating', async () => {
  const result = await imported({ 'all.csv': 'question,model,answer,helpful\nWhy is it so?,A,Because.,3\n' }, {}, study)
  expect([result.reviews, result.answers[0].helpful]).toEqual([[], '3'])
})

test('a judge’s column is a model’s unless the person says otherwise, and any column can be named as a scale', async () => {
  const sheet = { 'sheet.csv': 'qid,model,judge,helpful\nq1,A,j,2\n' }
  expect(said(await read(sheet))[0][2]).toBe('model')
  expect(said(await read(sheet, { raters: 'human' }))[0][2]).toBe('human')
  const named = await imported(
    { 'all.csv': 'question,model,answer,rater,Q7\nWhy is it so?,A,Because.,ann,2\n' },
    { columns: { Q7: 'custom:helpful' } },
    study,
  )
  expect(said(named)).toEqual([['A', 'ann', 'human', { 'custom:helpful': '2' }]])
})

test('a rating that is not on the scale, or a sheet with no known scale, is refused with its place', async () => {
  expect(await faults({ 'sheet.csv': 'qid,model,rater,helpful\nq1,A,ann,2.5\n' })).toMatch(
    /sheet.csv:2: .*"2.5" is not one of 1, 2, 3/,
  )
  expect(await faults({ 'ratings.csv': 'qid,model,rater,fluency\nq1,A,ann,2\n' })).toMatch(
    /ratings.csv: no column is a label. The rubric has "helpful" and "kind_tone"/,
  )
})
