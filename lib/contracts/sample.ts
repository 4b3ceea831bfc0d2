import { z } from 'zod'
import type { Size } from '../domain/budget'
import { reason } from './fields'

export const budget = z.object({
  reviews: z.int().positive().optional(),
  hours: z.number().positive().max(1e6).optional(),
  stop: z.literal(true).optional(),
  reason: reason.optional(),
})

const size = z.object({ clusters: z.int(), questions: z.int(), reviews: z.int() })

export const sampleSet = z.object({ changed: z.boolean(), size, of: size, grown: z.int() })

/** It has no seed and no draw, from which an owner could tell which questions are in the sample. */
export interface SampleView {
  whole: Size
  sample: Size | null
  /** The waves that have all their reviews. */
  finished: Size
  pace: { seconds: number; isMeasured: boolean }
  grown: number
  /** Growing the sample would now raise `grown`. */
  isLookedAt: boolean
}
