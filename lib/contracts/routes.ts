import { z } from 'zod'
import { LABEL_SETS } from '../domain/label-sets'
import { idSchema, releaseNameSchema } from '../domain/settings'
import { email, issuedLink, line, nothing, password, reason, roles } from './fields'
import { inspection } from './mapping'
import type { Params, RouteName } from './paths'
import * as studies from './studies'
import * as work from './work'

export interface Route {
  summary: string
  /** The query of a GET, and otherwise the body. */
  input: z.ZodObject
  multipart?: true
  reply: z.ZodType
}

export interface Download {
  filename: string
  body: AsyncIterable<Uint8Array> | Iterable<Uint8Array>
}

export const file = z.custom<Download>()
const withReason = z.object({ reason })
/** Without `reopen`, a change that would reopen checks is refused with what it would reopen. */
const amending = { reason: reason.optional(), reopen: z.boolean().optional() }
const object = z.record(z.string(), z.unknown())

export const ROUTES = {
  queue: {
    summary: 'Hold your next few answers',
    input: z.object({ changes_read: z.int().nonnegative().optional() }),
    reply: work.queue,
  },
  history: { summary: 'List your reviews or resolutions, newest first', input: work.historyQuery, reply: work.history },
  assignment: { summary: 'Read one of your reviews', input: nothing, reply: work.pastReview },
  review: { summary: 'Submit or revise a review, and get your queue', input: work.reviewRequest, reply: work.queue },
  reviewLater: { summary: 'Move an answer to the end of your queue', input: nothing, reply: work.queue },
  recuseReview: { summary: 'Give an answer up', input: withReason, reply: work.queue },
  flag: { summary: 'Tell the owners that a question is flawed', input: withReason, reply: nothing },
  guesses: {
    summary: 'Lock your reviews, and get an answer whose system to guess',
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
  disputes: { summary: 'Hold your next few disputes', input: nothing, reply: work.disputeQueue },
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

  studies: { summary: 'List your studies', input: nothing, reply: studies.studyList },
  import: {
    summary: 'Create a study from files, or add to one',
    input: studies.importRequest,
    multipart: true,
    reply: studies.importSummary,
  },
  inspect: {
    summary: 'Say how each table in some files would be read',
    input: studies.inspectRequest,
    multipart: true,
    reply: inspection,
  },
  saveQuestion: {
    summary: 'Change a question, its facts or its evidence',
    input: z.object({ question: object, ...amending }),
    reply: nothing,
  },
  excludeQuestion: {
    summary: 'Exclude a question, for every system',
    input: z.object({ question: idSchema, reason }),
    reply: nothing,
  },
  addPractice: {
    summary: 'Add one of the study’s answers to the practice round, or a text for a question',
    input: z.object({ answer: z.uuid().optional(), question: idSchema.optional(), text: z.string().optional() }),
    reply: nothing,
  },
  importPractice: {
    summary: 'Add practice answers from JSON Lines',
    input: studies.importRequest.pick({ files: true }),
    multipart: true,
    reply: nothing,
  },
  labelPractice: {
    summary: 'Give a practice answer its right labels and explanations',
    input: work.practiceKey,
    reply: nothing,
  },
  removePractice: { summary: 'Take an answer out of the practice round', input: nothing, reply: nothing },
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
  claimStudy: {
    summary: 'As an administrator, become the owner of a study that has none',
    input: nothing,
    reply: nothing,
  },
  saveSettings: {
    summary: 'Change fields of study.json; an amendment needs a reason',
    input: z.object({ settings: object, ...amending }),
    reply: nothing,
  },
  saveRun: {
    summary: 'Set the details of a run',
    input: z.object({ run: object, reason: reason.optional() }),
    reply: nothing,
  },
  withdrawSystem: {
    summary: 'Retire every run of a system',
    input: z.object({ system: idSchema, reason }),
    reply: nothing,
  },
  decideMask: {
    summary: 'Hide or keep a doubtful word',
    input: z.object({ word: line(250), hide: z.boolean() }),
    reply: nothing,
  },
  closeFlag: { summary: 'Mark a flag on a question as dealt with', input: nothing, reply: nothing },

  invite: {
    summary: 'Make an invitation link for each address',
    input: z.object({ emails: z.array(email).min(1, 'name at least one address').max(500), roles }),
    reply: z.object({ links: z.array(issuedLink) }),
  },
  revokeInvitation: { summary: 'Revoke an invitation', input: nothing, reply: nothing },
  setRoles: { summary: 'Set the roles of a member, named by pseudonym', input: z.object({ roles }), reply: nothing },
  removeMember: { summary: 'Remove a member; what they submitted stays', input: nothing, reply: nothing },
  freeHolds: { summary: 'Return what a member holds to the pool', input: nothing, reply: nothing },
  setAside: { summary: 'Set aside all of one person’s reviews', input: withReason, reply: nothing },
  admit: { summary: 'Let a member review without passing the practice round', input: nothing, reply: nothing },
  linkReviewer: {
    summary: 'Say that a reviewer in an imported file is this member',
    input: z.object({ imported: idSchema }),
    reply: nothing,
  },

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
  export: { summary: 'Download the study folder as a zip', input: studies.consent, reply: file },
  exportLabels: {
    summary: 'Download final labels, every review, or the disputes, as a tidy table',
    input: studies.consent.extend({
      set: z.enum(LABEL_SETS).default('final'),
      format: z.enum(['csv', 'xlsx', 'jsonl']).default('csv'),
      system: idSchema.optional(),
      tag: idSchema.optional(),
      check: idSchema.optional(),
    }),
    reply: file,
  },
  exportResults: {
    summary: 'Download the results table',
    input: z.object({ format: z.enum(['md', 'csv']).default('md') }),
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

  createToken: {
    summary: 'Make an API token; it is shown once',
    input: z.object({ label: line(100) }),
    reply: z.object({ token: z.string() }),
  },
  revokeToken: { summary: 'Revoke one of your tokens', input: nothing, reply: nothing },
  changePassword: {
    summary: 'Change your password',
    input: z.object({ current: z.string().max(1000), password }),
    reply: nothing,
  },
  inviteCreator: {
    summary: 'As an administrator, invite someone who may create studies',
    input: z.object({ email }),
    reply: issuedLink,
  },
  setAccount: {
    summary: 'As an administrator, say whether an account may create studies',
    input: z.object({ creates_studies: z.boolean() }),
    reply: nothing,
  },
  resetLink: { summary: 'As an administrator, make a password-reset link', input: nothing, reply: issuedLink },
} as const satisfies Record<RouteName, Route>

type Fields<T> = string extends keyof T ? unknown : T

/** What an operation takes, what a caller sends, and what comes back. */
export type Input<R extends RouteName> = Params<R> & Fields<z.output<(typeof ROUTES)[R]['input']>>
export type Sent<R extends RouteName> = Params<R> & Fields<z.input<(typeof ROUTES)[R]['input']>>
export type Reply<R extends RouteName> = z.output<(typeof ROUTES)[R]['reply']>

export const problemDetails = z.object({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  detail: z.string(),
  code: z.string(),
  errors: z.array(z.string()).optional(),
})

export type ProblemDetails = z.infer<typeof problemDetails>
