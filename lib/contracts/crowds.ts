import { z } from 'zod'
import { PAY, SEATS } from '../domain/allocation/seats'
import { LIMITS } from '../domain/limits'
import { CARE_FLAGS } from '../domain/reviewer-care'
import { line, tags } from './fields'

export const seats = z.int().min(1).max(LIMITS.seats)
export const participantId = line(100).regex(/^\P{Cc}*$/u, 'holds a character that is not text')

export const linkRequest = z.object({
  seats,
  /** Reviews from each person. Without it, what is waiting is shared evenly among the seats. */
  share: z.int().min(1).max(1e6).optional(),
  tags: tags.optional(),
  consent: line(20_000).optional(),
  code: line(100).optional(),
  practice_code: line(100).optional(),
  no_work_code: line(100).optional(),
  done_url: line(2000)
    .pipe(z.url({ protocol: /^https?$/, error: 'must be an address that starts with https:// or http://' }))
    .optional(),
})

export const crowdLink = z.object({
  id: z.string(),
  url: z.string(),
  local_only: z.boolean(),
  seats: z.int(),
  free: z.int(),
  share: z.int(),
  tags: z.array(z.string()),
  closed: z.boolean(),
  code: z.string(),
  practice_code: z.string(),
  no_work_code: z.string(),
  done_url: z.string().nullable(),
})

export const personRow = z.object({
  /** A participant's id, or a member's address. Null once erased. */
  id: z.string().nullable(),
  pseudonym: z.string(),
  status: z.enum([...SEATS, 'member', 'removed']),
  /** For participants. */
  pay: z.enum(PAY).nullable(),
  share: z.int().nullable(),
  /** Those that count. */
  reviews: z.int(),
  reviews_set_aside: z.int(),
  /** Attention checks and decided answers, which they reviewed besides. */
  mixed_in: z.int(),
  /** This, `checks_passed` and `flags` may be null until a caller who reviews has finished. */
  resolutions: z.int().nullable(),
  active_minutes: z.number(),
  checks_passed: z.int().nullable(),
  checks_given: z.int(),
  flags: z.array(z.enum(CARE_FLAGS)).nullable(),
  last_active: z.string().nullable(),
})

export type CrowdLink = z.infer<typeof crowdLink>
export type PersonRow = z.infer<typeof personRow>
