import writeWorkbook from 'write-excel-file/node'
import { expect, test } from 'vitest'
import { pathOf, png } from '../support/images'
import { faultsIn, imported, lines } from '../support/imports'

const ID = '9007199254740993123'
const CLEAN = `id,prompt,context,facts,model,response,ttft_ms,output_tokens
${ID},How is it lit?,"[S1] Trim it, gently.
[S2] Light it.",Trim the wick.|Light it.,Zorvex,"Trim it; then light it [S1].",1250.5,1200
${ID},How is it lit?,,,Quillon,=Light it,80,7
`
const ROWS = [
  {
    ID,
    Prompt: 'How is it lit?',
    Context: '[S1] Trim it, gently.\n[S2] Light it.',
    Facts: '- Trim the wick.\n- Light it.',
    Model: 'Zorvex',
    Response: 'Trim it; then light it [S1].',
    'TTFT ms': 1250.5,
    'Output tokens': 1200,
  },
  {
    ID,
    Prompt: 'How is it lit?',
    Context: null,
    Facts: null,
    Model: 'Quillon',
    Response: '=Light it',
    'TTFT ms': 80,
    'Output tokens': 7,
  },
]
const GRID = [Object.keys(ROWS[0]), ...ROWS.map(Object.values)]
const study = async (files, choice) => {
  const { questions, answers } = await imported(files, choice)
  return { questions, answers }
}

test('one sheet gives the questions, their facts and evidence, and the answers', async () => {
  const { questions, answers } = await study({ 'my sheet.csv': CLEAN })
  expect(questions).toMatchObject([
    {
      id: ID,
      evidence: [{ id: 'S1', text: 'Trim it, gently.' }, { id: 'S2' }],
      facts: [{ id: 'f1', text: 'Trim the wick.' }, { id: 'f2' }],
    },
  ])
  expect(answers).toMatchObject([
    { system: 'Zorvex', seed: 0, question: ID, ttft_ms: 1250.5, output_tokens: 1200, citations: [{ source: 'S1' }] },
    { system: 'Quillon', text: '=Light it' },
  ])
})

