import type { EventData } from '../../domain/events'
import { Problem } from '../../domain/problem'
import { query, sql, type Sql } from '../db/database'
import type { Scope } from '../store/scope'
import { isSeenBy, sightOf, unblind } from './stage'

/** Whether a twin set `t` that matches `which` had a human label by that date. */
export async function hasHumanLabels({ tx, study }: Scope, which: Sql = sql`true`, by?: Date): Promise<boolean> {
  const inTime = by ? sql`AND r."createdAt" <= ${by.toISOString()}::timestamptz` : sql``
  const [row] = await query<{ found: boolean }>(
    tx,
    sql`SELECT EXISTS (SELECT FROM "Assignment" a JOIN "Review" r ON r."assignmentId" = a.id JOIN "TwinSet" t ON t.id = a."twinSetId"
        WHERE a."studyId" = ${study.id} AND ${which} ${inTime})
      OR EXISTS (SELECT FROM "Resolution" r JOIN "TwinSet" t ON t.id = r."twinSetId" WHERE t."studyId" = ${study.id} AND ${which} AND r.stage = 'final' ${inTime}) AS found`,
  )
  return row!.found
}

/** Whether the human labels that the study had by that date, or has now, are more than the caller may see. */
export async function wouldUnblind(scope: Scope, by?: Date): Promise<boolean> {
  return (await sightOf(scope)).isBlind && hasHumanLabels(scope, sql`NOT ${isSeenBy(scope)}`, by)
}

/** Call it before sending anything that has human labels in it. */
export async function unblindForDownload(
  scope: Scope,
  by_way_of: EventData['unblinded']['by_way_of'],
  consents: boolean,
  frozenAt?: Date,
): Promise<void> {
  if (!(await wouldUnblind(scope, frozenAt))) return
  if (!consents)
    throw new Problem(
      'unblinding',
      `This has human labels in it, so it unblinds you: you can then neither review nor resolve the study’s present answers. To go on, ${scope.via === 'page' ? 'reload the page and agree to that' : 'send {"unblind": true}'}.`,
    )
  await unblind(scope, by_way_of)
}
