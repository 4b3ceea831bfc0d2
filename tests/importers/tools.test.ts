// Made-up output in each tool's format.
import { zipSync } from 'fflate'
import { expect, test } from 'vitest'
import { faultsIn, imported, lines } from '../support/imports'

const answersIn = async (files) => {
  const { answers, questions } = await imported(files)
  return answers.map((answer) => ({ ...answer, asked: questions.find(({ id }) => id === answer.question).question }))
}

/** A zip whose entries are zstd frames, each of one raw block. */
function zstdZip(entries) {
  const frame = (bytes) =>
    Buffer.concat([
      Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x58]),
      Buffer.from(Uint32Array.of((bytes.length << 3) | 1).buffer, 0, 3),
      bytes,
    ])
  const zip = Buffer.from(
    zipSync(Object.fromEntries(Object.entries(entries).map(([name, bytes]) => [name, frame(bytes)])), { level: 0 }),
  )
  for (let at = zip.indexOf('PK\x01\x02'); at >= 0; at = zip.indexOf('PK\x01\x02', at + 4)) {
    zip.writeUInt16LE(93, at + 10)
    zip.writeUInt32LE(zip.readUInt32LE(at + 24) - 9, at + 24)
  }
  return zip
}

test('Inspect logs read the same as JSON, deflate and zstd, and together as one', async () => {
  const header = { eval: { task: 'lanterns', model: 'acme/zorvex' }, plan: {} }
  const input = [
    { role: 'system', content: 'You are Zorvex.' },
    { role: 'user', content: 'attachment://abc' },
  ]
  const content = [
    { type: 'reasoning', reasoning: 'Hmm.' },
    { type: 'text', text: 'Trim it.' },
  ]
  const samples = [
    {
      id: 1,
      epoch: 1,
      input,
      attachments: { abc: 'How is it lit?' },
      output: { choices: [{ message: { content } }], usage: { input_tokens: 9, output_tokens: 3 }, time: 0.5 },
    },
    { id: 1, epoch: 2, input: 'How is it lit?', output: { choices: [] }, error: { message: 'Timed out' } },
  ]
  const json = JSON.stringify({ ...header, samples }).replace('"plan":{}', '"plan":{"stderr":NaN}')
  const entries = Object.fromEntries(
    [['header.json', header], ...samples.map((one) => [`samples/1_epoch_${one.epoch}.json`, one])].map(
      ([name, value]) => [name, Buffer.from(JSON.stringify(value))],
    ),
  )
  const expected = await answersIn({ 'log.json': json })
  expect(expected).toMatchObject([
    {
      system: 'acme/zorvex',
      seed: 1,
      asked: 'How is it lit?',
      text: 'Trim it.',
      input_tokens: 9,
      latency_ms: 500,
      instructions: 'You are Zorvex.',
    },
    { seed: 2, shown: '', error: 'Timed out' },
  ])
  for (const files of [
    { 'log.eval': zipSync(entries) },
    { 'log.eval': zstdZip(entries) },
    { 'log.eval': zipSync(entries), 'log.json': json },
  ])
    expect(await answersIn(files)).toEqual(expected)
  expect(await faultsIn({ 'log.eval': 'not a zip' })).toContain('log.eval: is not a readable Inspect log')
})

test('the harness’s samples take their model from the results file, once for each document', async () => {
  const prompt =
    '<|im_start|>system\nYou are Zorvex.<|im_end|>\n<|im_start|>user\nHow is it lit?<|im_end|>\n<|im_start|>assistant\n'
  const sample = {
    doc_id: 0,
    doc: {},
    arguments: { gen_args_0: { arg_0: prompt } },
    resps: [['Trim it. 42']],
    filtered_resps: ['42'],
  }
  const samples = {
    'samples_lanterns_2027-01-02T03-04-05.6.jsonl': lines([
      { ...sample, filter: 'strict' },
      { ...sample, filter: 'loose' },
    ]),
  }
  const results = (model_name) => JSON.stringify({ results: {}, config: {}, model_name })
  expect(
    await answersIn({
      ...samples,
      'results_2027-01-02T03-04-05.6.json': results('acme/zorvex'),
      'results_2026-01-01T00-00-00.0.json': results('other'),
    }),
  ).toMatchObject([{ system: 'acme/zorvex', question: 'lanterns/0', asked: 'How is it lit?', text: 'Trim it. 42' }])
  expect(await faultsIn(samples)).toContain('the model’s name is only in')
})

