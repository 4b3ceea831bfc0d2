import type { Input } from '../../contracts/routes'
import { chunks } from '../../domain/collections'
import type { EventData } from '../../domain/events'
import { Problem } from '../../domain/problem'
import { unblindingWarning, type Exposure } from '../../present/unblinding'
import type { Actor, Person } from '../access/actor'
import { readStudy, writeStudy } from '../access/scope'
import { execute, query, sql, type Sql } from '../db/database'
import { recordEvent } from '../store/events'
import { releaseHolds } from '../store/holds'
import type { Scope } from '../store/scope'
import { forgetCounts } from '../store/settle'
import { setsInCell } from './figures'
import { figuresFor } from './kept-figures'

// Each of these is a condition on the twin set `t`.
export const ofSystem = (system: string): Sql =>
  sql`EXISTS (SELECT FROM "Answer" WHERE "twinSetId" = t.id AND system = ${system})`
export const withIds = (ids: number[]): Sql => sql`t.id = ANY(${ids}::int[])`
const withKey = (key: string): Sql => sql`t.key = ${key}::uuid`

export function labelledByOthers({ study, member }: Scope, by?: Date): Sql {
  const inTime = by ? sql`r."createdAt" <= ${by.toISOString()}::timestamptz` : sql`true`
  // An imported review has no date of submission.
  const sentInTime = by
    ? sql`(a."submittedAt" <= ${by.toISOString()}::timestamptz OR EXISTS (SELECT FROM "Review" r WHERE r."assignmentId" = a.id AND ${inTime}))`
    : sql`true`
  return sql`(EXISTS (SELECT FROM "Assignment" a WHERE a."twinSetId" = t.id AND a."studyId" = ${study.id}
      AND a.kind = 'review' AND a.state = 'submitted' AND a."memberId" <> ${member?.id ?? 0} AND ${sentInTime})
    OR EXISTS (SELECT FROM "Resolution" r WHERE r."twinSetId" = t.id AND r.stage = 'final' AND ${inTime}))`
}

const stillBlind = (studyId: number, memberId: number, which: Sql): Sql =>
  sql`t."studyId" = ${studyId} AND NOT ${memberId} = ANY(t.unblinded) AND ${which}`

export async function exposureOf({ tx, study, member }: Scope, which: Sql): Promise<Exposure> {
  if (!member) return { answers: 0, forfeited: 0 }
  const [exposure] = await query<Exposure>(
    tx,
    sql`SELECT count(*)::int AS answers, (count(*) FILTER (WHERE t.wanted > 0 OR t.dispute IS NOT NULL))::int AS forfeited
        FROM "TwinSet" t WHERE ${stillBlind(study.id, member.id, which)}`,
  )
  return exposure!
}

/** Those answers are never handed to the member again, and their reviews of them are final. The command line has no member. */
export async function unblind(
  scope: Scope,
  which: Sql,
  by_way_of: EventData['unblinded']['by_way_of'],
  consents: boolean,
): Promise<void> {
  const { tx, study, member } = scope
  const exposure = await exposureOf(scope, which)
  if (!member || exposure.answers === 0) return
  if (!consents)
    throw new Problem(
      'unblinding',
      `${unblindingWarning(exposure)} To go on, ${scope.via === 'page' ? 'reload the page and agree to that' : 'send {"unblind": true}'}.`,
    )
  await execute(
    tx,
    sql`UPDATE "TwinSet" t SET unblinded = array_append(unblinded, ${member.id}::int) WHERE ${stillBlind(study.id, member.id, which)}`,
  )
  const own = sql`a."memberId" = ${member.id} AND EXISTS (SELECT FROM "TwinSet" t WHERE t.id = a."twinSetId" AND ${member.id} = ANY(t.unblinded))`
  await execute(
    tx,
    sql`UPDATE "Assignment" a SET locked = true WHERE a.state = 'submitted' AND NOT a.locked AND ${own}`,
  )
  await releaseHolds(scope, own)
  await forgetCounts(scope)
  await recordEvent(scope, { type: 'unblinded', answers: exposure.answers, by_way_of })
}

const SLICE = 5000

/** Does most of a large unblinding beforehand, a slice at a time, so that reviewers are not held up by it. */
export async function unblindAhead(
  actor: Actor,
  name: string,
  whichOf: (scope: Scope) => Sql | Promise<Sql>,
  by_way_of: EventData['unblinded']['by_way_of'],
  consents: boolean,
): Promise<void> {
  if (!consents || actor.via === 'command') return
  const [found] = await readStudy(actor, name, 'export', async (scope) =>
    query<{ ids: number[] }>(
      scope.tx,
      sql`SELECT array(SELECT id FROM "TwinSet" t WHERE ${stillBlind(scope.study.id, scope.member.id, await whichOf(scope))} ORDER BY id) AS ids`,
    ),
  )
  for (const ids of [...chunks(found!.ids, SLICE)].slice(0, -1))
    await writeStudy(actor, name, 'export', (scope) => unblind(scope, withIds(ids), by_way_of, true))
}

export async function unblindSelf(
  actor: Person,
  { name, answer, system, cell, unblind: consents }: Input<'unblind'>,
): Promise<void> {
  const inCell = cell && setsInCell(await figuresFor(actor, name, 'see_results', 'recent'), cell)
  return writeStudy(actor, name, 'see_results', async (scope) => {
    if ([answer, system, cell].filter(Boolean).length !== 1)
      throw new Problem('invalid', 'Name one of an answer, a system and a cell.')
    const which = inCell ? withIds(inCell) : answer ? withKey(answer) : ofSystem(system!)
    await unblind(scope, which, 'page', consents)
  })
}
