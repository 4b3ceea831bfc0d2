import { z } from 'zod'
import { studyNameSchema } from '../domain/settings'
import { object, reason } from './fields'
import { differences, mapping, side } from './mapping'

function fromJson(text: unknown): unknown {
  try {
    return JSON.parse(String(text))
  } catch {
    return text
  }
}

export const inspectRequest = z.object({
  files: z.array(z.file()).min(1, 'choose at least one'),
  study: studyNameSchema.optional(),
  /** JSON, as a form's fields are text. */
  mapping: z.preprocess(fromJson, mapping).optional(),
  /** JSON: any part of a study.json, for a new study whose files have none. */
  settings: z.preprocess(fromJson, object).optional(),
  /** Whose version of a question stands. Unset, it is the files' unless the study has changed it since. */
  prefer: side.optional(),
})

export const importRequest = inspectRequest.extend({
  dry_run: z.stringbool().default(false),
  /** Refuses to add to a study that exists. */
  only_new: z.stringbool().default(false),
  /** Reads a run that differs from the study's as its next seed. */
  another_seed: z.stringbool().default(false),
  replace_runs: reason.optional(),
  amend: reason.optional(),
})

export const importSummary = z.object({
  study: z.string(),
  created: z.boolean(),
  /** False where the study already held all of it. */
  changed: z.boolean(),
  dry_run: z.boolean(),
  added: z.object({
    questions: z.int(),
    runs: z.int(),
    answers: z.int(),
    reviews: z.int(),
    judge_reviews: z.int(),
    adjudications: z.int(),
    pairs: z.int(),
    preferences: z.int(),
  }),
  changes: z.array(z.string()),
  /** Files whose names do not say what they hold. */
  unread: z.array(z.string()),
  notes: z.array(z.string()),
  /** Questions that have no facts, unless the study needs none. */
  without_facts: z.int(),
  differences,
  /** `not_brought` are the answers of a replaced run that the files do not have. */
  retired: z.object({
    preferences: z.int(),
    answers: z.int(),
    not_brought: z.int(),
    reviews: z.int(),
    judge_reviews: z.int(),
  }),
  /** Human reviews of retired answers that go on counting, for an answer that reads the same. */
  kept_reviews: z.int(),
  /** Replacing answers that have the same text as before, and keep its labels. */
  unchanged_text: z.int(),
  systems: z.array(z.string()),
  seeds: z.array(z.int()),
  /** Answers that the study's runs still lack. */
  gaps: z.int(),
  failed: z.int(),
  twins: z.int(),
  citations: z.int(),
  masks: z.int(),
  doubtful: z.array(z.string()),
  reviews_wanted: z.int(),
  /** Those of them that are of pairs. */
  pair_reviews_wanted: z.int(),
  review_seconds: z.number(),
  suggests_sample: z.boolean(),
  lone_system: z.boolean(),
})

export type ImportSummary = z.infer<typeof importSummary>
