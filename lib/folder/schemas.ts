import { z } from 'zod'
import { LIMITS } from '../domain/limits'
import { quotesSchema } from '../domain/quotes'
import { idSchema as id } from '../domain/settings'
import { TURN_ROLES } from '../domain/study'

const isNumeral = (value: unknown): value is string =>
  typeof value === 'string' && /^\s*-?\d+(?:\.\d+)?\s*$/.test(value)
/** "1.250" in quotes is left as text, and refused: it is 1250 in half the world. */
const numeric = <T extends z.ZodType>(schema: T): z.ZodType<z.output<T>> =>
  z.preprocess(
    (value) => (isNumeral(value) && !/^\s*-?[1-9]\d{0,2}\.\d{3}\s*$/.test(value) ? Number(value) : value),
    schema,
  )

/** Dataframes write `null` for a field that a row lacks. */
export function row<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.output<z.ZodObject<Shape, z.core.$loose>>> {
  const fields = Object.keys(shape).filter((field) => field !== 'guess')
  return z.preprocess((value) => {
    const record = value as Record<string, unknown> | null
    for (const field of fields) if (record?.[field] === null) delete record[field]
    return value
  }, z.looseObject(shape))
}

const withDistinctIds = <T extends { id: string }>(item: z.ZodType<T>, most: number): z.ZodType<T[]> =>
  z
    .array(item)
    .max(most)
    .superRefine((items, context) => {
      const seen = new Set<string>()
      items.forEach(({ id: one }, at) => {
        if (seen.has(one)) context.addIssue({ code: 'custom', path: [at, 'id'], message: `repeats "${one}"` })
        seen.add(one)
      })
    })

const filled = z.string().regex(/\S/, 'must not be empty')
const amount = numeric(z.number().nonnegative()).optional()
const answerText = z
  .string()
  .max(LIMITS.answerCharacters, `is longer than the limit of ${LIMITS.answerCharacters} characters`)
const labels = z.record(z.string(), id)

const evidence = withDistinctIds(
  row({ id, text: z.string(), title: z.string().optional(), url: z.string().optional() }),
  LIMITS.passagesPerQuestion,
)

const fact = row({
  id,
  text: filled,
  weight: numeric(z.number().positive()).default(1),
  critical: z.boolean().default(false),
  required: z.boolean().default(true),
})

const images = z.array(filled).max(LIMITS.imagesPerTurn)
const turns = z
  .array(row({ role: z.enum(TURN_ROLES), text: answerText.default(''), images: images.optional() }))
  .max(LIMITS.turns)

/** In format 1 these were unknown fields, which could hold anything. */
export const CONVERSATION_FIELDS = {
  questions: { turns: turns.optional(), images: images.optional() },
  answers: {
    turns: turns.optional(),
    instructions: answerText.optional(),
    shown_turns: turns.optional(),
    shown_instructions: answerText.optional(),
  },
}

export const questionSchema = row({
  id,
  question: z.string(),
  ...CONVERSATION_FIELDS.questions,
  evidence: evidence.default([]),
  facts: withDistinctIds(fact, LIMITS.factsPerQuestion).default([]),
  tags: z.array(id).default([]),
  cluster: id.optional(),
  panel: id.optional(),
}).refine((given) => /\S/.test(given.question) || given.images?.length, {
  path: ['question'],
  message: 'must not be empty',
})

export const seedSchema = numeric(z.int()).default(0)
const runName = { system: id, seed: seedSchema }
const answerName = { ...runName, question: id }

export const runSchema = row({
  ...runName,
  aliases: z.array(id).max(100).optional(),
  class: z.string().optional(),
  contamination: z.string().optional(),
  exposed_questions: z.array(id).optional(),
  memory_bytes: amount,
  scores: z.record(z.string(), z.number().min(0).max(1)).optional(),
})

const answerSchema = row({
  ...answerName,
  text: answerText.optional(),
  error: z.unknown().optional(),
  evidence: evidence.optional(),
  citations: withDistinctIds(row({ id, source: id, claim: filled }), LIMITS.citationsPerAnswer).optional(),
  shown: answerText.optional(),
  ...CONVERSATION_FIELDS.answers,
  ttft_ms: amount,
  decode_tok_s: amount,
  prefill_tok_s: amount,
  energy_j: amount,
  input_tokens: amount,
  output_tokens: amount,
  cached_tokens: amount,
  reasoning_tokens: amount,
  cost_usd: amount,
})

const reviewSchema = row({
  ...answerName,
  reviewer: id,
  kind: z.enum(['human', 'model']),
  labels: labels.optional(),
  blind: z.boolean().optional(),
  copied: z.boolean().optional(),
  note: z.string().optional(),
  remarks: z
    .record(
      z.string(),
      z.object({ note: z.string().optional(), quote: z.string().optional(), quotes: quotesSchema.optional() }),
    )
    .optional(),
  guess: id.nullable().optional(),
  probabilities: z.record(z.string(), z.record(z.string(), z.number().nonnegative())).optional(),
  variant: z.enum(['reordered', 'no_evidence']).optional(),
  after_consensus: z.array(z.string()).optional(),
  late: z.boolean().optional(),
  unasked: z.array(z.string()).optional(),
  via: z.string().optional(),
})

const adjudicationSchema = row({
  ...answerName,
  by: z.array(id).min(1, 'must name someone'),
  labels: z.record(z.string(), id.nullable()).refine((given) => Object.keys(given).length > 0, 'must label a check'),
  reason: filled,
  blind: z.boolean().optional(),
  via: z.string().optional(),
})

export const amendmentSchema = row({
  date: z.string(),
  change: z.string().default(''),
  reason: filled,
  by: z.string().optional(),
  seen_results: z.boolean().optional(),
})

export const eventSchema = z.looseObject({
  date: z.iso.datetime(),
  type: z.string(),
  by: z.string().nullable(),
  via: z.enum(['page', 'token', 'command']),
  answer: z.object(answerName).optional(),
  pair: z.object({ question: id, seed: seedSchema, a: id, b: id }).optional(),
})

export const ROW_SCHEMAS = {
  questions: questionSchema,
  runs: runSchema,
  answers: answerSchema,
  reviews: reviewSchema,
  adjudications: adjudicationSchema,
}
