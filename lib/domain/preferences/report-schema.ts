import { z } from 'zod'

const figure = z.number().nullable()

const lean = z.enum(['first', 'second', 'longer', 'shorter'])

/** Two systems' pairs, the games that count on them, and how many of those `a` won. */
const meeting = z.object({ a: z.string(), b: z.string(), pairs: z.int(), games: z.number(), wins: z.number() })

const pairAudit = z.object({
  id: z.string(),
  /** The pairs that people decided too, and the share of their preferences that name the judge's winner. */
  pairs: z.int(),
  percent: figure,
  /** The pairs that it had in both orders, and the share on which it changed its mind. */
  swapped: z.int(),
  flip: figure,
  first_wins: figure,
})

export const preferenceReport = z.object({
  id: z.string(),
  pairs: z.int(),
  votes: z.int(),
  ties: figure,
  first_wins: figure,
  longer_wins: figure,
  percent: figure,
  /** Those of people's leans that are large. */
  leans: z.array(lean),
  decided: z.object({ humans: z.int(), judges: z.int(), automatic: z.int(), open: z.int() }),
  meetings: z.array(meeting),
  judges: z.array(pairAudit),
})

export type Lean = z.infer<typeof lean>
export type Meeting = z.infer<typeof meeting>
export type PairAudit = z.infer<typeof pairAudit>
export type PreferenceReport = z.infer<typeof preferenceReport>
