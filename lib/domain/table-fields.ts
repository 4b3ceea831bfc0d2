export const TABLE_KINDS = [
  'answers',
  'wide',
  'questions',
  'facts',
  'evidence',
  'runs',
  'reviews',
  'adjudications',
  'votes',
  'pairs',
  'skip',
] as const
export type TableKind = (typeof TABLE_KINDS)[number]

export const FACT_SPLITS = ['auto', 'lines', 'bars', 'semicolons', 'none'] as const
export type FactSplit = (typeof FACT_SPLITS)[number]

/** How an owner had a table read. A later one with its columns is read in the same way. */
export interface KeptMapping {
  kind: TableKind
  columns: Record<string, string>
  names?: Record<string, string>
  split?: FactSplit
}

/** Fields that several columns can be. */
export const REPEATABLE = [
  'facts',
  'critical_facts',
  'evidence',
  'images',
  'tags',
  'answers_of_system',
  'label_for_check',
  'keep',
  'ignore',
]

export const MEASURED = [
  'ttft_ms',
  'decode_tok_s',
  'prefill_tok_s',
  'energy_j',
  'input_tokens',
  'output_tokens',
  'cached_tokens',
  'reasoning_tokens',
  'cost_usd',
]

/** Each field, with the other names that its column goes by. */
type Synonyms = Record<string, string[]>

const own = (...fields: string[]): Synonyms => Object.fromEntries(fields.map((field) => [field, []]))

const ASKED: Synonyms = {
  question_id: ['qid', 'prompt_id', 'query_id', 'item_id', 'sample_id', 'topic_id'],
  question: ['prompt', 'query', 'input', 'instruction', 'question_text'],
}
const SAID: Synonyms = {
  messages: ['conversation', 'conversations', 'history', 'chat', 'dialogue', 'turns'],
  instructions: ['system_prompt', 'system_message'],
  images: ['image', 'image_path', 'image_file', 'picture', 'photo'],
}
const ABOUT: Synonyms = {
  evidence: ['context', 'contexts', 'passage', 'passages', 'sources', 'documents'],
  facts: ['fact', 'key_facts', 'expected_facts', 'required_facts', 'nuggets', 'key_points'],
  critical_facts: ['critical_fact'],
  tags: ['tag', 'category', 'categories', 'topic'],
  ...own('cluster', 'panel'),
}
const RUN: Synonyms = {
  system: ['model', 'model_name', 'model_id', 'system_name', 'llm', 'provider'],
  seed: ['epoch', 'trial', 'repeat'],
}
const LABELLED: Synonyms = {
  ...RUN,
  ...ASKED,
  labels: [],
  check: ['criterion', 'dimension'],
  label: ['rating'],
  blind: [],
  label_for_check: [],
}

/** "Model A", "left model" and "model 1" are one side. */
const sided = (sides: string[], ...nouns: string[]): string[] =>
  sides.flatMap((side) => nouns.flatMap((noun) => [`${noun}_${side}`, `${side}_${noun}`]))
const [FIRST, SECOND] = [
  ['a', 'left', '1'],
  ['b', 'right', '2'],
]
const PAIRED: Synonyms = {
  ...ASKED,
  seed: RUN.seed!,
  system_a: ['a', 'left', ...sided(FIRST, 'model', 'system')],
  system_b: ['b', 'right', ...sided(SECOND, 'model', 'system')],
}
const ANSWER = ['response', 'answer', 'output', 'text', 'completion', 'conversation']

/** Besides these, a column can be kept as an extra field (`keep`) or left out (`ignore`). */
export const FIELDS: Record<TableKind, Synonyms> = {
  answers: {
    ...RUN,
    ...ASKED,
    ...SAID,
    text: [
      'response',
      'answer',
      'output',
      'completion',
      'generation',
      'prediction',
      'model_output',
      'model_response',
      'reply',
    ],
    ...ABOUT,
    ...own('error', 'citations', 'shown', ...MEASURED),
    input_tokens: ['prompt_tokens'],
    output_tokens: ['completion_tokens'],
    cost_usd: ['cost'],
  },
  wide: { ...ASKED, ...SAID, seed: RUN.seed!, ...ABOUT, answers_of_system: [] },
  questions: {
    ...ASKED,
    question: [...ASKED.question!, 'text'],
    messages: SAID.messages!,
    images: SAID.images!,
    ...ABOUT,
  },
  facts: { ...ASKED, id: ['fact_id'], text: ['fact', 'nugget', 'statement'], ...own('weight', 'critical', 'required') },
  evidence: {
    ...ASKED,
    id: ['source', 'source_id', 'passage_id'],
    text: ['passage', 'evidence', 'context'],
    ...own('title', 'url'),
  },
  runs: {
    ...RUN,
    ...own('aliases', 'class', 'model_revision', 'contamination', 'exposed_questions', 'memory_bytes', 'scores'),
  },
  reviews: {
    ...LABELLED,
    reviewer: ['annotator', 'rater', 'judge', 'labeller', 'labeler'],
    note: ['notes', 'comment'],
    ...own('kind', 'copied', 'guess', 'probabilities', 'variant', 'remarks'),
  },
  adjudications: { ...LABELLED, by: ['adjudicator'], reason: ['rationale'] },
  votes: {
    ...PAIRED,
    answer_a: sided(FIRST, ...ANSWER),
    answer_b: sided(SECOND, ...ANSWER),
    winner: ['vote', 'preference', 'preferred', 'choice', 'better', 'verdict', 'g1_winner'],
    winner_reordered: ['g2_winner'],
    a_won: ['winner_model_a', 'winner_a'],
    b_won: ['winner_model_b', 'winner_b'],
    tied: ['winner_tie'],
    reviewer: ['judge', 'judge_hash', 'worker', 'worker_id', 'annotator', 'rater', 'voter'],
    criterion: ['dimension'],
    tags: ABOUT.tags!,
    note: ['notes', 'comment'],
    ...own('turn', 'kind', 'blind'),
  },
  pairs: PAIRED,
  skip: {},
}

/** Whether a column holds the labels of one of the rubric's own checks. Its field is then that check's id. */
export const isRating = (field: string): boolean => field.startsWith('custom:')

/** All that a column can be. A sheet of answers may also say who rated each, and how. */
export function fieldsOf(kind: TableKind, checks: string[]): string[] {
  const ratings = ['answers', 'reviews', 'adjudications'].includes(kind) ? checks.map((id) => `custom:${id}`) : []
  const rater = kind === 'answers' && checks.length > 0 ? ['reviewer'] : []
  return [...Object.keys(FIELDS[kind]), ...rater, ...ratings, 'keep', 'ignore']
}

export const DATA_FILE = /\.(?:jsonl?|ndjson|csv|tsv|xlsx?|eval|jsonl\.txt)$/i
