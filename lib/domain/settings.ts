import { z } from 'zod'
import { unique } from './collections'
import { METRICS } from './metrics'

export const FORMAT = 2

const distinct = (values: unknown[]): boolean => new Set(values).size === values.length

/** A bare number is accepted because spreadsheets and dataframes turn numeric ids into numbers. */
export const idSchema = z.preprocess(
  (value) => (typeof value === 'number' ? String(value) : value),
  z
    .string()
    .trim()
    .min(1, 'must not be empty')
    .max(250)
    .regex(/^[^\p{Cc}\p{Cs}]*$/u, 'must not hold control characters'),
)

export const studyNameSchema = z
  .string()
  .max(64)
  .regex(/^[a-z0-9][a-z0-9-]*$/, 'use lower-case letters, digits and hyphens')

const share = z.number().min(0).max(1)
const names = z.array(z.string().trim().min(1))

const customCheck = z
  .looseObject({
    id: idSchema,
    prompt: z.string().min(1),
    options: z.array(idSchema).min(2).max(100).refine(distinct, 'repeats an option'),
    values: z.array(z.number().min(-1e9).max(1e9).nullable()).optional(),
    tolerance: z.number().nonnegative().optional(),
    descriptions: z.array(z.string().max(2000)).optional(),
  })
  .superRefine(({ options, values, tolerance, descriptions }, context) => {
    const fail = (field: string, message: string): void => context.addIssue({ code: 'custom', path: [field], message })
    for (const [field, list] of Object.entries({ values, descriptions }))
      if (list && list.length !== options.length) fail(field, `needs one for each of the ${options.length} options`)
    if (values && new Set(values.filter((value) => value !== null)).size < 2)
      fail('values', 'needs two different numbers')
    if (tolerance && !values) fail('tolerance', 'needs values')
  })

const preferences = z
  .array(z.looseObject({ id: idSchema, prompt: z.string().min(1) }))
  .max(20)
  .refine((prompts) => distinct(prompts.map(({ id }) => id)), 'repeats an id')

const sample = z.looseObject({ share: z.number().gt(0).max(1), seed: idSchema, grown: z.int().min(0).optional() })

export const figureSchema = z.union(
  [z.enum([...METRICS, 'composite']), z.templateLiteral([z.enum(['custom:', 'preference:']), z.string()])],
  `must be one of ${METRICS.join(', ')}, composite, custom:ID or preference:ID`,
)

const composite = z.looseObject({
  tiers: z
    .array(z.looseObject({ id: idSchema, weight: z.number().nonnegative(), inputs: names.min(1) }))
    .refine((tiers) => tiers.some((tier) => tier.weight > 0), 'needs a tier with a weight above 0'),
  excellence: z.looseObject({ share, conditions: names, inputs: names.min(1) }).nullish(),
  critical: z.array(z.looseObject({ input: z.string(), floor: share, caused_by: names.default([]) })).default([]),
  ceilings: z.array(z.looseObject({ id: idSchema, max: share, requires: names })).default([]),
})

