import type { Estimate, Gate, Results } from './report-schema'

/** Within a round, a person only moves forward through these. */
export const STAGES = ['reviewing', 'finished', 'unblinded'] as const
export type Stage = (typeof STAGES)[number]

/** What one person may see of a study. */
export interface Sight {
  stage: Stage
  /** Agreement, match rates, how many answers are disputed, the `adjudicated` gate and the status. */
  seesDisputes: boolean
  /** The newest item when they were last unblinded, or 0. */
  through: number
  /** The study has items that this does not cover, and that are up for review or have human labels. */
  isBlind: boolean
}

export const FULL_SIGHT: Sight = { stage: 'unblinded', seesDisputes: true, through: Infinity, isBlind: false }

export function sightAt(
  { stage, through, hasReviewed }: { stage: Stage; through: number; hasReviewed: boolean },
  isBlind: boolean,
): Sight {
  // Someone who is blind to nothing is handed nothing, in any round.
  return { stage, seesDisputes: stage !== 'reviewing' || !hasReviewed || !isBlind, through, isBlind }
}

/** Whether a dispute is open would tell a reviewer how the others labelled. */
export const gatesInSight = (gates: Gate[], { seesDisputes }: Sight): Gate[] =>
  gates.map((gate) =>
    seesDisputes || gate.id !== 'adjudicated' ? gate : { ...gate, passed: false, faults: [{ code: 'hidden' }] },
  )

export const isHidden = ({ faults }: Gate): boolean => faults.some(({ code }) => code === 'hidden')

/** The gates that are known to fail. */
export const failingGates = (gates: Gate[]): Gate[] => gates.filter((gate) => !gate.passed && !isHidden(gate))

/** How many checks a system has open follows from how often its answers cite, which a reviewer can count. */
export function withoutOpenCounts(report: Results): Results {
  if (!report.systems.some(({ decided }) => decided.open)) return report
  const isScored = (id: string): boolean =>
    report.systems.some(({ metrics }) =>
      Object.entries(metrics).some((one) => one[0] === id && one[1].missing?.code !== 'nothing'),
    )
  const bare = ([id, estimate]: [string, Estimate]): [string, Estimate] => [
    id,
    estimate.value === null && isScored(id) && estimate.missing?.code !== 'absent'
      ? { value: null, low: null, high: null, missing: { code: 'blind', count: 0 } }
      : estimate,
  ]
  const systems = report.systems.map(({ decided: { humans, judges }, metrics, ...system }) => ({
    ...system,
    decided: { humans, judges },
    metrics: Object.fromEntries(Object.entries(metrics).map(bare)) as typeof metrics,
  }))
  return { ...report, systems }
}
