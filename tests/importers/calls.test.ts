import { describe, expect, test } from 'vitest'
import { png } from '../support/images'
import { imported, lines } from '../support/imports'
import {
  assistant,
  batch,
  harnessRun,
  inspectLog,
  inspectSample,
  promptfoo,
  promptfooRows,
  ragRun,
  system,
  user,
} from '../support/tool-output'

const LIT = 'How is it lit?'
const runsIn = ({ answers }) => [...new Set(answers.map((one) => `${one.system}@${one.seed}`))]
const said = ({ turns = [], question }) => [...turns.map(({ role, text }) => `${role}: ${text}`), question]
const asking = (...messages) => [{ messages }]
const shown = async (files) => (await imported(files)).answers.map((answer) => answer.shown)
const image = (url) =>
  user([
    { type: 'text', text: 'What is this?' },
    { type: 'image_url', image_url: { url } },
  ])
const dataUrl = (bytes) => `data:image/png;base64,${Buffer.from(bytes).toString('base64')}`

describe('two different things never become one', () => {
  test('a system message that varies is the question’s, and a constant one the answer’s', async () => {
    const varying = await imported(
      batch('zed', [asking(system('Summer.'), user(LIT)), asking(system('Winter.'), user(LIT))]),
    )
    expect([varying.questions.map(said), runsIn(varying)]).toEqual([
      [
        ['system: Summer.', LIT],
        ['system: Winter.', LIT],
      ],
      ['zed@0'],
    ])
    const constant = await imported(
      batch('zed', [[{ instructions: 'Be brief.', input: LIT }], [{ instructions: 'Be brief.', input: 'Why?' }]]),
    )
    expect([constant.questions.map(said), constant.answers[1].instructions]).toEqual([[[LIT], ['Why?']], 'Be brief.'])
  })

  test('one model with other instructions or settings is another system, and with the same another seed', async () => {
    const study = await imported({
      ...batch('zed', [asking(user(LIT))], 'a'),
      ...batch('zed', [asking(system('Be kind.'), user(LIT))], 'b'),
      ...batch('zed', [[{ messages: [user(LIT)], temperature: 1 }]], 'c'),
      ...batch('zed', [[{ messages: [user(LIT)] }, { choices: [{ text: 'Again.' }] }]], 'd'),
    })
    expect([study.questions.length, runsIn(study)]).toEqual([
      1,
      ['zed@0', 'zed (prompt 2)@0', 'zed (setup 2)@0', 'zed@1'],
    ])
  })

  test('images tell questions apart, and so do those that are only an address', async () => {
    const urls = [dataUrl(png(1)), dataUrl(png(2)), 'https://example.org/a.png', 'https://example.org/b.png']
    const { questions, notes } = await imported(
      batch(
        'zed',
        urls.map((url) => asking(image(url))),
      ),
    )
    expect(questions.map(({ images = [] }) => images.length)).toEqual([1, 1, 0, 0])
    expect([questions[2].question, notes]).toEqual([
      expect.stringContaining('a.png'),
      [expect.stringContaining('(2 attachments)')],
    ])
  })

  test('promptfoo’s providers with one id, and tests that differ outside the prompt', async () => {
    const tests = [
      { question: LIT, shelf: 'north' },
      { question: LIT, shelf: 'south' },
    ]
    const study = await imported({
      'out.json': promptfoo(
        [
          ['zed', '{{question}}'],
          ['zed', '{{question}}'],
        ],
        tests,
      ),
    })
    expect([study.questions.map(said), runsIn(study)]).toEqual([
      [[`shelf: north\n\n${LIT}`], [`shelf: south\n\n${LIT}`]],
      ['zed@0', 'zed (setup 2)@0'],
    ])
  })

  test('a known id with a longer text is another question, unless its owner described the question', async () => {
    const log = (model, text) => inspectLog(model, [inspectSample('q1', text, [user(text), assistant('So.')])])
    const longer = `${LIT} Answer for the north shelf.`
    expect((await imported({ 'a.json': log('zed', LIT), 'b.json': log('wye', longer) })).questions).toHaveLength(2)
    expect(
      (await imported({ 'a.jsonl': ragRun('zed', LIT), 'b.jsonl': ragRun('wye', longer) })).questions,
    ).toHaveLength(2)
    const described = lines([{ id: 'q1', question: LIT, facts: [{ id: 'f1', text: 'Trim it.' }] }])
    expect((await imported({ 'questions.jsonl': described, 'b.json': log('wye', longer) })).questions).toHaveLength(1)
  })

  test('one run given twice is one run', async () => {
    const given = [[['zed', '{{question}}']], [{ question: LIT }, { question: LIT }]]
    const twice = { 'out.json': promptfoo(...given), 'out.jsonl': lines(promptfooRows(...given).reverse()) }
    expect(runsIn(await imported(twice))).toEqual(['zed@0', 'zed@1'])
    const files = batch('zed', [asking(user(LIT))])
    expect(
      await shown({ ...files, 'copy.jsonl': files['in.jsonl'], 'copy-out.jsonl': files['out.jsonl'] }),
    ).toHaveLength(1)
  })

  test('a retried log replaces the failed one, whatever their names, and what was cancelled is a gap', async () => {
    const failed = (id, message) => inspectSample(id, `Is it ${id}?`, [], { output: {}, error: { message } })
    const done = inspectSample(1, 'Is it 1?', [system('Be brief.'), user('Is it 1?'), assistant('Yes.')])
    const study = await imported({
      'a.json': inspectLog('zed', [done], { task_id: 't', created: '2027-01-02T10:00:00+02:00' }),
      'b.json': inspectLog('zed', [failed(1, 'Boom'), failed(2, 'Boom'), failed(3, 'CancelledError()')], {
        task_id: 't',
        created: '2027-01-02T09:00:00+02:00',
      }),
      'c.json': inspectLog('zed', []),
    })
    expect(study.answers.map(({ text, error }) => error ?? text)).toEqual(['Yes.', 'Boom'])
    expect([study.questions.map(said), study.notes.join()]).toEqual([
      [['Is it 1?'], ['Is it 2?'], ['Is it 3?']],
      expect.stringContaining('c.json is left out'),
    ])
  })
})

