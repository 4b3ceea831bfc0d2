// The shapes that OpenAI's client library and vLLM's batch runner declare.
import { expect, test } from 'vitest'
import { png } from '../support/images'
import { imported, lines } from '../support/imports'
import { batch, user } from '../support/tool-output'

const rowsOf = ({ answers, questions }) =>
  answers.map(({ question, seed, text, error }) => [
    questions.find(({ id }) => id === question).question,
    seed,
    error ?? text,
  ])
const message = (text, more) => ({
  type: 'message',
  role: 'assistant',
  content: [{ type: 'output_text', text }],
  ...more,
})

test('a completion may have several prompts, choices in any order, and its prompt echoed', async () => {
  const choices = ['A? a1', 'A? a2', 'B? b1', 'B? b2'].map((text, index) => ({ text, index })).reverse()
  const study = await imported(
    batch('zed', [
      [{ prompt: ['A?', 'B?'], n: 2, echo: true }, { choices }],
      [{ prompt: ['C?', 'D?'], seed: 2 ** 62 }, { error: { message: 'Busy' } }],
      [{ prompt: [[5, 6]] }],
    ]),
  )
  expect(rowsOf(study)).toEqual([
    ['A?', 0, ' a1'],
    ['A?', 1, ' a2'],
    ['B?', 0, ' b1'],
    ['B?', 1, ' b2'],
    ['C?', 0, 'Busy'],
    ['D?', 0, 'Busy'],
  ])
  expect(study.notes.join()).toContain('Left out of in.jsonl, with no text in request or reply: 1 line')
})

test('a response’s answer is its final message, and the import says what else there was', async () => {
  const steps = [message('Let me look.', { phase: 'commentary' }), { type: 'web_search_call', action: {} }]
  const photo = { type: 'input_image', image_url: `data:image/png;base64,${Buffer.from(png(1)).toString('base64')}` }
  const input = [
    { id: 'msg_1', type: null },
    { type: 'custom_tool_call', name: 'look', input: 'up' },
    { type: 'custom_tool_call_output', output: [{ type: 'input_text', text: 'Dry.' }, photo] },
    user('C?'),
  ]
  const study = await imported(
    batch('zed', [
      [{ input: 'A?', conversation: 'conv_1' }, { output: [...steps, message('Trim it.', { phase: 'final_answer' })] }],
      [
        { messages: [user('B?')] },
        { choices: [{ message: { tool_calls: [{ custom: { name: 'light', input: 'it' } }] } }] },
      ],
      [{ input }, { output: [{ type: 'computer_call', action: 'click' }] }],
    ]),
  )
  expect(study.answers.map(({ text }) => text)).toEqual(['Trim it.', '[Calls light: it]', '[Calls a tool: click]'])
  expect(study.questions[2].turns).toMatchObject([
    { role: 'assistant', text: '[Calls look: up]' },
    { role: 'tool', text: 'Dry.', images: [expect.any(String)] },
  ])
  expect(study.notes.join()).toMatch(/steps with tools.*"conversation".*stored item/)
})

test('vLLM mixes kinds of request, may leave the model out, and has had several shapes of reply', async () => {
  const chat = (custom_id) => ({
    custom_id,
    url: '/v1/chat/completions',
    body: { model: null, messages: [user(custom_id)] },
  })
  const body = (content) => ({
    model: 'zed',
    choices: [{ finish_reason: 'length', message: { content, reasoning: 'Hmm.' } }],
  })
  const study = await imported({
    'in.jsonl': lines([
      { custom_id: 'e', url: '/v1/embeddings', body: { input: [1, 2] } },
      ...['A?', 'B?', 'C?'].map(chat),
    ]),
    'out.jsonl': lines([
      { custom_id: 'e', response: { status_code: 400, body: null }, error: 'No embeddings' },
      { custom_id: 'A?', response: body('Trim it.'), error: null },
      { custom_id: 'B?', response: { body: body(null) }, error: null },
      { custom_id: 'C?', response: { status_code: 400, body: null }, error: { error: { message: 'Too long' } } },
    ]),
  })
  expect(rowsOf(study)).toEqual([
    ['A?', 0, 'Trim it.'],
    ['B?', 0, 'No text (length)'],
    ['C?', 0, 'Too long'],
  ])
  expect(study.answers[2].system).toBe('zed')
})

test('a model with its thinking turned off is another system, not another seed', async () => {
  const asked = (enable_thinking) => [{ messages: [user('A?')], chat_template_kwargs: { enable_thinking } }]
  const { answers } = await imported(batch('zed', [asked(true), asked(false)]))
  expect(answers.map(({ system }) => system)).toEqual(['zed', 'zed (setup 2)'])
})
