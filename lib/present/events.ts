import type { EventData, EventType, Happening } from '../domain/events'
import { decisionName } from './decisions'
import { listOf, plural } from './wording'

/** Says nothing of an answer's system or labels, so that a blind owner may read it. */
const SENTENCES: { [T in EventType]: (data: EventData[T]) => string } = {
  imported: (e) =>
    `Imported ${plural(e.files.length, 'file')}: ${plural(e.answers, 'answer')}, ${plural(e.reviews, 'review')}`,
  import_tried: () => 'Had files compared with the study, to import them',
  settings_changed: (e) => e.change,
  amended: (e) => `Amendment. ${e.change} Reason: ${e.reason}`,
  protocol_fixed: (e) => `The first answer was handed out, under protocol ${e.protocol.slice(0, 12)}`,
  sampled: () => 'The sample was drawn by the study’s own seed',
  lone_system: () => 'What was left to review came from one system alone',
  mixed_in: (e) =>
    `Chose ${plural(e.answers, 'decided answer')} to mix in${e.as === 'attention' ? ' as attention checks' : ''}`,
  reviewed_mixed: (e) => (e.version > 1 ? 'Revised a review' : 'Reviewed an answer'),
  mixed_voided: (e) => `Stopped counting ${plural(e.items.length, 'mixed-in answer')} whose labels no longer stand`,
  link_changed: (e) => `${e.closed ? 'Closed' : 'Opened'} a link with ${plural(e.seats, 'seat')}`,
  ids_erased: (e) => `Erased the ids of ${plural(e.people, 'participant')}`,
  mask_decided: (e) =>
    `${e.hidden === null ? 'Took back the decision on' : e.hidden ? 'Chose to hide' : 'Chose to keep'} ${decisionName(e.word)}`,
  invited: (e) => `Invited someone as ${listOf(e.roles)}`,
  invitation_revoked: () => 'Revoked an invitation',
  joined: (e) => `${e.member} joined as ${listOf(e.roles)}`,
  roles_changed: (e) => `Made ${e.member} ${listOf(e.roles)}${e.tags?.length ? `, for ${listOf(e.tags)}` : ''}`,
  removed: (e) => `Removed ${e.member}`,
  linked: (e) => `Linked the imported ${e.imported} to ${e.member}`,
  password_reset: (e) => `The password of ${e.member} was reset`,
  browser_reset: (e) => `Let ${e.member} go on in another browser`,
  holds_freed: (e) => `Freed ${plural(e.holds, 'answer')} held by ${e.member}`,
  reviewed: (e) =>
    !e.counted
      ? 'Sent a review after its place was taken, or its checks changed'
      : e.version > 1
        ? 'Revised a review'
        : 'Reviewed an answer',
  reopened: () => 'The amendment took back the labels that it affects',
  set_aside: (e) => `Set aside the reviews by ${e.member}`,
  practised: (e) => `Had ${e.right} of ${plural(e.asked, 'label')} right on a practice answer`,
  admitted: (e) => `Let ${e.member} review without passing the practice round`,
  guessed: () => 'Guessed the system of an answer',
  recused: () => 'Recused from an answer or dispute, which now needs someone else',
  flagged: (e) => `Flagged question ${e.question}`,
  flag_closed: (e) => `Closed a flag on question ${e.question}`,
  proposed: () => 'Proposed a resolution',
  resolved: (e) => (e.consensus ? 'Confirmed a resolution' : 'Resolved a dispute'),
  results_viewed: () => 'Looked at the results',
  agreement_opened: () => 'Opened the agreement figures',
  finished: () => 'Finished reviewing',
  round_opened: () => 'Opened a new round of review',
  sent_back: (e) => `Sent back ${plural(e.checks.length, 'check')}`,
  send_back_cancelled: (e) => `Cancelled sending back ${plural(e.checks.length, 'check')}`,
  backed_up: () => 'Backed up the database, with this study’s labels',
  unblinded: (e) => `Was unblinded to ${plural(e.answers, 'answer')}`,
  exported: (e) => `Exported the study${e.human_labels === false ? ', without human labels' : ''}`,
  frozen: (e) => `Froze ${e.release}`,
  release_downloaded: (e) => `Downloaded ${e.release}`,
  release_withdrawn: (e) => `Withdrew ${e.release}: ${e.reason}`,
  review_closed: () => 'Closed review',
  review_reopened: () => 'Reopened review',
  archived: () => 'Archived the study',
  unarchived: () => 'Took the study out of the archive',
}

export const describeEvent = (event: Happening): string => (SENTENCES[event.type] as (data: Happening) => string)(event)