test('promptfoo’s failed assertion is still an answer, and repeats are seeds', async () => {
  const result = {
    provider: { id: 'echo', label: 'Zorvex' },
    prompt: { raw: '[{"role":"user","content":"Say hi"}]', label: 'a' },
    vars: { word: 'hi' },
    cost: 0.5,
  }
  const results = [
    { ...result, error: 'Expected "bye"', response: { output: 'Hi.', tokenUsage: { prompt: 4 } } },
    { ...result, error: 'Rate limited' },
  ]
  const [first, second] = await answersIn({ 'out.json': JSON.stringify({ results: { results } }) })
  expect([first, second]).toMatchObject([
    { system: 'Zorvex', seed: 0, asked: 'Say hi', text: 'Hi.', input_tokens: 4, cost_usd: 0.5 },
    { seed: 1, error: 'Rate limited' },
  ])
  expect(first).not.toHaveProperty('error')
  results[1].prompt = { raw: 'Please say hi', label: 'b' }
  expect(await answersIn({ 'out.json': JSON.stringify({ results: { results } }) })).toMatchObject([
    { system: 'Zorvex (prompt 1)', asked: 'hi' },
    { system: 'Zorvex (prompt 2)', asked: 'hi', seed: 0 },
  ])
})

test('a batch is joined on custom_id, in any order and across models', async () => {
  const request = (model, custom_id) => ({
    custom_id,
    body: { model, messages: [{ role: 'user', content: `Question ${custom_id}?` }] },
  })
  const reply = (model, custom_id) => ({
    custom_id,
    response: {
      body: {
        model: `${model}-2027`,
        choices: [{ message: { content: `${model} ${custom_id}` } }],
        usage: { completion_tokens: 2 },
      },
    },
  })
  const files = {
    'in.jsonl': lines(['zed', 'zed-mini'].flatMap((model) => [request(model, 'a'), request(model, 'b')])),
    'out-1.jsonl': lines([reply('zed', 'b'), reply('zed', 'a')]),
    'out-2.jsonl': lines([{ custom_id: 'b', response: null, error: { message: 'Expired' } }, reply('zed-mini', 'a')]),
  }
  expect(
    (await answersIn(files)).map(({ system, asked, text, error }) => `${system} ${asked} ${error ?? text}`),
  ).toEqual([
    'zed Question a? zed a',
    'zed Question b? zed b',
    'zed-mini Question a? zed-mini a',
    'zed-mini Question b? Expired',
  ])
  expect(await faultsIn({ 'out.jsonl': files['out-1.jsonl'] })).toContain('Import its input file with it')
})

test('TREC runs cite by index or by id, and vital nuggets are required', async () => {
  const references = ['doc#1', 'doc#2']
  const { answers, questions, notes } = await imported({
    'run-a.jsonl': lines([
      {
        run_id: 'alpha',
        topic_id: 7,
        topic: 'how is it lit',
        references,
        answer: [
          { text: 'Trim it.', citations: [1, 0] },
          { text: 'Go.', citations: [5] },
        ],
      },
    ]),
    'run-b.jsonl': lines([
      {
        metadata: { run_id: 'beta', narrative_id: '7' },
        references,
        answer: [{ text: 'Light it.', citations: ['doc#2'] }],
      },
    ]),
    'nuggets.jsonl': lines([
      {
        qid: '7',
        nuggets: [
          { text: 'Trim', importance: 'vital' },
          { text: 'Wipe', importance: 'okay' },
        ],
      },
    ]),
    'segments.jsonl': lines([{ docid: 'doc#2', title: 'Card', segment: 'Trim, then light.' }]),
  })
  expect(questions).toMatchObject([{ id: '7', facts: [{ required: true }, { required: false }] }])
  expect(
    answers.map(({ system, citations }) => [system, ...citations.map(({ source, claim }) => `${source} ${claim}`)]),
  ).toEqual([
    ['alpha', 'doc#2 Trim it.', 'doc#1 Trim it.', '5 Go.'],
    ['beta', 'doc#2 Light it.'],
  ])
  expect([answers[0].evidence[1].text, notes]).toEqual([
    'Trim, then light.',
    [expect.stringContaining('1 passage is missing')],
  ])
})

test('a TREC passage may be a text, a segment or a document, and a team’s own metadata is passed over', async () => {
  const metadata = { run_id: 'alpha', narrative_id: 'rag-7', query: ['wick'], references: 100, answer: 'long' }
  const { answers, questions } = await imported({
    'run.jsonl': lines([{ metadata, references: ['a', 2, 'c'], answer: [{ text: 'Trim it.', citations: [1] }] }]),
    'hits.jsonl': lines([
      {
        query: { qid: 'rag-7', text: 'How is it lit?' },
        candidates: [
          { docid: 'a', doc: 'One.' },
          { docid: 2, doc: { contents: 'Two.' } },
          { docid: 'd', doc: null },
        ],
      },
    ]),
    'documents.jsonl': lines([{ docid: 'c', title: 'Card', body: 'Three.' }]),
  })
  expect(questions).toMatchObject([{ id: 'rag-7', question: 'How is it lit?' }])
  expect(answers[0].evidence.map(({ text }) => text)).toEqual(['One.', 'Two.', 'Three.'])
  expect(answers[0].citations).toMatchObject([{ source: '2' }])
})
