import type { ReviewRules } from '../settings'

/** Where a participant is. `working` and `completed` take up a seat, and someone who `left` may take a free one again. */
export const SEATS = ['working', 'completed', 'left', 'failed_practice', 'no_work', 'set_aside'] as const
export type Seat = (typeof SEATS)[number]

/** The most reviews that a member may give. */
export const limitOf = ({ share }: { share: number | null }, { max_per_person }: ReviewRules): number =>
  Math.min(share ?? Infinity, max_per_person ?? Infinity)

/** A participant's share: the link's, or an even part of what is free where that is less, so that every seat has work. */
export const shareFor = (link: { share: number; even: boolean }, places: number, seats: number): number =>
  link.even ? Math.min(link.share, Math.ceil(places / Math.max(1, seats))) : link.share

export interface Codes {
  code: string
  practiceCode: string
  noWorkCode: string
  doneUrl: string | null
}

export interface Ending {
  reason: Exclude<Seat, 'working'>
  code: string | null
  url: string | null
}

/** Prolific takes a code as this parameter of the return address. */
export const CODE_PARAMETER = 'cc'

/** An address that carries no code may itself prove completion, so only those who completed are given it. */
export function endingOf(reason: Ending['reason'], { code, practiceCode, noWorkCode, doneUrl }: Codes): Ending {
  if (reason === 'completed') return { reason, code, url: doneUrl }
  if (reason === 'set_aside') return { reason, code: null, url: null }
  const own = reason === 'failed_practice' ? practiceCode : noWorkCode
  const url = doneUrl ? new URL(doneUrl) : null
  if (!url?.searchParams.has(CODE_PARAMETER)) return { reason, code: own, url: null }
  url.searchParams.set(CODE_PARAMETER, own)
  return { reason, code: own, url: url.href }
}

export const PAY = ['yes', 'part', 'no', 'not_yet'] as const

export function payOf(seat: Seat, reviews: number): (typeof PAY)[number] {
  if (seat === 'completed') return 'yes'
  if (seat === 'working') return 'not_yet'
  return seat === 'left' && reviews > 0 ? 'part' : 'no'
}

const ID_PARAMETERS = ['PROLIFIC_PID', 'workerId', 'id']

/** A placeholder that the platform did not fill in, as in a preview, is no id. */
export const participantIdIn = (query: Record<string, string | undefined>): string | undefined =>
  ID_PARAMETERS.map((name) => query[name]?.trim()).find((id) => id && !/^\{+%.*%\}+$/.test(id))
