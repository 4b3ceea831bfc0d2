import { z } from 'zod'
import { reportSchema, wordedReportSchema } from '../domain/report-schema'
import { studyNameSchema } from '../domain/settings'
import { reason } from './fields'
import { mapping } from './mapping'

export const studyList = z.object({
  studies: z.array(
    z.object({
      name: z.string(),
      title: z.string(),
      roles: z.array(z.string()),
      closed: z.boolean(),
      archived: z.boolean(),
    }),
  ),
  /** For an administrator: studies made on the command line that nobody owns yet. */
  unowned: z.array(z.string()),
})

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
})

export const importRequest = inspectRequest.extend({
  dry_run: z.stringbool().default(false),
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
  }),
  changes: z.array(z.string()),
  /** Files whose names do not say what they hold. */
  unread: z.array(z.string()),
  notes: z.array(z.string()),
  /** Questions that have no facts. */
  without_facts: z.int(),
  retired: z.object({ answers: z.int(), judge_reviews: z.int() }),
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
  review_seconds: z.number(),
  lone_system: z.boolean(),
})

const disputed = z.array(
  z.object({ question: z.string(), fact: z.string().optional(), units: z.int(), disagreements: z.int() }),
)
export const agreementView = z.object({ groups: reportSchema.shape.agreement, facts: disputed, questions: disputed })

export const results = wordedReportSchema.omit({ agreement: true })

export const release = z.object({
  release: z.string(),
  status: z.enum(['preview', 'official']),
  digest: z.string(),
  bytes: z.int(),
  frozen_at: z.string(),
  supersedes: z.string().nullable(),
  reason: z.string().nullable().describe('Why it supersedes another, or else its note'),
  superseded_by: z.string().nullable(),
  withdrawn: z.object({ at: z.string(), reason: z.string() }).nullable(),
})

/** Only whether each check passed: a finding could quote labels. */
export const verification = z.object({
  passed: z.boolean(),
  checks: z.array(z.object({ id: z.string(), claim: z.string(), passed: z.boolean(), checked: z.boolean() })),
})

/** One cell of a judge's confusion matrix: people's label, and the judge's or `no_label`. */
export const judgeCell = z.object({ judge: z.string(), group: z.string(), truth: z.string(), label: z.string() })

export const consent = z.object({ unblind: z.boolean().default(false) })

export type ImportSummary = z.infer<typeof importSummary>
export type JudgeCell = z.infer<typeof judgeCell>
export type AgreementView = z.infer<typeof agreementView>
export type ReleaseView = z.infer<typeof release>
