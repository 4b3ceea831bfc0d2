import type { GateId } from './gate-names'

/** Within a round, a person only moves forward through these. */
export const STAGES = ['reviewing', 'finished', 'unblinded'] as const
export type Stage = (typeof STAGES)[number]

/** What one person may see of a study. */
export interface Sight {
  stage: Stage
  /** Agreement, match rates, how many answers are disputed, the `adjudicated` gate and the status. */
  seesDisputes: boolean
  /** Systems, statuses and human labels are theirs to see on the items up to this one. */
  through: number
  /** The study has items beyond those. */
  isBlind: boolean
}

export const FULL_SIGHT: Sight = { stage: 'unblinded', seesDisputes: true, through: Infinity, isBlind: false }

export function sightAt(
  { stage, through, hasReviewed }: { stage: Stage; through: number; hasReviewed: boolean },
  newestItem: number,
): Sight {
  return { stage, seesDisputes: stage !== 'reviewing' || !hasReviewed, through, isBlind: newestItem > through }
}

/** Whether a dispute is open would tell a reviewer how the others labelled. */
export const gatesInSight = <G extends { id: GateId }>(
  gates: G[],
  { seesDisputes }: Pick<Sight, 'seesDisputes'>,
): G[] => gates.filter(({ id }) => seesDisputes || id !== 'adjudicated')
