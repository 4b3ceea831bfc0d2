import { z } from 'zod'
import { LIMITS } from '../../domain/limits'
import { MIXED_AS } from '../../domain/mixing'
import { crowdLink, linkRequest, personRow, seats } from '../crowds'
import { nothing } from '../fields'
import { file, type Route } from './route'

export const CROWD_ROUTES = {
  links: {
    summary: 'List the links that admit participants',
    input: nothing,
    reply: z.object({ links: z.array(crowdLink) }),
  },
  createLink: { summary: 'Make a link that admits reviewers with no account', input: linkRequest, reply: crowdLink },
  changeLink: {
    summary: 'Close or reopen a link, or change its number of seats',
    input: z.object({ seats: seats.optional(), closed: z.boolean().optional() }),
    reply: nothing,
  },
  forgetBrowser: { summary: 'Let a participant go on in another browser', input: nothing, reply: nothing },
  people: { summary: 'Who did how much', input: nothing, reply: z.object({ people: z.array(personRow) }) },
  exportPeople: {
    summary: 'Download the table of who did how much',
    input: z.object({ format: z.enum(['csv', 'xlsx', 'jsonl']).default('csv') }),
    reply: file,
  },
  eraseIds: {
    summary: 'Erase the ids of participants who are no longer at work, and close the links',
    input: nothing,
    reply: z.object({ erased: z.int(), kept: z.int() }),
  },
  mixIn: {
    summary: 'Mix decided answers into the queues, as attention checks or as cover for a lone system; 0 stops it',
    input: z.object({ as: z.enum(MIXED_AS), count: z.int().min(0).max(LIMITS.mixedAnswers) }),
    reply: z.object({ answers: z.int() }),
  },
  usePractice: {
    summary: 'Use an answer with right labels for practice, or as an attention check',
    input: z.object({ use: z.enum(['practice', 'attention']) }),
    reply: nothing,
  },
} as const satisfies Record<string, Route>
