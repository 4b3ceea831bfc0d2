import { indexBy } from '../../domain/collections'
import type { Permission } from '../../domain/permissions'
import { db, query, sql } from '../db/database'
import { marksOf } from '../db/staging'
import { lastEventId } from '../store/events'
import { joinRows, readRows, readRowsOfSets, readSets, type StudyRows } from '../store/load-study'
import type { Scope } from '../store/scope'
import { LABELLING, RESHAPING } from '../store/shape'
import type { StoredStudy } from '../store/stored-study'
import type { Actor } from './actor'
import { waitIfFollowing } from './enter-study'
import { readStudy } from './scope'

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

interface Options {
  enter?: typeof readStudy
  /** The twin sets to read, if not all. It is called outside any transaction, and again if the study changes. */
  choose?: (scope: Scope) => Promise<number[] | undefined>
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
  { enter = readStudy, choose }: Options = {},
): Promise<{ stored: StoredStudy; found: T }> {
  async function read(scope: Scope): Promise<StudyRows> {
    const ids = await choose?.(scope)
    return ids ? readRowsOfSets(scope, ids, 'all') : readRows(scope)
  }
  for (let attempt = 1; ; attempt++) {
    const start = await readStudy(actor, name, permission, async (scope) => {
      waitIfFollowing(scope)
      // A write that begins after this may yet be discarded, so its rows are taken to be staged.
      const staging = { id: '', marks: await marksOf(scope.tx), blobs: [], isNew: false }
      return { scope: { ...scope, tx: db(), study: { ...scope.study, staging } }, event: await lastEventId(scope) }
    })
    const early = await read(start.scope)
    const end = await enter(actor, name, permission, async (scope) => {
      waitIfFollowing(scope)
      const { tx, study } = scope
      const rows =
        (study.id === start.scope.study.id && (await catchUp(scope, early, start.event))) ||
        (attempt === ATTEMPTS && (await read(scope)))
      const members = await tx.member.findMany({ where: { studyId: study.id } })
      return rows && { rows, members, settings: study.settings, found: await atThatMoment(scope) }
    })
    if (end) return { stored: joinRows(end.settings, end.rows, end.members), found: end.found }
  }
}