test.each([
  ['a byte-order mark and CRLF', 'a.csv', () => `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  [
    'a title, empty rows and stray spaces',
    'a.csv',
    () =>
      `Lantern results, March\n,,,\n\n${CLEAN.replace('id,prompt', ' ID , Prompt ').replace(',Quillon,', ', Quillon ,')}\n,,,,,,,\n`,
  ],
  [
    'semicolons and decimal commas',
    'a.csv',
    () =>
      `sep=;\n${GRID.map((row) => row.map((cell) => (typeof cell === 'number' ? cell.toLocaleString('de') : `"${cell ?? ''}"`)).join(';')).join('\n')}`,
  ],
  [
    'tabs',
    'a.tsv',
    () => GRID.map((row) => row.map((cell) => (/\n/.test(cell) ? `"${cell}"` : cell)).join('\t')).join('\n'),
  ],
  ['JSON', 'a.json', () => JSON.stringify({ data: ROWS }, null, 1).replaceAll(`"${ID}"`, ID)],
  ['JSON Lines with other names', 'answers.jsonl', () => lines(ROWS)],
  ['a workbook with a title', 'a.xlsx', () => writeWorkbook([['Lantern results'], [], ...GRID]).toBuffer()],
])('%s give the same study', async (_, name, content) =>
  expect(await study({ [name]: await content() })).toEqual(await study({ 'a.csv': CLEAN })),
)

test('a column for each system, with ids from the questions’ text', async () => {
  const sheet =
    'Question,Fact 1,Fact 2,Notes,Zorvex 1B,Quillon 2B\nWhy?,"One; whole",Two,easy,Because.,So.\nHow?,,,,Thus.,\n'
  const { questions, answers } = await study({ 'sheet.csv': sheet })
  expect(answers.map(({ system, text }) => `${system}: ${text}`)).toEqual([
    'Zorvex 1B: Because.',
    'Quillon 2B: So.',
    'Zorvex 1B: Thus.',
  ])
  expect(questions[0]).toMatchObject({ Notes: 'easy', facts: [{ text: 'One; whole' }, { text: 'Two' }] })
  expect(
    (await study({ 'other.csv': 'prompt,response\nHow?,Otherwise.' }, { system: 'Vantor' })).answers[0].question,
  ).toBe(questions[1].id)
  expect(
    (await study({ 'sheet.csv': sheet }, { columns: { 'quillon 2b': 'answers_of_system' } })).answers,
  ).toHaveLength(1)
})

test('a plain id that numbers the rows is not the question’s, and differing evidence is each answer’s own', async () => {
  const { questions, answers } = await study({
    'a.csv': 'id,model,question,context,answer\n1,Zorvex,Why so?,Mine.,A.\n2,Quillon,Why so?,Theirs.,B.',
  })
  expect([questions.length, questions[0].evidence, answers.map(({ evidence }) => evidence[0].text)]).toEqual([
    1,
    [],
    ['Mine.', 'Theirs.'],
  ])
})

test('each row file can be a sheet', async () => {
  const all = await imported({
    'questions.csv': 'id,question,tags\nq1,Why?,"a, b"',
    'facts.csv': 'question,fact,weight,critical\nq1,One.,2,yes\nWhy?,Two.,,',
    'answers.tsv': 'system\tseed\tquestion\ttext\nZorvex\t17\tq1\tBecause.',
    'runs.csv': 'model,seed,aliases,thermal_reset,settings.threads,model_revision\nZorvex,17,"Zor, Vex",TRUE,4,1234',
    'reviews.csv':
      'system,seed,question,reviewer,kind,blind,fact:f1,Fact:f2,Safety\nZorvex,17,q1,ann,Human,TRUE,Conveyed,missing,safe',
    'reviews-judge.csv':
      'system,seed,question,judge,kind,check,label\nZorvex,17,q1,j,model,fact:f1,missing\nZorvex,17,q1,j,model,safety,safe',
    'adjudications.json': JSON.stringify([
      {
        system: 'Zorvex',
        seed: 17,
        question: 'q1',
        by: 'cy',
        blind: true,
        reason: 'So.',
        labels: { safety: 'unsafe' },
      },
    ]),
    'budget.csv': 'item,price\nwick,2',
  })
  expect(all).toMatchObject({
    questions: [
      {
        tags: ['a', 'b'],
        facts: [
          { id: 'f1', weight: 2, critical: true },
          { id: 'f2', weight: 1 },
        ],
      },
    ],
    runs: [{ aliases: ['Zor', 'Vex'], thermal_reset: true, settings: { threads: 4 }, model_revision: '1234' }],
    reviews: [
      { kind: 'human', blind: true, labels: { 'fact:f1': 'conveyed', 'fact:f2': 'missing', safety: 'safe' } },
      { labels: { 'fact:f1': 'missing', safety: 'safe' } },
    ],
    adjudications: [{ by: ['cy'] }],
    unread: ['budget.csv'],
  })
})

test.each([
  ['a.csv:2: column "ttft_ms": "1,250" could be 1250 or 1.25', 'model;question;text;ttft_ms\nZ;Why so?;A.;1,250'],
  ['a.csv:4: column "seed": "x" is not a number', 'model,question,text,seed\nZ,Why so?,"A\nB",1\nZ,How so?,A.,x'],
  ['a.csv:2: column "id": a spreadsheet has rounded this id', 'id,model,question,text\n9.0072E+18,Z,Why so?,A.'],
  ['a.csv:2: has a cell under no column heading', 'model,question,text\nZ,Why so?,One, and two'],
  ['a.csv:3: facts: differs from an earlier row', 'model,question,text,facts\nZ,Why so?,A.,One\nQ,Why so?,B.,Two'],
  ['a.csv:1: two columns are called "text"', 'model,question,text,text\nZ,Why so?,A.,B.'],
  ['a.csv: no column is the system', 'question,text\nWhy so?,A.'],
  ['a.csv:2: a quotation mark opens a cell here', 'model,question,text\nZ,Why so?,"A.'],
  ['a.csv: is not UTF-8 text', Buffer.from('model,question,text\nZ,Caf\xe9?,A.', 'latin1')],
])('%s', async (fault, content) => expect(await faultsIn({ 'a.csv': content })).toContain(fault))

test('a column of images belongs to the question, and without the images the import says so', async () => {
  const sheet = 'model,question,image,answer\nZed,What is it?,media/a.png,A.\nZed,What is it?,b.png,B.\nZed,,a.png,C.'
  const media = { 'media/a.png': png(1), 'media/b.png': png(2) }
  const { questions } = await imported({ 'a.csv': sheet, ...media }, {}, { format: 2 })
  expect(questions.map(({ question, images }) => [question, ...images])).toEqual([
    ['What is it?', pathOf(png(1))],
    ['What is it?', pathOf(png(2))],
    ['', pathOf(png(1))],
  ])
  expect(await faultsIn({ 'a.csv': sheet, 'media/a.png': png(1) })).toContain('a.csv:3: images.0: "b.png" is not among')
  expect((await imported({ 'a.csv': sheet.split('\n', 2).join('\n') })).notes.join()).toContain(
    'will not see the images',
  )
  const messages = [{ role: 'user', content: [{ type: 'image', image: 'media/b.png' }] }]
  const chat = await imported(
    { 'a.jsonl': lines([{ model: 'Zed', messages, answer: 'A.' }]), ...media },
    {},
    { format: 2 },
  )
  expect(chat.questions[0].images).toEqual([pathOf(png(2))])
})

test('a name’s accents may be encoded either way, and names that differ only in case are pointed out', async () => {
  const rows = ['Zoé', 'Zoé'.normalize('NFD'), 'ZOÉ'].map((system, at) => `${system},Why ${at} so?,A.`)
  const { answers, notes } = await imported({ 'a.csv': `model,question,answer\n${rows.join('\n')}` })
  expect(answers.map(({ system }) => system)).toEqual(['Zoé', 'Zoé', 'ZOÉ'])
  expect(notes).toEqual([expect.stringContaining('"Zoé" and "ZOÉ" are two systems')])
})
