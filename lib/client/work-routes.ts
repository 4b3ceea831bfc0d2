import type { AssignmentView, DisputeView, Progress, ReadingView, WorkKind } from '../contracts/work'
import type { Labels, Remarks } from '../domain/study'
import { call, type CallOptions } from './api'

export type Item = AssignmentView | DisputeView

/** For an answer that is in no queue. */
export const asAssignment = (reading: ReadingView): AssignmentView => ({
  id: '',
  ...reading,
  later: false,
  ordinal: 1,
  out_of: 1,
  protocol: 0,
  version: 0,
})

/** A review or resolution in the making. */
export interface Draft {
  labels: Labels
  remarks: Remarks
  note: string
  reason: string
  activeMs: number
  /** The question, where this changes something that was submitted already. */
  revising?: string
  /** The protocol's version when it was begun. */
  protocol?: number
  /** The version on the server that it changes. */
  version?: number
  /** The letters that this browser has posted since that version. */
  follows?: string[]
}

export const EMPTY_DRAFT: Draft = { labels: {}, remarks: {}, note: '', reason: '', activeMs: 0 }

export interface Queue<T extends Item> {
  items: T[]
  progress: Progress & { waiting?: number; has_reviewed?: boolean; score?: number | null; pass_mark?: number }
  reasons: string[]
}

export interface Past<T extends Item> {
  item: T
  draft: Draft
  revisable: boolean
  /** What is sent for it is no revision: it was refused, or answers another's proposal. */
  isUnsent?: boolean
}

export type DeskKind = WorkKind | 'practice'

/** Reviewing, resolving and practising differ only in these calls. Practice has only the first two. */
export interface WorkRoutes<T extends Item> {
  kind: DeskKind
  take: (name: string, options: CallOptions) => Promise<Queue<T>>
  submit: (item: T, draft: Draft, submission: string, options: CallOptions) => Promise<Queue<T>>
  later?: (id: string, options: CallOptions) => Promise<Queue<T>>
  recuse?: (id: string, reason: string, options: CallOptions) => Promise<Queue<T>>
  read?: (id: string, options: CallOptions) => Promise<Past<T>>
}

const ofAnswers = ({
  assignments,
  progress,
}: {
  assignments: AssignmentView[]
  progress: Progress
}): Queue<AssignmentView> => ({
  items: assignments,
  progress,
  reasons: [],
})

export const REVIEWING: WorkRoutes<AssignmentView> = {
  kind: 'review',
  take: (name, options) => call('queue', { name }, options).then(ofAnswers),
  submit: ({ id }, { labels, remarks, note, activeMs, protocol, version, follows }, submission, options) =>
    call(
      'review',
      { id, labels, remarks, note, active_ms: activeMs, protocol, version, follows, submission },
      options,
    ).then(ofAnswers),
  later: (id, options) => call('reviewLater', { id }, options).then(ofAnswers),
  recuse: (id, reason, options) => call('recuseReview', { id, reason }, options).then(ofAnswers),
  async read(id, options) {
    const { assignment, review, revisable } = await call('assignment', { id }, options)
    return { item: assignment, draft: { ...EMPTY_DRAFT, ...review, version: assignment.version }, revisable }
  },
}

const ofDisputes = ({
  disputes,
  ...rest
}: Omit<Queue<DisputeView>, 'items'> & { disputes: DisputeView[] }): Queue<DisputeView> => ({
  items: disputes,
  ...rest,
})

export const RESOLVING: WorkRoutes<DisputeView> = {
  kind: 'dispute',
  take: (name, options) => call('disputes', { name, stay: true }, options).then(ofDisputes),
  submit: ({ id }, { labels, reason, protocol, version, follows }, submission, options) =>
    call('resolve', { id, labels, reason, protocol, version, follows, submission }, options).then(ofDisputes),
  later: (id, options) => call('resolveLater', { id }, options).then(ofDisputes),
  recuse: (id, reason, options) => call('recuseDispute', { id, reason }, options).then(ofDisputes),
  async read(id, options) {
    const { dispute, resolution, revisable } = await call('dispute', { id }, options)
    const { proposal, version } = dispute
    const isUnsent = !resolution || proposal?.own === false
    const content = isUnsent ? { labels: proposal?.labels ?? {} } : resolution
    return { item: dispute, draft: { ...EMPTY_DRAFT, ...content, version }, revisable, isUnsent }
  },
}
