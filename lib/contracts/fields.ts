import { z } from 'zod'
import { LIMITS } from '../domain/limits'
import { ROLES } from '../domain/permissions'

/** Text that goes into a plain column, which cannot hold a NUL. */
export const line = (most: number): z.ZodString =>
  z
    .string()
    .trim()
    .min(1, 'must not be empty')
    .max(most)
    .regex(/^[^\0\p{Cs}]*$/u, 'holds a character that is not text')

export const reason = line(LIMITS.noteCharacters)
export const note = z.string().max(LIMITS.noteCharacters)
export const labels = z.record(z.string(), z.string())
export const email = line(254)
  .toLowerCase()
  .regex(/^[^\s@<>,;]+@[^\s@<>,;]+$/, { error: ({ input }) => `"${input}" is not an email address` })
export const password = z.string().min(8, 'needs at least 8 characters').max(1000)
export const roles = z.array(z.enum(ROLES)).min(1, 'choose at least one')
export const tags = z.array(line(250)).max(LIMITS.tagsPerMember)
export const nothing = z.object({})
export const issuedLink = z.object({
  email: z.string(),
  url: z.string(),
  expires_at: z.string(),
  local_only: z.boolean(),
})

export type IssuedLink = z.infer<typeof issuedLink>

export const withReason = z.object({ reason })
/** Without `reopen`, a change that would reopen checks is refused with what it would reopen. */
export const amending = { reason: reason.optional(), reopen: z.boolean().optional() }
export const object = z.record(z.string(), z.unknown())
/** What the sender last saw of what it changes. If that has changed since, the reply is 409. */
export const was = object.optional()
