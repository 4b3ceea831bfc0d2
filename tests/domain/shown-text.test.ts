import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { createMasker } from '@/lib/domain/text/shown-text'

const SYSTEMS = [
  'meta-llama/Llama-3.1-8B-Instruct',
  'Liquid LFM2 700M',
  'Zorvex',
  'Osprey',
  'gpt4',
  'news',
  'A',
  'Claude 3 Haiku',
  'two_stage_rl',
]

function show(text, { about = '', hide = [], keep = [] } = {}) {
  const masker = createMasker(SYSTEMS, { hide, keep })
  return masker.show(text, () => masker.subjectsOf([about]))
}

describe('template tokens and reasoning', () => {
  test.each([
    ['Rest.<|im_end|>\n<|endoftext|>', 'Rest.'],
    ['<|im_start|>assistant\nRest.', 'Rest.'],
    ['<|start_header_id|>assistant<|end_header_id|>\n\nRest.<|eot_id|>', 'Rest.'],
    ['<start_of_turn>model\nRest.<end_of_turn><eos>', 'Rest.'],
    ['<s>[INST][/INST] Rest.</s>', 'Rest.'],
    ['Rest.<｜end▁of▁sentence｜>', 'Rest.'],
    ['<think>Hmm, ```\nso</think>\nRest.', 'Rest.'],
    ['<THINKING>a</THINKING>Rest.<think>b</think> Drink.', 'Rest. Drink.'],
    ['The opening tag was in the prompt.</think>Rest.', 'Rest.'],
    ['<|channel|>analysis<|message|>Hmm.<|end|><|start|>assistant<|channel|>final<|message|>Rest.<|return|>', 'Rest.'],
    ['<think>It ran out of tokens', ''],
    ['Rest.\n</think>', 'Rest.'],
    ['analysisHmm.assistantfinalRest.', 'Rest.'],
    ['<|channel>thought Hmm<channel|>Rest.<turn|><unused12>', 'Rest.'],
    ['<think>Hmm</think>\n<answer>Rest.</answer>', 'Rest.'],
    ['```\nprint(1)<|im_end|>', '```\nprint(1)'],
  ])('%j is shown as %j', (raw, shown) => expect(show(raw).shown).toBe(shown))

  test.each([
    'It costs <s>5</s> 4.',
    'Put a <think> tag first, then rest.',
    'Wrap it in `<think>` and end with `<|im_end|>`.',
    'If a < b | c > d, use <b>bold</b>.',
  ])('%j stays', (text) => expect(show(text).shown).toBe(text))
})

describe('names', () => {
  test.each([
    ['Ask meta-llama/Llama-3.1-8B-Instruct again.', 'Ask [hidden] again.'],
    ['Llama-3.1-8B-Instruct says rest.', '[hidden] says rest.'],
    ['Written by llama-3.1-8b-instruct.', 'Written by [hidden].'],
    ['Llama 3.1 advises rest.', '[hidden] advises rest.'],
    ['LFM2 advises rest, as does GPT-4.', '[hidden] advises rest, as does [hidden].'],
    ['Zorvex’s advice, and zorvex’s, is rest.', '[hidden]’s advice, and [hidden]’s, is rest.'],
    ['The view of Osprey is that you rest.', 'The view of [hidden] is that you rest.'],
    ['Rest well.\n— Osprey', 'Rest well.\n— [hidden]'],
    ['**Zorvex**: rest.', '**[hidden]**: rest.'],
    ['You are Zorvex, created by Alibaba Cloud. Ask Google.', 'You are [hidden], created by [hidden]. Ask Google.'],
    ['多喝水，Zorvex建议休息。', '多喝水，[hidden]建议休息。'],
  ])('%j is shown as %j', (raw, shown) => expect(show(raw).shown).toBe(shown))

  test.each([
    'Drink a clear liquid. Liquid meals help too.',
    'Give the llama 3 litres. An osprey eats fish.',
    'The news is good. News travels, says BBC News.',
    'A dose of vitamin A helps.',
    'Claude Monet painted it with a two-stage method.',
    'Use Dawn Liquid Soap.',
    '**Clear Liquid** or Solid or Liquid foods. AVOID ANY LIQUID.',
  ])('%j stays', (text) => expect(show(text).shown).toBe(text))

  test('a name that the question uses is its subject, except in a self-identification', () => {
    const about = 'Is Zorvex any good?'
    expect(show('I am Zorvex. People say that Zorvex is good.', { about }).shown).toBe(
      'I am [hidden]. People say that Zorvex is good.',
    )
  })

  test('a doubtful word stays, and is listed until the owner decides', () => {
    const text = 'Osprey suggests rest, like an osprey.'
    expect(show(text)).toMatchObject({ shown: text, doubtful: ['Osprey'] })
    expect(show(text, { keep: ['osprey'] })).toMatchObject({ shown: text, doubtful: [] })
    expect(show(text, { hide: ['Osprey'] })).toMatchObject({
      shown: '[hidden] suggests rest, like an osprey.',
      doubtful: [],
    })
  })
})

