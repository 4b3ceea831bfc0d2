import { z } from 'zod'
import { GATE_IDS } from './gate-names'
import { perCoreMetric, type CoreMetric } from './metrics'
import { preferenceReport } from './preferences/report-schema'
import { figureSchema } from './settings'

const figure = z.number().nullable()
const estimate = z.object({
  value: figure,
  low: figure,
  high: figure,
  /** Why there is no value, with how many answers are absent or checks open. */
  missing: z
    .object({
      code: z.enum(['nothing', 'absent', 'open', 'open_pairs', 'unlinked', 'inputs', 'blind']),
      count: z.int(),
    })
    .optional(),
  least: z.number().optional(),
  most: z.number().optional(),
  present: z.object({ value: figure, answers: z.int() }).optional(),
  /** A scale's: how many answers have a value. */
  answers: z.int().optional(),
  /** Set on a sample's estimate: the weight λ of the judges' labels in it, and the figure by those alone. */
  judge_weight: z.number().optional(),
  judge_value: figure.optional(),
  rating: figure.optional(),
})
const custom = z.array(z.object({ id: z.string(), shares: z.record(z.string(), z.number()).nullable() }))

const byMetric = <T extends z.ZodType>(schema: T): z.ZodObject<Record<CoreMetric, T>, z.core.$catchall<T>> =>
  z.object(perCoreMetric(() => schema)).catchall(schema)
const values = byMetric(z.object({ value: figure }))
const rescored = z.array(z.object({ id: z.string(), metrics: values }))

const composite = z.object({
  core: z.number(),
  factor: z.number(),
  earned: z.number(),
  ceiling: z.number(),
  value: z.number(),
  low: figure,
  high: figure,
  inputs: z.array(z.object({ id: z.string(), value: z.number() })),
  tiers: z.array(z.object({ id: z.string(), value: z.number() })),
  excellence: z.object({ conditions: z.number(), value: z.number() }).nullable(),
  critical: z.array(z.object({ id: z.string(), factor: z.number(), waived_for: z.array(z.string()) })),
  bound_by: z.string().nullable(),
})

const telemetry = z.object({
  ttft_ms: figure,
  ttft_p95_ms: figure,
  decode_tok_s: figure,
  prefill_tok_s: figure,
  energy_j: figure,
  input_tokens: figure,
  output_tokens: figure,
  cached_tokens: figure,
  reasoning_tokens: figure,
  cost_usd: figure,
  cost_per_pass_usd: figure,
  memory_bytes: figure,
})

const places = z.object({ best: z.int(), worst: z.int() })

const system = z.object({
  id: z.string(),
  class: z.string().nullable(),
  seeds: z.array(z.int()),
  answers: z.int(),
  failed: z.int(),
  critical_failures: z.int().nullable(),
  /** The last two are left out for an owner who could tell systems apart by them. */
  decided: z.object({ humans: z.int(), judges: z.int(), automatic: z.int().optional(), open: z.int().optional() }),
  metrics: byMetric(estimate),
  rank: places.nullable(),
  telemetry,
  custom,
  slices: z.array(
    z.object({
      id: z.string(),
      answers: z.int(),
      metrics: values,
      custom,
    }),
  ),
  composite: composite.nullable(),
  sensitivity: z.object({ disputes: z.int(), low: z.number(), high: z.number(), place: z.int(), places }).nullable(),
})

const agreement = z.object({
  id: z.string(),
  units: z.int(),
  disagreements: z.int(),
  percent: z.number(),
  alpha: figure,
  alpha_interval: figure.optional(),
  alpha_ordinal: figure.optional(),
  fleiss: figure,
  ac1: figure,
  options: z.array(z.object({ id: z.string(), labels: z.int(), agreement: figure })),
  confusion: z.array(z.array(z.int())),
  pairs: z.array(z.object({ id: z.string(), units: z.int(), percent: z.number(), cohen: figure })),
})

const calibration = z.object({
  brier: figure,
  nll: figure,
  kl: figure,
  ece: figure,
  coverage_at_5: figure,
  aurc: figure,
  reliability: z.array(z.object({ count: z.int(), confidence: z.number(), accuracy: z.number() })).nullable(),
  risk_curve: z.array(z.object({ coverage: z.number(), risk: z.number() })).nullable(),
  escalation: z
    .array(z.object({ id: z.string(), escalated: z.number(), kept_accuracy: figure, combined_accuracy: z.number() }))
    .nullable(),
})

const judgeGroup = calibration.extend({
  id: z.string(),
  requested: z.int(),
  valid: z.int(),
  accuracy: z.number(),
  macro_f1: z.number(),
  options: z.array(z.string()),
  /** A row for each final label, and a column for each of the judge's, then one for none. */
  confusion: z.array(z.array(z.int())),
  reordered: z.object({ pairs: z.int(), both_correct: z.number(), flip: figure, half_l1: figure }).nullable(),
  no_evidence: z
    .object({
      pairs: z.int(),
      mean_confidence: figure,
      share_over_90: figure,
      entropy: figure,
      confidence_drop: figure,
    })
    .nullable(),
})

