// Made-up output in each tool's format, written by a model.
import writeWorkbook from 'write-excel-file/node'
import { lines } from './imports'

export const system = (content) => ({ role: 'system', content })
export const user = (content) => ({ role: 'user', content })
export const assistant = (content, more = {}) => ({ role: 'assistant', content, ...more })

export const inspectLog = (model, samples, more = {}) =>
  JSON.stringify({ eval: { task: 'lanterns', model, ...more }, plan: {}, samples })
export const inspectSample = (id, input, messages, more = {}) => ({
  ...{ id, epoch: 1, input, messages, output: { choices: [{ message: messages.at(-1) }] } },
  ...more,
})

export const harnessRun = (model_name, samples, { day = '02', task = 'lanterns', ...more } = {}) => ({
  [`results_2027-01-${day}T03-04-05.6.json`]: JSON.stringify({ results: {}, config: {}, model_name, ...more }),
  [`samples_${task}_2027-01-${day}T03-04-05.6.jsonl`]: lines(
    samples.map(([arg_0, text, doc = {}], doc_id) => ({
      ...{ doc_id, doc, resps: [[text]] },
      arguments: { gen_args_0: { arg_1: { until: [] }, arg_0 } },
    })),
  ),
})

/** Each column is a provider and a prompt, which is a text or messages with `{{name}}` in them. */
export function promptfooRows(columns, tests, answer = (id) => `So says ${id.length}.`) {
  return tests.flatMap((vars, testIdx) =>
    columns.map(([id, prompt], promptIdx) => {
      const label = typeof prompt === 'string' ? prompt : JSON.stringify(prompt)
      const raw = label.replace(/\{\{(\w+)\}\}/g, (_, name) => vars[name])
      return { testIdx, promptIdx, provider: { id }, prompt: { raw, label }, vars, response: { output: answer(id) } }
    }),
  )
}
export const promptfoo = (...given) => JSON.stringify({ results: { results: promptfooRows(...given) } })

export const batch = (model, requests, prefix = '') => ({
  [`${prefix}in.jsonl`]: lines(
    requests.map(([body], at) => ({ custom_id: `${prefix}r${at}`, body: { model, ...body } })),
  ),
  [`${prefix}out.jsonl`]: lines(
    requests.map(([, body = { choices: [{ message: { content: `So says ${model.length}.` } }] }], at) => ({
      custom_id: `${prefix}r${at}`,
      response: { status_code: 200, body: { model, ...body } },
    })),
  ),
})

export const ragRun = (run_id, topic) => lines([{ run_id, topic_id: 7, topic, answer: [{ text: 'Trim it.' }] }])

const LIT = 'How is a cafe\u0301 lantern lit?'
const OUT = 'How is it put out?'
const TESTS = [
  { season: 'It is summer.', question: LIT },
  { season: 'It is winter.', question: OUT },
]
const CHAT = [system('{{season}}'), user('{{question}}')]
const chatMl = (text) =>
  `<|im_start|>system\nBe brief.<|im_end|>\n<|im_start|>user\n${text}<|im_end|>\n<|im_start|>assistant\n`

/** Files that version 0.1.0 made other questions of than this one does, for any system. */
export const READ_OTHERWISE = {
  inspect: (model) => ({
    'log.json': inspectLog(model, [
      inspectSample(1, LIT, [system('Be brief.'), user(`Think first.\n\n${LIT}`), assistant('Trim it.')]),
      inspectSample(2, OUT, [
        system('Be brief.'),
        user(OUT),
        assistant('Blow.'),
        user('And then?'),
        assistant('Wait.'),
      ]),
    ]),
  }),
  harness: (model) =>
    harnessRun(model, [
      [chatMl(`The wick is dry. ${LIT}`), 'Trim it.', { question: LIT }],
      [chatMl(OUT), 'Blow.'],
    ]),
  promptfoo: (model) => ({ 'out.json': promptfoo([[model, CHAT]], TESTS) }),
  prompts: (model) => ({
    'out.json': promptfoo(
      [
        [model, 'Briefly: {{question}}'],
        [model, 'At length: {{question}}'],
      ],
      TESTS,
    ),
  }),
  batch: (model) =>
    batch(model, [
      [{ messages: [system('It is summer.'), user(LIT)] }],
      [{ messages: [system('It is winter.'), user(LIT), assistant('Trim it.'), user(OUT)] }],
    ]),
  trec: (model) => ({ 'run.jsonl': ragRun(model, LIT) }),
  rows: (model) => ({
    'rows.jsonl': lines([
      { model, question: OUT, messages: [user(LIT), assistant('Trim it.'), user(OUT)], answer: 'Blow.' },
    ]),
  }),
  sheet: (model) => ({ 'sheet.csv': `model,question,facts,answer\n${model},${LIT},The answer is |x|,Trim it.` }),
  workbook: async (model) => ({
    'book.xlsx': await writeWorkbook([
      ['id', 'model', 'question', 'facts', 'answer'],
      [{ value: 7, format: '000' }, model, LIT, { value: 0.08, format: '0%' }, { value: 4.5, format: '"$"0.00' }],
    ]).toBuffer(),
  }),
}
