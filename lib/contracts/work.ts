// All that a reviewer or adjudicator is ever sent. Replies are parsed with these schemas, which drop any other field.
import { z } from 'zod'
import { SEATS } from '../domain/allocation/seats'
import { quotesSchema } from '../domain/quotes'
import { STAGES } from '../domain/stages'
import { TURN_ROLES } from '../domain/study'
import { labels, line, note, reason } from './fields'

const remark = z.object({
  note: note.optional(),
  quote: note.optional(),
  quotes: quotesSchema
    .optional()
    .describe('Offsets count the code points of `answer` from 0. With none, it is the first such words'),
})

const check = z.object({
  id: z.string(),
  kind: z.enum(['fact', 'safety', 'citation', 'custom', 'preference']),
  prompt: z.string(),
  options: z.array(z.string()),
  /** One for each option. */
  descriptions: z.array(z.string()).optional(),
  scale: z.object({ values: z.array(z.number().nullable()), tolerance: z.number() }).optional(),
  critical: z.boolean().optional(),
  claim: z.string().optional(),
  source: z.string().optional(),
})

const passage = z.object({ id: z.string(), text: z.string(), title: z.string().optional(), url: z.string().optional() })
const images = z.array(z.string()).optional()
const context = z.object({
  /** Only where the owner chose to show them. */
  instructions: z.string().optional(),
  /** The conversation before the question. */
  turns: z.array(z.object({ role: z.enum(TURN_ROLES), text: z.string(), images })).optional(),
  evidence: z.array(passage),
})

const reading = context.extend({
  question: z.string(),
  /** Paths under the study's own address in this API. */
  images,
  answer: z.string().optional(),
  /** A pair has these in place of `answer`: `a`, then `b`. */
  answers: z.array(z.string()).optional(),
  /** What each of those was given, where the two differ. */
  contexts: z.array(context).optional(),
  checks: z.array(check),
})

export const assignment = reading.extend({
  id: z.string(),
  later: z.boolean(),
  /** This is the caller's `ordinal`th answer to the question, of `out_of`. */
  ordinal: z.int(),
  out_of: z.int(),
  /** The version of the protocol that it is asked under. Send it back with the review. */
  protocol: z.int(),
  /** Of the caller's review, 0 before the first. Send it back too. */
  version: z.int(),
  /** An amendment reopened the caller's review. Only the changed checks are asked. */
  reopened: z.boolean().optional(),
})

const disputeCheck = check.extend({
  disputed: z.boolean(),
  votes: z.array(z.string()),
  remarks: z.array(remark),
  /** The label that stands unless it is overruled. Null too where ratings differ within the tolerance, and their mean stands. */
  settled: z.string().nullable(),
  /** Why an owner sent it back, with systems' names hidden. */
  sent_back: z.string().optional(),
  /** What its reviewers had agreed, where a resolution says otherwise. */
  overruled: z.string().optional(),
})

export const dispute = reading.extend({
  id: z.string(),
  later: z.boolean(),
  protocol: z.int(),
  /** Counts the caller's resolutions of it, or in a consensus everyone's proposals. Send it back. */
  version: z.int(),
  checks: z.array(disputeCheck),
  notes: z.array(z.string()),
  /** In a consensus, which of the votes is the caller's own. */
  own: z.int().nullable(),
  proposal: z.object({ labels, reason: z.string(), own: z.boolean() }).nullable(),
})

const progress = z.object({
  done: z.int(),
  left: z.int(),
  seconds_left: z.number().nullable(),
  closed: z.boolean(),
  stage: z.enum(STAGES),
})

const reviewProgress = progress.extend({
  /** Why nothing is handed out yet. */
  practice: z.enum(['due', 'failed']).optional(),
  /** Amendments that the caller has not marked as read. */
  changes: z.array(z.string()).optional(),
  guessing: z.boolean().optional(),
  /** With none left: answers that others hold, and that the caller could take if they came back. */
  held_by_others: z.int().optional(),
  /** For a participant whose turn is over: why, their code, and where to return to. */
  ending: z
    .object({ reason: z.enum(SEATS).exclude(['working']), code: z.string().nullable(), url: z.string().nullable() })
    .optional(),
})

export const queue = z.object({ assignments: z.array(assignment), progress: reviewProgress })
export const disputeQueue = z.object({
  disputes: z.array(dispute),
  progress: progress.extend({ waiting: z.int(), has_reviewed: z.boolean() }),
  /** The caller's own latest reasons, for reuse. */
  reasons: z.array(z.string()),
})

const reviewContent = z.object({ labels, note: note.optional(), remarks: z.record(z.string(), remark).optional() })
const sending = z.object({
  protocol: z.int().optional(),
  /** The one that the sender last saw. If someone has written since, the reply is 409. */
  version: z.int().nonnegative().optional(),
  /** The sender's own id for this request, by which a retry is known. */
  submission: line(100).optional(),
  /** The sender's own submissions since it saw `version`, which are no conflict. */
  follows: z.array(line(100)).max(1000).optional(),
})

export const reviewRequest = reviewContent.extend({ active_ms: z.number().nonnegative().optional(), ...sending.shape })
export const resolutionRequest = z.object({
  labels: labels.describe('In a revision, an empty label takes back your overruling of that check'),
  reason,
  ...sending.shape,
})

export const pastReview = z.object({ assignment, review: reviewContent, revisable: z.boolean() })
export const pastDispute = z.object({
  dispute,
  /** Null where the caller holds the dispute and has sent nothing. */
  resolution: z.object({ labels, reason: z.string() }).nullable(),
  revisable: z.boolean(),
})

export const practiceKey = reviewContent.omit({ note: true })
export const practiceRound = z.object({
  next: reading.extend({ id: z.string() }).nullable(),
  done: z.int(),
  left: z.int(),
  /** 1 or 2. `done` and `left` count within it. */
  try: z.int(),
  /** The share of labels right in the last try that is over. */
  score: z.number().nullable(),
  pass_mark: z.number(),
  /** Absent once the caller may review. */
  bar: reviewProgress.shape.practice,
  ending: reviewProgress.shape.ending,
})
export const explained = practiceKey.required().extend({ round: practiceRound })

/** The one reply that names systems. It is sent only where an owner has turned guessing on. */
export const guessing = z.object({
  left: z.int(),
  next: z.object({ id: z.string(), question: z.string(), answer: z.string(), systems: z.array(z.string()) }).nullable(),
})

export const historyQuery = z.object({
  kind: z.enum(['review', 'dispute']).default('review'),
  page: z.coerce.number().int().min(1).max(1e6).default(1),
})

export const history = z.object({
  entries: z.array(
    z.object({
      id: z.string(),
      question: z.string(),
      excerpt: z.string(),
      late: z.boolean(),
      /** Its answer has been taken out of the study. */
      retired: z.boolean(),
      /** A dispute that is still open, as after a proposal. */
      open: z.boolean(),
      versions: z.int(),
      submitted_at: z.string(),
    }),
  ),
  more: z.boolean(),
})

export type CheckView = z.infer<typeof check>
export type ReadingView = z.infer<typeof reading>
export type AssignmentView = z.infer<typeof assignment>
export type DisputeCheckView = z.infer<typeof disputeCheck>
export type DisputeView = z.infer<typeof dispute>
export type Progress = z.infer<typeof reviewProgress>
export type ReviewContent = z.infer<typeof reviewContent>
export type WorkKind = z.infer<typeof historyQuery>['kind']
