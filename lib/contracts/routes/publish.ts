import { z } from 'zod'
import { idSchema, releaseNameSchema } from '../../domain/settings'
import { LABEL_SETS } from '../../present/label-sets'
import { nothing, reason, withReason } from '../fields'
import * as studies from '../studies'
import { file, type Route } from './route'

const humanLabels = z.boolean().optional().describe('False leaves them out, so that downloading it unblinds nobody')

export const PUBLISH_ROUTES = {
  export: {
    summary: 'Download the study folder as a zip',
    input: studies.consent.extend({ human_labels: humanLabels }),
    reply: file,
  },
  exportLabels: {
    summary: 'Download final labels, every review, the disputes or the preferences, as a tidy table',
    input: studies.consent.extend({
      set: z.enum([...LABEL_SETS, 'preferences']).default('final'),
      format: z.enum(['csv', 'xlsx', 'jsonl']).default('csv'),
      system: idSchema.optional(),
      tag: idSchema.optional(),
      check: idSchema.optional(),
      texts: z.boolean().optional().describe('Adds the question’s text and the answer’s shown text to each row'),
    }),
    reply: file,
  },
  exportResults: {
    summary: 'Download the results table',
    input: z.object({ format: z.enum(['md', 'csv', 'xlsx']).default('md') }),
    reply: file,
  },
  releases: {
    summary: 'List the releases, newest first',
    input: nothing,
    reply: z.object({ releases: z.array(studies.release) }),
  },
  freeze: {
    summary: 'Freeze a release',
    input: z.object({
      release: releaseNameSchema,
      official: z.boolean().default(false).describe('Refuse if a gate fails'),
      preview: z.boolean().optional().describe('Refuse if every gate passes'),
      human_labels: humanLabels,
      supersedes: releaseNameSchema.optional(),
      reason: reason.optional(),
    }),
    reply: studies.release,
  },
  downloadRelease: { summary: 'Download a release as a zip', input: studies.consent, reply: file },
  verifyRelease: {
    summary: 'Verify the stored copy of a release against its digest',
    input: nothing,
    reply: studies.verification,
  },
  withdrawRelease: { summary: 'Mark a release as withdrawn', input: withReason, reply: nothing },
} as const satisfies Record<string, Route>
