import { z } from 'zod'
import { unique } from './collections'
import { METRICS } from './metrics'

export const FORMAT = 2

export const PATTERNS = {
  id: /^[^\p{Cc}\p{Cs}]*$/u,
  study: /^[a-z0-9][a-z0-9-]*$/,
  release: /^[A-Za-z0-9][A-Za-z0-9._+-]*$/,
}

/** The `params` of an issue that a rule here raises. */
export type SettingsFault =
  | {
      rule:
        | 'repeated_option'
        | 'repeated_check'
        | 'repeated_preference'
        | 'one_value'
        | 'no_values'
        | 'no_weight'
        | 'no_composite'
    }
  | { rule: 'one_per_option'; options: number }
  | { rule: 'no_figure' | 'dodgeable'; figure: string }

const issue = (
  params: SettingsFault,
  ...path: string[]
): { code: 'custom'; params: SettingsFault; path: string[] } => ({ code: 'custom', params, path })

const distinct = (values: unknown[]): boolean => new Set(values).size === values.length

/** A bare number is accepted because spreadsheets and dataframes turn numeric ids into numbers. */
export const idSchema = z.preprocess(
  (value) => (typeof value === 'number' ? String(value) : value),
  z.string().trim().min(1).max(250).regex(PATTERNS.id),
)

export const studyNameSchema = z.string().max(64).regex(PATTERNS.study)

const share = z.number().min(0).max(1)
const names = z.array(z.string().trim().min(1))

const customCheck = z
  .looseObject({
    id: idSchema,
    prompt: z.string().min(1),
    options: z
      .array(idSchema)
      .min(2)
      .max(100)
      .refine(distinct, issue({ rule: 'repeated_option' })),
    values: z.array(z.number().min(-1e9).max(1e9).nullable()).optional(),
    tolerance: z.number().nonnegative().optional(),
    descriptions: z.array(z.string().max(2000)).optional(),
  })
  .superRefine(({ options, values, tolerance, descriptions }, context) => {
    for (const [field, list] of Object.entries({ values, descriptions }))
      if (list && list.length !== options.length)
        context.addIssue(issue({ rule: 'one_per_option', options: options.length }, field))
    if (values && new Set(values.filter((value) => value !== null)).size < 2)
      context.addIssue(issue({ rule: 'one_value' }, 'values'))
    if (tolerance && !values) context.addIssue(issue({ rule: 'no_values' }, 'tolerance'))
  })

const preferences = z
  .array(z.looseObject({ id: idSchema, prompt: z.string().min(1) }))
  .max(20)
  .refine((prompts) => distinct(prompts.map(({ id }) => id)), issue({ rule: 'repeated_preference' }))

const sample = z.looseObject({ share: z.number().gt(0).max(1), seed: idSchema, grown: z.int().min(0).optional() })

export const figureSchema = z.union([
  z.enum([...METRICS, 'composite']),
  z.templateLiteral([z.enum(['custom:', 'preference:']), z.string()]),
])

const composite = z.looseObject({
  tiers: z
    .array(z.looseObject({ id: idSchema, weight: z.number().nonnegative(), inputs: names.min(1) }))
    .refine((tiers) => tiers.some((tier) => tier.weight > 0), issue({ rule: 'no_weight' })),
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
          .refine((checks) => distinct(checks.map((check) => check.id)), issue({ rule: 'repeated_check' }))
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
  .refine(
    (settings) => settings.official.rank_by !== 'composite' || settings.composite,
    issue({ rule: 'no_composite' }, 'official', 'rank_by'),
  )
  .superRefine(({ rubric, official, composite: rules }, context) => {
    const scales = rubric.checks.filter(({ values }) => values)
    const rankable = [
      ...scales.map(({ id }) => `custom:${id}`),
      ...(rubric.preferences ?? []).map(({ id }) => `preference:${id}`),
    ]
    if (official.rank_by.includes(':') && !rankable.includes(official.rank_by))
      context.addIssue(issue({ rule: 'no_figure', figure: official.rank_by }, 'official', 'rank_by'))
    const inputs = rules ? inputsOf(rules) : []
    for (const { id } of scales.filter(({ values }) => values!.includes(null))) {
      const fault = { rule: 'dodgeable', figure: `custom:${id}` } as const
      if (official.rank_by === fault.figure) context.addIssue(issue(fault, 'official', 'rank_by'))
      if (inputs.some((input) => `/${input}`.endsWith(`/${fault.figure}`))) context.addIssue(issue(fault, 'composite'))
    }
  })

export type Settings = z.infer<typeof settingsSchema>
export type Rubric = Settings['rubric']
export type CustomCheck = Rubric['checks'][number]
export type ReviewRules = Settings['review']
export type CompositeRules = z.infer<typeof composite>

export const releaseNameSchema = z.string().max(80).regex(PATTERNS.release)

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
