/** The rules that differ between versions of the scorer. A release names its version, and is verified under it. */
export interface Rules {
  /** Up to this many clusters, a rank's p is never below the exact sign-flip p. */
  signFlipUpTo: number
  /** Above this many clusters, the jackknife stands in for the bootstrap. */
  bootstrapUpTo: number
  /** Whether a system whose checks were decided partly by humans and partly by judges has intervals. */
  mixedIntervals: boolean
  /** Whether a figure with no value has `least` and `most`, or `present`. */
  bounds: boolean
}

export const SCORERS = {
  1: { signFlipUpTo: 0, bootstrapUpTo: Infinity, mixedIntervals: true, bounds: false },
  2: { signFlipUpTo: 16, bootstrapUpTo: 2000, mixedIntervals: false, bounds: true },
} satisfies Record<number, Rules>

export type ScorerVersion = keyof typeof SCORERS
export const SCORER: ScorerVersion = 2