describe('reviewers see the task and none of the machinery', () => {
  test.each(
    [
      `<|im_start|>system\nYou are Zed.<|im_end|>\n<|im_start|>user\nA?<|im_end|>\n<|im_start|>assistant\nB.<|im_end|>\n<|im_start|>user\n${LIT}<|im_end|>\n<|im_start|>assistant\n<think>\n`,
      `<|begin_of_text|><|start_header_id|>system<|end_header_id|>\n\nToday Date: 1 Jan\n<|eot_id|><|start_header_id|>user<|end_header_id|>\n\nA?<|eot_id|><|start_header_id|>assistant<|end_header_id|>\n\nB.<|eot_id|><|start_header_id|>user<|end_header_id|>\n\n${LIT}<|eot_id|><|start_header_id|>assistant<|end_header_id|>\n\n`,
      `<bos><start_of_turn>user\nA?<end_of_turn>\n<start_of_turn>model\nB.<end_of_turn>\n<start_of_turn>user\n${LIT}<end_of_turn>\n<start_of_turn>model\n`,
      `<s>[INST] <<SYS>>\nYou are Zed.\n<</SYS>>\n\nA? [/INST] B. </s><s>[INST] ${LIT} [/INST]`,
      `<｜begin▁of▁sentence｜>You are Zed.<｜User｜>A?<｜Assistant｜>B.<｜end▁of▁sentence｜><｜User｜>${LIT}<｜Assistant｜>`,
      `<|start|>system<|message|>You are Zed.<|end|><|start|>user<|message|>A?<|end|><|start|>assistant<|channel|>final<|message|>B.<|end|><|start|>user<|message|>${LIT}<|end|><|start|>assistant`,
      [JSON.stringify([user('A?'), assistant('B.'), user(LIT)])],
      [system('You are Zed.'), user('A?'), assistant('B.'), user(LIT)],
    ].map((prompt) => [prompt]),
  )('the harness’s prompt %#', async (prompt) => {
    const { questions } = await imported(harnessRun('zed', [[prompt, 'So.']]))
    expect(questions.map(said)).toEqual([['user: A?', 'assistant: B.', LIT]])
  })

  test('a task’s description is in the question with a chat template as without', async () => {
    const configs = { lanterns: { description: 'About lanterns.\n\n' } }
    const { questions } = await imported({
      ...harnessRun('zed', [[`About lanterns.\n\n${LIT}`, 'So.']], { configs }),
      ...harnessRun('wye', [[`<|system|>\nAbout lanterns.\n<|user|>\n${LIT}<|assistant|>`, 'So.']], {
        configs,
        day: '03',
      }),
    })
    expect(questions.map(said)).toEqual([[`About lanterns.\n\n${LIT}`]])
  })

  test('several prompts share their variables, but not one that only an assertion reads', async () => {
    const columns = [
      ['zed', 'Briefly: {{question}}'],
      ['zed', 'At length: {{question}}'],
    ]
    const { questions } = await imported({ 'out.json': promptfoo(columns, [{ question: LIT, expected: 'Trim it.' }]) })
    expect(questions.map(said)).toEqual([[LIT]])
  })

  test('earlier replies that differ by system are each answer’s own', async () => {
    const row = (model, reply) => ({
      model,
      messages: [user(LIT), assistant(reply), user('And then?'), assistant('Wait.')],
    })
    const log = (model, reply) => inspectLog(model, [inspectSample(1, LIT, row(model, reply).messages)])
    for (const files of [
      { 'rows.jsonl': lines([row('zed', 'Trim it.'), row('wye', 'Light it.')]) },
      { 'a.json': log('zed', 'Trim it.'), 'b.json': log('wye', 'Light it.') },
    ]) {
      const { questions, answers } = await imported(files)
      expect(questions.map(said)).toEqual([[`user: ${LIT}`, 'And then?']])
      expect(answers.map(({ turns, text }) => [turns[1].text, text])).toEqual([
        ['Trim it.', 'Wait.'],
        ['Light it.', 'Wait.'],
      ])
    }
  })

  test('a file of questions may have conversations too', async () => {
    const { questions } = await imported({
      'questions.jsonl': lines([{ id: 'q1', messages: [user('A?'), assistant('B.'), user(LIT)], facts: 'Trim it' }]),
    })
    expect([questions.map(said), questions[0]]).toMatchObject([
      [['user: A?', 'assistant: B.', LIT]],
      { id: 'q1', facts: [{ text: 'Trim it' }] },
    ])
  })

  test('a critique that quotes the model’s own draft is not the question', async () => {
    const draft = 'I am Zed, and I would trim the wick.'
    const messages = [user(LIT), assistant(draft), user(`Improve on this: ${draft}`), assistant('Trim it.')]
    expect(
      (await imported({ 'a.json': inspectLog('zed', [inspectSample(1, LIT, messages)]) })).questions.map(said),
    ).toEqual([[LIT]])
  })
})