export const settingsSchema = z
  .looseObject({
    format: z.literal([1, FORMAT]),
    name: studyNameSchema,
    title: z.string().max(200).default(''),
    guidelines: z.string().max(100_000).default(''),
    scope: z.string().max(1000).default(''),
    rubric: z
      .looseObject({
        safety: z.boolean().default(true),
        /** While it is unset, they are looked for, and count if any answer has one. */
        citations: z.boolean().optional(),
        partial_credit: share.nullable().default(null),
        checks: z
          .array(customCheck)
          .refine((checks) => distinct(checks.map((check) => check.id)), 'repeats a check id')
          .default([]),
        preferences: preferences.optional(),
      })
      .prefault({}),
    review: z
      .looseObject({
        reviewers: z.int().min(1).max(25).default(2),
        resolve: z.enum(['adjudication', 'majority']).default('adjudication'),
        pass_mark: share.default(0),
        guesses: z.int().min(0).max(100).default(0),
        max_per_person: z.int().min(1).max(1e9).nullish(),
        sample: sample.optional(),
        opponents: z.int().min(1).max(1000).optional(),
        show_instructions: z.boolean().optional(),
      })
      .prefault({}),
    official: z
      .looseObject({
        seeds: z.array(z.int()).default([]),
        same: names.default([]),
        require: z.record(z.string(), z.unknown()).default({}),
        measured: names.default([]),
        disclose: names.default(['model_revision', 'contamination']),
        rank_by: figureSchema.default('strict_pass'),
      })
      .prefault({}),
    statistics: z
      .looseObject({
        draws: z.int().min(0).max(100_000).default(10_000),
        seed: z.int().default(1),
        ece_bins: z.int().min(1).max(1000).default(10),
      })
      .prefault({}),
    composite: composite.nullable().default(null),
    masks: z.object({ hide: names.default([]), keep: names.default([]) }).prefault({}),
  })
  .refine((settings) => settings.official.rank_by !== 'composite' || settings.composite, {
    path: ['official', 'rank_by'],
    message: 'is "composite", but the study defines no composite',
  })
  .superRefine(({ rubric, official, composite: rules }, context) => {
    const fail = (path: string[], message: string): void => context.addIssue({ code: 'custom', path, message })
    const scales = rubric.checks.filter(({ values }) => values)
    const rankable = [
      ...scales.map(({ id }) => `custom:${id}`),
      ...(rubric.preferences ?? []).map(({ id }) => `preference:${id}`),
    ]
    if (official.rank_by.includes(':') && !rankable.includes(official.rank_by))
      fail(['official', 'rank_by'], `is "${official.rank_by}", but the rubric has no such scale or preference`)
    const inputs = rules ? inputsOf(rules) : []
    for (const { id } of scales.filter(({ values }) => values!.includes(null))) {
      const message = `cannot use "custom:${id}", which has an option with no value: a system could win by dodging the hard questions`
      if (official.rank_by === `custom:${id}`) fail(['official', 'rank_by'], message)
      if (inputs.some((input) => `/${input}`.endsWith(`/custom:${id}`))) fail(['composite'], message)
    }
  })

export type Settings = z.infer<typeof settingsSchema>
export type Rubric = Settings['rubric']
export type CustomCheck = Rubric['checks'][number]
export type ReviewRules = Settings['review']
export type CompositeRules = z.infer<typeof composite>

export const releaseNameSchema = z
  .string()
  .max(80)
  .regex(/^[A-Za-z0-9][A-Za-z0-9._+-]*$/, 'use letters, digits, dots and hyphens, as in preview-v0.1.0')

export const inputsOf = (rules: CompositeRules): string[] =>
  unique([
    ...rules.tiers.flatMap((tier) => tier.inputs),
    ...(rules.excellence ? [...rules.excellence.conditions, ...rules.excellence.inputs] : []),
    ...rules.critical.flatMap((critical) => [critical.input, ...critical.caused_by]),
    ...rules.ceilings.flatMap((ceiling) => ceiling.requires),
  ])

export const allowsCitations = (rubric: Rubric): boolean => rubric.citations !== false

export const withCitations = (settings: Settings, citations: boolean): Settings => ({
  ...settings,
  rubric: { ...settings.rubric, citations },
})

/** A scale with an option that has no value cannot rank: a system could win by dodging the hard questions. */
export const rankableScales = (checks: CustomCheck[]): `custom:${string}`[] =>
  checks.flatMap(({ id, values }) => (id && values && !values.includes(null) ? [`custom:${id}` as const] : []))

/** For how many questions an owner should be asked to write facts: none, where a study has no facts and measures something else. */
export function factsWanted({ rubric, official }: Settings, withoutFacts: number, questions: number): number {
  const isSafetyAlone = rubric.safety && rubric.citations === false
  const measuresOtherwise =
    isSafetyAlone ||
    rubric.checks.length > 0 ||
    !!rubric.preferences?.length ||
    /^(?:safety|citation_)/.test(official.rank_by)
  const ranksByFacts = official.rank_by === 'recall' || official.rank_by === 'critical_coverage'
  return withoutFacts === questions && measuresOtherwise && !ranksByFacts ? 0 : withoutFacts
}
