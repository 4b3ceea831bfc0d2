import { z } from 'zod'
import { idSchema } from '../../domain/settings'
import { nothing } from '../fields'
import * as studies from '../studies'
import type { Route } from './route'

export const SIGHT_ROUTES = {
  report: { summary: 'Read the results; the look is recorded', input: nothing, reply: studies.results },
  agreement: {
    summary: 'Read the agreement figures, which locks your reviews',
    input: nothing,
    reply: studies.agreementView,
  },
  unblind: {
    summary: 'Unblind yourself to one answer, to all of a system’s, or to those in one cell of a judge’s audit',
    input: studies.consent.extend({
      answer: z.uuid().optional(),
      system: idSchema.optional(),
      cell: studies.judgeCell.optional(),
    }),
    reply: nothing,
  },
} as const satisfies Record<string, Route>
