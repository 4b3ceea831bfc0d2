import { expect, test } from 'vitest'
import { faultsIn, imported, lines } from '../support/imports'
import { assistant, promptfooRows, user } from '../support/tool-output'

const [THOUGHT, ANSWER, SIGNED] = ['One.\n\nTwo.', 'Trim it.\n\nLight it.', 'Signature: bGFudGVybiB3aWNr']
const rowOf = (response, id = 'zed', prompt = 'How is it lit?') => ({
  ...promptfooRows([[id, prompt]], [{}])[0],
  response,
})
const file = (...given) => ({ 'out.jsonl': lines([rowOf(...given)]) })
const said = { type: 'message', content: [{ text: ANSWER }] }

test.each([
  ['signed', { output: `Thinking: ${THOUGHT}\n${SIGNED}\n\nRedacted Thinking: def\n\n${ANSWER}` }],
  ['signed, in mid-answer', { output: `Trim it.\n\nThinking: ${THOUGHT}\n${SIGNED}\n\nLight it.` }],
  ['in tags, and signed', { output: `<thinking>\n${THOUGHT}\n</thinking>\n\n${SIGNED}\n\n${ANSWER}` }],
  ['written twice', { output: `Thinking: ${THOUGHT}\n\nThinking: ${THOUGHT}\n\n${ANSWER}` }],
  ['marked by the owner', { output: `Thinking: ${THOUGHT}</think>\n\n${ANSWER}` }],
  ['in a whole message', { output: assistant(ANSWER, { reasoning_content: THOUGHT, tool_calls: [{}] }) }],
  [
    'before a reply that was kept',
    { output: `Thinking: ${THOUGHT}\n\n${ANSWER}`, raw: { choices: [{ text: ANSWER }] } },
  ],
  [
    'after a search',
    { output: `Web Search: "wick"\nReasoning: ${THOUGHT}\n${ANSWER}`, raw: { output: [{ type: 'reasoning' }, said] } },
  ],
])('reasoning that is %s is left out', async (_, response) => {
  expect((await imported(file(response))).answers).toMatchObject([{ shown: ANSWER }])
})

test.each([
  ['zed', { output: `Thinking: ${THOUGHT}\n\nTrim it.` }],
  ['zed', { output: `Thinking: One.\n\n\n${ANSWER}` }],
  ['zed', { output: `Thinking: One.\n\nYours,\nSignature: Ann\n\nBye.` }],
  ['ollama:zed', { output: `Thinking: ${THOUGHT}`, finishReason: 'length' }],
  ['openai:responses:zed', { output: `Reasoning: One.\nTrim it.` }],
])('where nothing marks the end of %s’s reasoning, the file is refused with the cure (%#)', async (id, response) => {
  expect(await faultsIn(file(response, id))).toMatch(/out.jsonl:1: response.output: .*"showThinking: false"/)
})

test('one blank line is the end, and with showThinking off the words are the model’s own', async () => {
  expect((await imported(file({ output: 'Thinking: \nOne.\n\n\n\nTrim it.' }))).answers[0].shown).toBe('Trim it.')
  const output = `Thinking: ${THOUGHT}\n\n${ANSWER}`
  const config = { providers: [{ id: 'zed', config: { showThinking: false } }] }
  const own = JSON.stringify({ results: { results: [rowOf({ output })] }, config })
  expect((await imported({ 'out.json': own })).answers[0].shown).toBe(output)
})

test('reasoning that used up the tokens is a failed answer', async () => {
  const tokenUsage = { completion: 9, completionDetails: { reasoning: 9 } }
  const { answers } = await imported(file({ output: THOUGHT, finishReason: 'length', tokenUsage }, 'openrouter:zed'))
  expect(answers).toMatchObject([{ shown: '', error: 'Reasoning, and no answer' }])
})

test('an earlier reply in a conversation loses its reasoning too', async () => {
  const output = 'Thinking: One.\n\nTrim it.'
  const next = rowOf({ output: 'Wait.' }, 'zed', [user('How is it lit?'), assistant(output), user('And then?')])
  const { questions } = await imported({ 'out.jsonl': lines([rowOf({ output }), { ...next, testIdx: 1 }]) })
  expect(questions[1].turns[1].text).toBe('Trim it.')
})
