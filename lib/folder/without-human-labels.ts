import type { EventType } from '../domain/events'
import type { Study } from '../domain/study'
import type { RetiredRow } from './parse'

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

/** Each keeps what a folder would have had nobody reviewed. */
export const withoutHumanLabels = {
  study: (study: Study): Study => ({
    ...study,
    reviews: study.reviews.filter(({ kind }) => kind === 'model'),
    adjudications: [],
    preferences: study.preferences?.filter(({ kind }) => kind === 'model'),
  }),
  hasEvent: ({ type }: { type: string }): boolean => !OF_LABELS.some((one) => one === type),
  hasRetired: ({ kind, row }: RetiredRow): boolean =>
    kind !== 'adjudications' && ((kind !== 'reviews' && kind !== 'preferences') || row.kind === 'model'),
}