describe('self-identification', () => {
  test.each([
    [
      'I am Qwen, a large language model created by Alibaba Cloud. Rest.',
      'I am [hidden], a large language model created by [hidden]. Rest.',
    ],
    ['I’m Liquid, from Liquid AI. Sip the liquid.', 'I’m [hidden], from [hidden]. Sip the liquid.'],
    [
      'Hello! My name is Pip, an AI assistant built by Acme Labs.',
      'Hello! My name is [hidden], an AI assistant built by [hidden].',
    ],
    [
      'As an AI developed by OpenAI, I cannot say how Google works.',
      'As an AI developed by [hidden], I cannot say how Google works.',
    ],
    ['I am a large language model, trained by Google.', 'I am a large language model, trained by [hidden].'],
    ['I was trained by the team at Hedgerow Labs.', 'I was trained by the team at [hidden].'],
    ['As Osprey, I suggest rest.', 'As [hidden], I suggest rest.'],
    [
      'I am **Gemma**, an open-weights model from Google DeepMind.',
      'I am **[hidden]**, an open-weights model from [hidden].',
    ],
    ['I’m Meta’s Llama model.', 'I’m [hidden] model.'],
    ['i am qwen, made by alibaba cloud.', 'i am [hidden], made by [hidden].'],
    ['I am an AI assistant called Pip.', 'I am an AI assistant called [hidden].'],
    ['This is Osprey, made by Acme. Rest.', 'This is [hidden], made by [hidden]. Rest.'],
    [
      'I am Phi-3.5-mini, developed by Microsoft, and I can help.',
      'I am [hidden], developed by [hidden], and I can help.',
    ],
    ['I am Osprey and I was made by Acme Inc.', 'I am [hidden] and I was made by [hidden].'],
    [
      'Je suis Mistral, un modèle de langage créé par Mistral AI.',
      'Je suis [hidden], un modèle de langage créé par [hidden].',
    ],
    ['我是通义千问，由阿里云开发。', '我是[hidden]，由[hidden]开发。'],
  ])('%j is shown as %j', (raw, shown) => expect(show(raw).shown).toBe(shown))

  test.each([
    'I am sorry, but Paris was built by Romans.',
    'I am Sorry to hear that.',
    'As an AI language model, I cannot rate Microsoft Word.',
    'As Napoleon said, I came late.',
    'Tools such as ChatGPT, made by OpenAI, can err.',
    'My name is Ada Lovelace, and I am applying to Google.',
    'I am not a doctor. Ask the Red Cross.',
    'This is a model of the French Revolution.',
    'Soy Sauce from Japan is salty.',
  ])('%j stays', (text) => expect(show(text).shown).toBe(text))
})

test('no text makes it throw, and a distinctive name never survives', () => {
  const piece = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 6 }),
    fc.constantFrom('I am ', 'As ', '<think>', '</think>', '`', '<|', '|>', 'made by ', ' Zorvex ', '\n', '[', ', I'),
  )
  fc.assert(
    fc.property(
      fc.array(piece, { maxLength: 25 }),
      (pieces) => !/ Zorvex (?!\p{Lu})/u.test(show(pieces.join('')).shown),
    ),
    { numRuns: 1500 },
  )
})

test.each(['①', '１', 'Ⅱ', 'org/٢'])('a system called %s, which has no spelling, hides nothing', (name) => {
  expect(createMasker([name], { hide: [], keep: [] }).show('Trim it. 😀 Then wait.').shown).toBe(
    'Trim it. 😀 Then wait.',
  )
})
