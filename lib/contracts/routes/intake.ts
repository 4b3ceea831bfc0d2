import { z } from 'zod'
import { amending, nothing, object, was } from '../fields'
import { inspection } from '../mapping'
import * as imports from '../imports'
import type { Route } from './route'

export const INTAKE_ROUTES = {
  import: {
    summary: 'Create a study from files, or add to one',
    input: imports.importRequest,
    multipart: true,
    reply: imports.importSummary,
  },
  inspect: {
    summary: 'Say how each table in some files would be read',
    input: imports.inspectRequest,
    multipart: true,
    reply: inspection,
  },
  saveQuestion: {
    summary: 'Change a question, its facts or its evidence',
    input: z.object({ question: object, was, ...amending }),
    reply: nothing,
  },
} as const satisfies Record<string, Route>
