import { z } from 'zod'
import { reportSchema, wordedReportSchema } from '../domain/report-schema'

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

const disputed = z.array(
  z.object({ question: z.string(), fact: z.string().optional(), units: z.int(), disagreements: z.int() }),
)
const preferences = z.array(
  z.object({ id: z.string(), units: z.int(), disagreements: z.int(), percent: z.number().nullable() }),
)
export const agreementView = z.object({
  groups: reportSchema.shape.agreement,
  preferences,
  facts: disputed,
  questions: disputed,
})

export const results = wordedReportSchema.omit({ agreement: true })

export const release = z.object({
  release: z.string(),
  status: z.enum(['preview', 'official']).nullable().describe('Null where it would tell a reviewer of disputes'),
  digest: z.string(),
  bytes: z.int().nullable().describe('Null until you are unblinded to its labels'),
  human_labels: z.boolean(),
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

export const consent = z.object({ unblind: z.boolean().default(false) })

export type AgreementView = z.infer<typeof agreementView>
export type ReleaseView = z.infer<typeof release>
