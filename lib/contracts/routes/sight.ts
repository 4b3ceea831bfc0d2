import { z } from 'zod'
import { STAGES } from '../../domain/stages'
import { nothing } from '../fields'
import * as studies from '../studies'
import type { Route } from './route'

export const SIGHT_ROUTES = {
  status: {
    summary: 'Read the progress and the gates. What your role or stage does not allow is null',
    input: nothing,
    reply: z.object({
      status: studies.results.shape.status.nullable(),
      reviews: z.object({ done: z.int(), of: z.int() }),
      disputes: z.object({ resolved: z.int(), of: z.int() }).nullable(),
      gates: studies.results.shape.gates.nullable(),
    }),
  },
  stage: {
    summary: 'Read your stage, and what moving on would cost',
    input: nothing,
    reply: z.object({
      stage: z.enum(STAGES),
      answers: z.object({ left: z.int(), needing_you: z.int(), held_by_others: z.int() }),
      disputes: z.object({
        needing_you: z.int(),
        at_most: z.boolean().describe('It counts answers that you reviewed, disputed or not'),
      }),
      reviewers: z
        .array(z.object({ pseudonym: z.string(), name: z.string(), unblinded: z.boolean() }))
        .describe('For an owner: who could work in a new round'),
    }),
  },
  finish: { summary: 'Finish reviewing: your reviews become final', input: nothing, reply: nothing },
  report: {
    summary:
      'Read the results, as far as your stage allows. Once nothing is left to review or resolve, this unblinds you',
    input: nothing,
    reply: studies.results,
  },
  agreement: {
    summary: 'Read the agreement figures, which finishes you if you have reviewed',
    input: nothing,
    reply: studies.agreementView,
  },
  unblind: {
    summary: 'Unblind yourself to every answer that the study has now',
    input: studies.consent.strict(),
    reply: nothing,
  },
} as const satisfies Record<string, Route>
