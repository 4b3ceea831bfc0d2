import { z } from 'zod'
import { idSchema } from '../../domain/settings'
import { nothing, withReason } from '../fields'
import { importRequest } from '../imports'
import * as work from '../work'
import { file, type Route } from './route'

export const WORK_ROUTES = {
  queue: {
    summary: 'Hold your next few answers',
    input: z.object({ changes_read: z.int().nonnegative().optional() }),
    reply: work.queue,
  },
  image: { summary: 'An image of a question that you may read', input: nothing, reply: file },
  history: { summary: 'List your reviews or resolutions, newest first', input: work.historyQuery, reply: work.history },
  assignment: { summary: 'Read one of your reviews', input: nothing, reply: work.pastReview },
  review: { summary: 'Submit or revise a review, and get your queue', input: work.reviewRequest, reply: work.queue },
  reviewLater: { summary: 'Move an answer to the end of your queue', input: nothing, reply: work.queue },
  recuseReview: { summary: 'Give an answer up', input: withReason, reply: work.queue },
  flag: { summary: 'Tell the owners that a question is flawed', input: withReason, reply: nothing },
  guesses: {
    summary: 'Finish reviewing, and get an answer whose system to guess',
    input: nothing,
    reply: work.guessing,
  },
  guess: {
    summary: 'Guess an answer’s system, or send null',
    input: z.object({ guess: z.string().nullable() }),
    reply: work.guessing,
  },
  practice: { summary: 'Get your next practice answer', input: nothing, reply: work.practiceRound },
  attempt: {
    summary: 'Label a practice answer, and see its right labels',
    input: work.practiceKey.pick({ labels: true }),
    reply: work.explained,
  },
  disputes: {
    summary: 'Hold your next few disputes. Once those on your own answers are due, this finishes you',
    input: z.object({ stay: z.boolean().optional().describe('Do not finish me') }),
    reply: work.disputeQueue,
  },
  dispute: { summary: 'Read one of your resolutions', input: nothing, reply: work.pastDispute },
  resolve: {
    summary: 'Resolve a dispute, or propose or confirm a consensus',
    input: work.resolutionRequest,
    reply: work.disputeQueue,
  },
  resolveLater: { summary: 'Move a dispute to the end of your queue', input: nothing, reply: work.disputeQueue },
  recuseDispute: {
    summary: 'Give a dispute up, or say that you cannot agree',
    input: withReason,
    reply: work.disputeQueue,
  },
  addPractice: {
    summary: 'Add one of the study’s answers to the practice round, or a text for a question',
    input: z.object({
      answer: z.uuid().optional(),
      question: idSchema.optional(),
      text: z.string().optional(),
      rival: z.string().optional().describe('A second text, which makes it a pair'),
    }),
    reply: nothing,
  },
  importPractice: {
    summary: 'Add practice answers from JSON Lines',
    input: importRequest.pick({ files: true }),
    multipart: true,
    reply: nothing,
  },
  labelPractice: {
    summary: 'Give a practice answer its right labels and explanations',
    input: work.practiceKey,
    reply: nothing,
  },
  removePractice: { summary: 'Take an answer out of the practice round', input: nothing, reply: nothing },
  admit: { summary: 'Let a member review without passing the practice round', input: nothing, reply: nothing },
} as const satisfies Record<string, Route>