/** A system's figure by people on the sample alone, and by judges on every question. */
const correction = z.object({
  id: z.string(),
  people: z.number(),
  judges: figure,
  /** About how many more reviews would have made the interval as narrow as the judges' labels did. */
  saved: z.number(),
  /** Why those labels carry no weight. */
  unused: z.enum(['none', 'late', 'few', 'unrelated']).optional(),
})

const comparison = z.object({
  ahead: z.string(),
  behind: z.string(),
  difference: z.number(),
  p: z.number(),
  beats: z.boolean(),
})

const runs = { runs: z.array(z.object({ system: z.string(), seed: z.int() })), count: z.int(), of: z.int() }
const field = z.string()
const gateFault = z.discriminatedUnion('code', [
  z.object({ code: z.enum(['no_answers', 'one_reviewer', 'not_blind', 'hidden']) }),
  z.object({
    code: z.enum(['seeds_missing', 'seeds_unlisted']),
    seeds: z.array(z.int()),
    systems: z.array(z.string()),
    of: z.int(),
  }),
  z.object({ code: z.literal('answers_missing'), answers: z.int(), ...runs }),
  z.object({ code: z.enum(['reviews_missing', 'preferences_missing']), count: z.int(), of: z.int(), needed: z.int() }),
  z.object({ code: z.literal('unpaired'), count: z.int() }),
  z.object({ code: z.literal('small_sample'), count: z.int(), needed: z.int() }),
  z.object({ code: z.literal('disputed'), answers: z.int(), twins: z.boolean() }),
  z.object({ code: z.enum(['sent_back', 'unsound']), answers: z.int() }),
  z.object({ code: z.enum(['not_recorded', 'not_disclosed']), field, ...runs }),
  z.object({ code: z.literal('differs'), field, values: z.int() }),
  z.object({ code: z.literal('not_met'), field, value: z.unknown(), ...runs }),
  z.object({ code: z.literal('not_measured'), field, answers: z.int() }),
])

const gate = z.object({
  id: z.enum(GATE_IDS),
  passed: z.boolean(),
  /** The seeds, the number of reviewers or the fields that it asks for. */
  demands: z.array(z.union([z.string(), z.number()])),
  faults: z.array(gateFault),
})

export const reportSchema = z.object({
  format: z.literal(1),
  study: z.string(),
  status: z.enum(['preview', 'official']),
  /** Set where some human labels are left out, for someone who may not see them yet. */
  blind: z.literal(true).optional(),
  rank_by: figureSchema,
  questions: z.int(),
  clusters: z.int(),
  sample: z.object({ clusters: z.int(), of: z.int() }).optional(),
  /** How many questions those clusters have. */
  sampled_questions: z.int().optional(),
  estimates: z.array(z.object({ id: figureSchema, systems: z.array(correction) })).optional(),
  scales: z.array(z.object({ id: z.string(), min: z.number(), max: z.number() })).optional(),
  /** The custom checks' options in the rubric's order, which the keys of `shares` lose where they are numbers. */
  checks: z.array(z.object({ id: z.string(), options: z.array(z.string()) })).optional(),
  gates: z.array(gate),
  systems: z.array(system),
  comparisons: z.array(comparison),
  agreement: z.array(agreement),
  blinding: z
    .object({
      asked: z.int(),
      guessed: z.int(),
      right: z.int(),
      value: figure,
      low: figure,
      high: figure,
      chance: z.number(),
    })
    .nullable(),
  judges: z.array(
    z.object({
      id: z.string(),
      groups: z.array(judgeGroup),
      scales: z.array(z.object({ id: z.string(), units: z.int(), bias: z.number(), mae: z.number() })).optional(),
      systems: rescored,
    }),
  ),
  preferences: z.array(preferenceReport).optional(),
  /** For each system that lists exposed questions, every system's figures on the rest. */
  contamination: z.array(z.object({ id: z.string(), exposed: z.int(), unexposed: rescored })),
})

const wordedGateSchema = gate.extend({ detail: z.string() })
const wordedEstimate = estimate.extend({ reason: z.string().optional() })

/** As `score --json` and the API give it. */
export const wordedReportSchema = reportSchema.extend({
  gates: z.array(wordedGateSchema),
  systems: z.array(system.extend({ metrics: byMetric(wordedEstimate) })),
})

export type Report = z.infer<typeof reportSchema>
/** What the results pages show. Agreement is apart, because seeing it locks a reviewer's reviews. */
export type Results = Omit<Report, 'agreement'>
export type Gate = Report['gates'][number]
export type GateFault = z.infer<typeof gateFault>
export type SystemReport = z.infer<typeof system>
export type Estimate = z.infer<typeof estimate>
export type Values = z.infer<typeof values>
export type Composite = z.infer<typeof composite>
export type Telemetry = z.infer<typeof telemetry>
export type Correction = z.infer<typeof correction>
export type Comparison = z.infer<typeof comparison>
export type Agreement = z.infer<typeof agreement>
export type Calibration = z.infer<typeof calibration>
export type Judge = Report['judges'][number]
export type JudgeGroup = z.infer<typeof judgeGroup>
