// Surveying the disputes costs several times what a resolution does. So it is done when someone's queue is topped up, and
// the resolution or two in between are counted onto what it found.
import { unique } from '../../domain/collections'
import { often, query, sql } from '../db/database'
import { resolvedCounts } from '../sight/members'
import type { Crew } from '../sight/team'
import type { ResolutionBody } from '../store/read-items'
import type { MemberScope } from '../store/scope'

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
const MOST_KEPT = 1000

const kept = new Map<string, Tally & { state: string }>()

const keyOf = ({ study, member }: MemberScope): string => `${study.secret} ${member.id}`

/** It changes with whatever they do, on any server, and with their stage, roles and tags. */
const stateOf = ({ member: { activeAt, stage, roles, tags } }: MemberScope): string =>
  JSON.stringify([activeAt, stage, roles, tags])

export function keepTally(scope: MemberScope, tally: Tally): void {
  if (kept.size >= MOST_KEPT) kept.clear()
  kept.set(keyOf(scope), { ...tally, state: stateOf(scope) })
}

/** Nothing, unless the last thing that they did left a tally here. */
export function tallyAfter(scope: MemberScope, { reason, isSettled }: Sent): Tally | undefined {
  const last = kept.get(keyOf(scope))
  if (last?.state !== stateOf(scope)) return
  const { team, done, left, waiting, reasons } = last
  return {
    team,
    done: done + +isSettled,
    left: left - 1,
    waiting: waiting + +!isSettled,
    reasons: unique([reason, ...reasons]).slice(0, REASONS),
  }
}

export const countResolved = async (scope: MemberScope): Promise<number> =>
  (await resolvedCounts(scope, [scope.member.id])).get(scope.member.id) ?? 0

export async function latestReasons({ tx, member }: MemberScope): Promise<string[]> {
  const rows = await query<{ body: string }>(
    tx,
    often(sql`SELECT r.body FROM (SELECT "twinSetId" FROM "Assignment" WHERE "memberId" = ${member.id} AND state = 'submitted' AND kind = 'dispute'
        ORDER BY "submittedAt" DESC LIMIT ${REASONS}::int) a JOIN "Resolution" r USING ("twinSetId") WHERE r.by = ARRAY[${member.id}::int] ORDER BY r.id DESC`),
  )
  return unique(rows.map(({ body }) => (JSON.parse(body) as ResolutionBody).reason))
}