describe('every part of a reply is kept', () => {
  test('further choices, refusals, calls of tools and errors of any shape', async () => {
    const choices = [{ message: { content: 'One.' } }, { message: { content: null, refusal: 'No.' } }]
    const call = { function: { name: 'light', arguments: '{}' } }
    const { answers } = await imported(
      batch('zed', [
        [{ messages: [user('A?')] }, { choices, usage: { completion_tokens: 9 } }],
        [
          { input: 'B?' },
          { output: [{ type: 'reasoning' }, { type: 'message', content: [{ type: 'refusal', refusal: 'Never.' }] }] },
        ],
        [{ prompt: ['C?'] }, { choices: [{ message: { tool_calls: [call] } }] }],
        [{ input: 'D?' }, { error: { error: { message: 'Too long' } } }],
      ]),
    )
    expect(answers.map(({ seed, text, error, output_tokens }) => [seed, error ?? text, output_tokens])).toEqual([
      [0, 'One.', 9],
      [1, 'No.', 0],
      [0, 'Never.', undefined],
      [0, '[Calls light: {}]', undefined],
      [0, 'Too long', undefined],
    ])
  })

  test('an agent’s tokens are those of all its calls, and not its grader’s', async () => {
    const steps = [
      user(LIT),
      assistant('', { tool_calls: [{ function: 'look', arguments: {} }] }),
      { role: 'tool', content: 'Dry.' },
      assistant('Trim it.'),
    ]
    const model_usage = { zed: { input_tokens: 50 }, grader: { input_tokens: 900 } }
    const output = { completion: 'Trim it.', usage: { input_tokens: 30 } }
    const { answers, notes } = await imported({
      'a.json': inspectLog('zed', [inspectSample(1, LIT, steps, { model_usage, output })]),
    })
    expect([answers[0].input_tokens, notes]).toEqual([50, [expect.stringContaining('agent’s steps')]])
  })

  test('a likelihood is not an answer, and its task or an empty file does not refuse the rest', async () => {
    const scored = (resps, gen_args_0) => lines([{ doc_id: 0, arguments: { gen_args_0 }, resps }])
    const { answers, notes } = await imported({
      ...harnessRun('zed', [[LIT, '-1.5']]),
      'samples_choice.jsonl': scored([[['-1.5', 'False']]], { arg_0: LIT, arg_1: ' Yes' }),
      'samples_rolling.jsonl': scored([['-210.25']], { arg_0: LIT }),
      'errors.jsonl': '',
    })
    expect([answers.map(({ text }) => text), notes.length]).toEqual([['-1.5'], 3])
  })

  test('a TREC topic’s text may be in the topics file, and other topics’ nuggets are left out', async () => {
    const nuggets = ['7', '8'].map((qid) => ({ qid, nuggets: [{ text: 'Trim', importance: 'vital' }] }))
    const topics = ['7', '8'].map((id) => ({ id, title: LIT }))
    const { questions } = await imported({
      'run.jsonl': ragRun('zed'),
      'nuggets.jsonl': lines(nuggets),
      'topics.jsonl': lines(topics),
    })
    expect(questions).toMatchObject([{ id: '7', question: LIT, facts: [{ text: 'Trim' }] }])
  })
})

test('the harness’s ids do not depend on the case of a file’s ending', async () => {
  const files = harnessRun('Zed', [[LIT, 'A.']])
  const upper = Object.entries(files).map(([path, text]) => [path.replace(/\.\w+$/, (end) => end.toUpperCase()), text])
  expect((await imported(Object.fromEntries(upper))).questions).toEqual((await imported(files)).questions)
})
