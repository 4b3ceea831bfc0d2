import { z } from 'zod'
import { idSchema } from '../../domain/settings'
import { amending, line, nothing, object, reason, was, withReason } from '../fields'
import { budget, sampleSet } from '../sample'
import type { Route } from './route'

const correction = z.object({
  system: idSchema,
  seed: z.int().default(0),
  question: idSchema,
  checks: z.array(z.string()).min(1, 'name at least one check'),
})

export const AMEND_ROUTES = {
  excludeQuestion: {
    summary: 'Exclude a question, for every system',
    input: z.object({ question: idSchema, reason }),
    reply: nothing,
  },
  setState: {
    summary: 'Close or reopen review, or archive the study',
    input: z.object({ closed: z.boolean().optional(), archived: z.boolean().optional() }),
    reply: nothing,
  },
  deleteStudy: {
    summary: 'Delete a study for good; confirm with its name',
    input: z.object({ confirm: z.string() }),
    reply: nothing,
  },
  saveSettings: {
    summary: 'Change fields of study.json; an amendment needs a reason',
    input: z.object({ settings: object, was, ...amending }),
    reply: nothing,
  },
  setSample: {
    summary: 'Set the sample to the largest that a budget of reviews or hours covers, or stop at the finished waves',
    input: budget,
    reply: sampleSet,
  },
  saveRun: {
    summary: 'Set the details of a run, and with `all_seeds` make the same changes to its system’s other runs',
    input: z.object({ run: object, was, all_seeds: z.boolean().optional(), reason: reason.optional() }),
    reply: nothing,
  },
  withdrawSystem: {
    summary: 'Retire every run of a system',
    input: z.object({ system: idSchema, reason }),
    reply: nothing,
  },
  sendBack: {
    summary: 'Send checks of an answer back, to be resolved by someone who is blind to it',
    input: correction.extend({ reason }),
    reply: nothing,
  },
  cancelSendBack: {
    summary: 'Cancel sending checks back, before they are resolved',
    input: correction,
    reply: nothing,
  },
  decideMask: {
    summary: 'Hide or keep a doubtful word or removed text; null takes the decision back',
    input: z.object({ word: line(250), hide: z.boolean().nullable() }),
    reply: nothing,
  },
  closeFlag: { summary: 'Mark a flag on a question as dealt with', input: nothing, reply: nothing },
  setAside: { summary: 'Set aside all of one person’s reviews', input: withReason, reply: nothing },
} as const satisfies Record<string, Route>
