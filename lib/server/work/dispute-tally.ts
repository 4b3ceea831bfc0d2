// Surveying the disputes costs several times what a resolution does. So it is done when someone's queue is topped up, and
// the resolution or two in between are counted onto what it found.
import { unique } from '../../domain/collections'
import { often, query, sql } from '../db/database'
import type { Crew } from '../sight/team'
import type { ResolutionBody } from '../store/read-items'
import type { MemberScope } from '../store/scope'
import { perMember } from './per-member'

export interface Tally {
  team: Crew
  done: number
  left: number
  waiting: number
  /** Their latest, newest first. */
  reasons: string[]
}

/** What they have just sent for a dispute that they held. If it is not settled, it is a proposal. */
export interface Sent {
  reason: string
  isSettled: boolean
}

const REASONS = 40

// `activeAt` changes with whatever they do, on any server.
export const tallies = perMember<Tally>(({ member }) => [member.activeAt, member.stage, member.roles, member.tags])

/** Nothing, unless the last thing that they did left a tally here. */
export function tallyAfter(scope: MemberScope, { reason, isSettled }: Sent): Tally | undefined {
  const last = tallies.get(scope)
  if (!last) return
  const { team, done, left, waiting, reasons } = last
  return {
    team,
    done: done + +isSettled,
    left: left - 1,
    waiting: waiting + +!isSettled,
    reasons: unique([reason, ...reasons]).slice(0, REASONS),
  }
}

export async function latestReasons({ tx, member }: MemberScope): Promise<string[]> {
  const rows = await query<{ body: string }>(
    tx,
    often(sql`SELECT r.body FROM (SELECT "twinSetId" FROM "Assignment" WHERE "memberId" = ${member.id} AND state = 'submitted' AND kind = 'dispute'
        ORDER BY "submittedAt" DESC LIMIT ${REASONS}::int) a JOIN "Resolution" r USING ("twinSetId") WHERE r.by = ARRAY[${member.id}::int] ORDER BY r.id DESC`),
  )
  return unique(rows.map(({ body }) => (JSON.parse(body) as ResolutionBody).reason))
}
