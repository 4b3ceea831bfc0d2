import type { Settings } from './settings'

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
  /** Whether it knows citation recall, scales, samples and preferences. */
  estimates: boolean
}

export const SCORERS = {
  1: { signFlipUpTo: 0, bootstrapUpTo: Infinity, mixedIntervals: true, bounds: false, estimates: false },
  2: { signFlipUpTo: 16, bootstrapUpTo: 2000, mixedIntervals: false, bounds: true, estimates: true },
} satisfies Record<number, Rules>

export type ScorerVersion = keyof typeof SCORERS
export const SCORER: ScorerVersion = 2

/** The settings less the rules that this version passed over. */
export function settingsUnder(version: ScorerVersion, settings: Settings): Settings {
  if (SCORERS[version].estimates) return settings
  const { rubric, review } = settings
  const checks = rubric.checks.map((check) => ({ ...check, values: undefined }))
  return {
    ...settings,
    rubric: { ...rubric, checks, preferences: undefined },
    review: { ...review, sample: undefined },
  }
}
