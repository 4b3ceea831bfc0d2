import { sum } from '../numbers'
import type { Sight } from '../stages'
import type { Wait } from './waiting'

export interface OpenDisputes extends Wait {
  count: number
  /** The person reviewed them. */
  isOwn: boolean
  /** The person could take them now. */
  isTheirs: boolean
}

export interface Shortfall {
  /** Answers that the present reviewers and the free seats cannot finish between them. */
  stranded: number
  /** Where anyone has tags, the tags of those answers' questions, most first. Null stands for none. */
  tags: { tag: string | null; answers: number }[]
  /** Reviews that are wanted beyond all that the cap and the shares allow. */
  beyondLimits: number
  freeSeats: number
}

/** Who a study's open answers and disputes are waiting for, as one person may know it. */
export interface Account {
  sight: Sight
  self: {
    id: number
    /** An owner is not counted on for reviews until they have given one. */
    isCountedOn: boolean
    practice?: 'due' | 'failed'
    reviewed: number
    left: number
    heldByOthers: number
  }
  disputes: OpenDisputes[]
  /** For owners. */
  reviews:
    | (Shortfall & {
        wanted: number
        hasLinks: boolean
        /** Participants will disagree, and no member could resolve it. */
        lacksAdjudicator: boolean
        /** Who has answers left. */
        busy: number[]
        failed: number[]
        /** Held by people who are not counted on: owners who opened the review page and gave nothing. */
        idleHolds: { member: number; count: number }[]
      })
    | null
}

export const countDisputes = (disputes: OpenDisputes[]): number => sum(disputes.map(({ count }) => count))
