import type { Match, MixedAs } from './mixing'
import type { AnswerName, Pair } from './study'
import type { KeptMapping } from './table-fields'

export type Via = 'page' | 'token' | 'command'

export interface ImportedFile {
  /** An export or release leaves out the name of a file that it does not publish. */
  path?: string
  bytes: number
  sha256: string
  /** Only the hash of such a file is published. */
  names_people: boolean
  /** False where a column or sheet was left out, which keeps the file unpublished too. */
  whole?: boolean
  /** Never published: a heading may name a person. */
  mappings?: KeptMapping[]
}

type Nothing = Record<never, never>

/** Everything that can happen in a study, with what is recorded of it. People appear by pseudonym. */
export interface EventData {
  imported: { files: ImportedFile[]; answers: number; reviews: number; carries_history?: boolean }
  /** The first time that someone had files compared with the study, whether or not they went on to import them. */
  import_tried: Nothing
  settings_changed: { change: string }
  amended: { change: string; reason: string; protocol: string | null }
  protocol_fixed: { protocol: string }
  /** The server drew the seed, of which this is the hash. It is recorded each time that the share changes. */
  sampled: { share: number; seed_sha256: string }
  lone_system: Nothing
  mixed_in: { as: MixedAs; answers: number }
  /** `item` tells one mixed-in answer from another. A later event by the same person is a revision. */
  reviewed_mixed: Match & { as: MixedAs; item: number; version: number }
  /** The labels that these mixed-in answers were compared with no longer stand, so no review of them counts. */
  mixed_voided: { items: number[] }
  mask_decided: { word: string; hidden: boolean | null }
  invited: { roles: string[] }
  invitation_revoked: Nothing
  link_changed: { seats: number; closed: boolean }
  ids_erased: { people: number }
  joined: { member: string; roles: string[] }
  roles_changed: { member: string; roles: string[]; tags?: string[] }
  removed: { member: string }
  linked: { member: string; imported: string }
  password_reset: { member: string }
  browser_reset: { member: string }
  holds_freed: { member: string; holds: number }
  reviewed: { version: number; counted: boolean; labels: string }
  /** By question and labels' hash: the hash of what an amendment left of them, or null where they stopped counting. */
  reopened: Record<'reviews' | 'resolutions', Record<string, string | null>>
  set_aside: { member: string }
  practised: { right: number; asked: number }
  admitted: { member: string }
  guessed: Nothing
  recused: { reason: string }
  flagged: { question: string; reason: string }
  flag_closed: { question: string }
  proposed: { reason: string }
  resolved: { consensus: boolean; labels: string }
  results_viewed: Nothing
  /** Recorded by 0.1.0 alone. */
  agreement_opened: Nothing
  finished: { by_way_of: 'page' | 'dispute' | 'agreement' | 'guessing' | 'report' | 'freeze' }
  /** By way of practice, it only bars the answer that was practised on. */
  unblinded: { answers: number; by_way_of: 'page' | 'report' | 'export' | 'release' | 'practice' }
  round_opened: Nothing
  sent_back: { checks: string[]; reason: string }
  send_back_cancelled: { checks: string[] }
  backed_up: Nothing
  /** Where `human_labels` is absent, the download had them. */
  exported: { review_open: boolean; human_labels?: boolean }
  frozen: { release: string; digest: string; status: string; format?: number }
  release_downloaded: { release: string; review_open: boolean; human_labels?: boolean }
  release_withdrawn: { release: string; reason: string }
  review_closed: Nothing
  review_reopened: Nothing
  archived: Nothing
  unarchived: Nothing
}

export type EventType = keyof EventData
export type Happening = { [T in EventType]: { type: T } & EventData[T] }[EventType]

/** A line of `events.jsonl`. A review's `pair` has the sides that its author saw. */
export type StudyEvent = Happening & { date: string; by: string | null; via: Via; answer?: AnswerName; pair?: Pair }

export const eventsOfType = <T extends EventType>(events: StudyEvent[], type: T): Extract<StudyEvent, { type: T }>[] =>
  events.filter((event): event is Extract<StudyEvent, { type: T }> => event.type === type)
