import { z } from 'zod'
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

const customCheck = z.looseObject({
  id: idSchema,
  prompt: z.string().min(1),
  options: z.array(idSchema).min(2).max(100).refine(distinct, 'repeats an option'),
})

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
        citations: z.boolean().default(true),
        partial_credit: share.nullable().default(null),
        checks: z
          .array(customCheck)
          .refine((checks) => distinct(checks.map((check) => check.id)), 'repeats a check id')
          .default([]),
      })
      .prefault({}),
    review: z
      .looseObject({
        reviewers: z.int().min(1).max(25).default(2),
        resolve: z.enum(['adjudication', 'majority']).default('adjudication'),
        pass_mark: share.default(0),
        guesses: z.int().min(0).max(100).default(0),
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
        rank_by: z.enum([...METRICS, 'composite']).default('strict_pass'),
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

export type Settings = z.infer<typeof settingsSchema>
export type Rubric = Settings['rubric']
export type ReviewRules = Settings['review']
export type CompositeRules = z.infer<typeof composite>

export const releaseNameSchema = z
  .string()
  .max(80)
  .regex(/^[A-Za-z0-9][A-Za-z0-9._+-]*$/, 'use letters, digits, dots and hyphens, as in preview-v0.1.0')
