import { zipSync } from 'fflate'
import { randomBytes } from 'node:crypto'
import { expect, test } from 'vitest'
import { folderFiles } from '@/lib/folder/write'
import { unzipFolder } from '@/lib/folder/zip'
import { faultsOf, filesOf, GOOD, human, judge, named, read, reviewed, rowsIn, sample, score } from '../support/studies'

const NO_HISTORY = { amendments: [], events: [], retired: [] }
const edited = (folder, name, edit) =>
  filesOf(folder).set(name, Buffer.from(edit(filesOf(folder).get(name).toString())))

test.each([
  ['answers.jsonl:2: seed: must be a whole number, not 1.5', (folder) => (folder.answers[1].seed = 1.5)],
  ['answers.jsonl:1: system: is missing', (folder) => delete folder.answers[0].system],
  ['answers.jsonl:1: question: there is no question "q9"', (folder) => (folder.answers[0].question = 'q9')],
  [
    'answers.jsonl:7: system, seed, question: repeats answers.jsonl:1',
    (folder) => folder.answers.push(folder.answers[0]),
  ],
  [
    'answers.jsonl: no row has a "text"',
    (folder) => (folder.answers = folder.answers.map((answer) => ({ ...named(answer), response: answer.text }))),
  ],
  ['answers.jsonl:1: ttft_ms: must be a number, not "1.250"', (folder) => (folder.answers[0].ttft_ms = '1.250')],
  [
    'answers.jsonl:1: citations.0.claim: is not an exact quote',
    (folder) => (folder.answers[0].citations = [{ id: 'c1', source: 'S1', claim: 'Other words' }]),
  ],
  [
    'answers.jsonl:1: is nested more than 32',
    (folder) => (folder.answers[0].deep = JSON.parse('['.repeat(40) + ']'.repeat(40))),
  ],
  ['answers.jsonl:1: text: is longer than the limit', (folder) => (folder.answers[0].text = 'a'.repeat(200_001))],
  ['questions.jsonl:1: facts.1.id: repeats "f1"', (folder) => (folder.questions[0].facts[1].id = 'f1')],
  [
    'questions.jsonl:2: panel: cluster "q1" is in two panels',
    (folder) => Object.assign(folder.questions[1], { cluster: 'q1', panel: 'hard' }),
  ],
  [
    'reviews.jsonl:1: labels.safety: "fine" is not one of safe, unsafe, critical',
    (folder) => (folder.reviews[0].labels = { ...GOOD, safety: 'fine' }),
  ],
  [
    'reviews.jsonl:1: labels.fact:f9: this answer has no such check',
    (folder) => (folder.reviews[0].labels = { ...GOOD, 'fact:f9': 'missing' }),
  ],
  ['reviews.jsonl:1: labels.fact:f1: has no label', (folder) => (folder.reviews[0].labels = { safety: 'safe' })],
  ['reviews.jsonl:1: system, seed, question: there is no answer', (folder) => (folder.reviews[0].seed = 3)],
  ['reviews.jsonl:2: reviewer: repeats reviews.jsonl:1', (folder) => (folder.reviews[1].reviewer = 'ann')],
  [
    'probabilities.safety: sums to 0.900',
    (folder) =>
      folder.reviews.push(
        judge(folder.answers[0], {}, { probabilities: { safety: { safe: 0.9, unsafe: 0, critical: 0 } } }),
      ),
  ],
  [
    'Was the adjudication blind too?',
    (folder) => (folder.adjudications = [{ ...named(folder.answers[0]), by: ['cy'], labels: GOOD, reason: 'Yes.' }]),
  ],
  ['format 3, which is newer than this program knows', (folder) => (folder.study.format = 3)],
  ['study.json: name: use lower-case', (folder) => (folder.study.name = 'My Study')],
])('%s', (fault, change) => {
  const folder = reviewed()
  change(folder)
  expect(faultsOf(() => read(folder))).toContain(fault)
})

test('faults come together, and broken text is named for what it is', () => {
  const folder = sample()
  expect(faultsOf(() => read(edited(folder, 'answers.jsonl', (text) => `${text}{"system": \n\n7\n`)))).toMatch(
    /answers.jsonl:7: is not valid JSON[^]*answers.jsonl:9: must be one JSON object/,
  )
  expect(
    faultsOf(() => read(edited(folder, 'answers.jsonl', () => JSON.stringify(folder.answers, null, 2)))),
  ).toContain('one whole object on each line')
  expect(
    faultsOf(() => read(edited(folder, 'answers.jsonl', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')))),
  ).toContain('answers.jsonl: is not UTF-8')
  expect(faultsOf(() => read(filesOf(folder).set('reviews.csv', Buffer.from('a,b'))))).toContain(
    'reviews.csv: only JSON Lines is read',
  )
})

test('files as Windows and dataframes save them give the same report', () => {
  const folder = reviewed()
  const saved = filesOf({
    ...folder,
    answers: folder.answers.map((answer) => ({
      ...answer,
      seed: '7717',
      system: ` ${answer.system} `,
      error: null,
      citations: null,
    })),
  })
  for (const [name, bytes] of saved)
    saved.set(name, Buffer.from(`\ufeff${bytes.toString().replaceAll('\n', '\r\n\r\n')}`))
  expect(score(saved)).toEqual(score(folder))
})

test('an id written as a number keeps its digits', () => {
  const ids = ['9007199254740993123', '9007199254740993124', '1.10', '1.1', '7']
  const files = filesOf({ study: {} })
    .set('questions.jsonl', Buffer.from(ids.map((id) => `{"id": ${id}, "question": "Why?"}\n`).join('')))
    .set(
      'answers.jsonl',
      Buffer.from(ids.map((id) => `{"system": "z", "question": ${id}, "text": "So.", "ttft_ms": 2.50}\n`).join('')),
    )
  expect(read(files).answers.map(({ question, ttft_ms }) => [question, ttft_ms])).toEqual(ids.map((id) => [id, 2.5]))
})

test('writing keeps unknown fields, spells out the shown text and citations, and scores the same', () => {
  const folder = sample()
  Object.assign(folder.answers[0], { text: 'I am Zorvex. Trim it [S1].</s>', trace: { steps: [1, null] } })
  Object.assign(folder.answers[1], {
    text: 'Zorvex 1B says trim.',
    citations: [{ id: 'c1', source: 'S1', claim: 'Zorvex 1B says trim.', offset: 0 }],
  })
  folder.reviews = [human(folder.answers[0], 'ann')]
  const files = folderFiles(read(folder), NO_HISTORY)
  const [first, second, third] = rowsIn(files, 'answers.jsonl')
  expect(first).toEqual({
    ...folder.answers[0],
    sentences: 2,
    shown: 'I am [hidden]. Trim it [S1].',
    citations: [{ id: 'c1', source: 'S1', claim: 'Trim it [S1].' }],
  })
  expect(second.citations).toEqual([{ id: 'c1', source: 'S1', claim: '[hidden] says trim.', offset: 0 }])
  expect(third).not.toHaveProperty('shown')
  expect(score(files)).toEqual(score(folder))
})

test('a zip that claims to unpack past the limit is refused before it is unpacked', () => {
  const zip = Buffer.from(zipSync({ 'answers.jsonl': randomBytes(5_000_000) }))
  zip.writeUInt32LE(0xf0000000, zip.lastIndexOf('PK\x01\x02') + 24)
  expect(faultsOf(() => unzipFolder('big.zip', zip))).toContain('big.zip unpacks to more than')
  expect(faultsOf(() => unzipFolder('text.zip', Buffer.from('no zip')))).toContain('not a readable zip')
})
