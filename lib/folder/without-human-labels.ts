import type { EventType } from '../domain/events'
import type { Study } from '../domain/study'
import type { History } from './write'

/** These hold a label's hash, or say which answers were disputed. */
const OF_LABELS: EventType[] = [
  'reviewed',
  'reviewed_mixed',
  'mixed_in',
  'mixed_voided',
  'reopened',
  'guessed',
  'recused',
  'proposed',
  'resolved',
  'sent_back',
  'send_back_cancelled',
  'holds_freed',
  'finished',
  'frozen',
]

/** The folder as it would be had nobody reviewed. */
export function withoutHumanLabels(study: Study, history: History): { study: Study; history: History } {
  return {
    study: {
      ...study,
      reviews: study.reviews.filter(({ kind }) => kind === 'model'),
      adjudications: [],
      preferences: study.preferences?.filter(({ kind }) => kind === 'model'),
    },
    history: {
      ...history,
      events: history.events.filter(({ type }) => !OF_LABELS.includes(type)),
      retired: history.retired.filter(
        ({ kind, row }) =>
          kind !== 'adjudications' && ((kind !== 'reviews' && kind !== 'preferences') || row.kind === 'model'),
      ),
    },
  }
}
