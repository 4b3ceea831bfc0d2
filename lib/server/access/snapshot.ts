import { indexBy } from '../../domain/collections'
import type { Permission } from '../../domain/permissions'
import { db, query, sql } from '../db/database'
import { marksOf } from '../db/staging'
import { lastEventId } from '../store/events'
import { joinRows, readRows, readSets, type StudyRows } from '../store/load-study'
import type { Scope } from '../store/scope'
import { LABELLING, RESHAPING } from '../store/shape'
import type { StoredStudy } from '../store/stored-study'
import type { Actor } from './actor'
import { readStudy, waitIfFollowing } from './scope'

const ATTEMPTS = 3

/** Reads again the twin sets that were labelled after an event. Gives nothing if more than those has changed. */
async function catchUp({ tx, study }: Scope, rows: StudyRows, since: number): Promise<StudyRows | undefined> {
  const events = await query<{ twinSetId: number | null }>(
    tx,
    sql`SELECT DISTINCT "twinSetId" FROM "Event" WHERE "studyId" = ${study.id} AND id > ${since} AND type = ANY(${[...RESHAPING, ...LABELLING]}::text[])`,
  )
  const ids = events.map(({ twinSetId }) => twinSetId)
  if (ids.includes(null)) return undefined
  const changed = indexBy(await readSets(tx, study.id, sql`AND t.id = ANY(${ids}::int[])`), ({ id }) => id)
  return { ...rows, sets: rows.sets.map((set) => changed.get(set.id) ?? set) }
}

/**
 * The whole study as it stood at one moment, with what `atThatMoment` found or did then. It is read outside any
 * transaction, which on the embedded database would hold everyone up, and brought up to date in one short one.
 */
export async function takeSnapshot<T>(
  actor: Actor,
  name: string,
  permission: Permission,
  atThatMoment: (scope: Scope) => Promise<T>,
  enter: typeof readStudy = readStudy,
): Promise<{ stored: StoredStudy; found: T }> {
  for (let attempt = 1; ; attempt++) {
    const start = await readStudy(actor, name, permission, async (scope) => {
      waitIfFollowing(scope)
      return { studyId: scope.study.id, event: await lastEventId(scope), marks: await marksOf(scope.tx) }
    })
    const unstaged = Object.entries(start.marks).map(([table, mark]) => [table, sql`AND t.id <= ${mark}`])
    const early = await readRows(db(), start.studyId, Object.fromEntries(unstaged))
    const end = await enter(actor, name, permission, async (scope) => {
      waitIfFollowing(scope)
      const { tx, study } = scope
      const rows =
        (study.id === start.studyId && (await catchUp(scope, early, start.event))) ||
        (attempt === ATTEMPTS && (await readRows(tx, study.id)))
      const members = await tx.member.findMany({ where: { studyId: study.id } })
      return rows && { rows, members, settings: study.settings, found: await atThatMoment(scope) }
    })
    if (end) return { stored: joinRows(end.settings, end.rows, end.members), found: end.found }
  }
}
