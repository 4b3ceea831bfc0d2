import type { Permission } from '../../domain/permissions'
import { Problem } from '../../domain/problem'
import { db } from '../db/database'
import { marksOf } from '../db/staging'
import { joinAsOf, type Moment } from '../store/load-as-of'
import { readRows, readRowsOfSets } from '../store/load-study'
import type { Scope } from '../store/scope'
import { shapeOf } from '../store/shape'
import type { StoredStudy } from '../store/stored-study'
import type { Actor } from './actor'
import { waitIfFollowing } from './enter-study'
import { readStudy, writeStudy } from './scope'

const ATTEMPTS = 5

/**
 * Runs `read` on the study as it stood just after `atThatMoment`, outside any transaction, which on the embedded database
 * would hold everyone up. Labels that come meanwhile are left out. If the study is reshaped, both run again.
 */
export async function atOneMoment<Found, T>(
  actor: Actor,
  name: string,
  permission: Permission,
  atThatMoment: (scope: Scope) => Promise<Found>,
  read: (moment: Moment, found: Found) => Promise<T>,
): Promise<T> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    // Under the lock, no label of this study is on its way with an id below the marks.
    const { moment, found } = await writeStudy(actor, name, permission, async (scope: Scope) => {
      waitIfFollowing(scope)
      const { tx, study } = scope
      const found = await atThatMoment(scope)
      const marks = await marksOf(tx)
      // A write that begins after this may yet be discarded, so its rows are taken to be staged.
      const staging = study.staging ?? { id: '', marks, blobs: [], isNew: false }
      const asOf = { ...staging.marks, Review: marks.Review, Resolution: marks.Resolution, Event: marks.Event }
      const members = await tx.member.findMany({ where: { studyId: study.id } })
      return { moment: { ...scope, tx: db(), study: { ...study, staging }, asOf, members }, found }
    })
    const reading = read(moment, found)
    // Rows from either side of a change may not fit together, so a failure counts only if there was none.
    await reading.catch(() => undefined)
    const isReshaped = async (scope: Scope): Promise<boolean> =>
      scope.study.id !== moment.study.id || (await shapeOf(scope)) > moment.asOf.Event
    if (!(await readStudy(actor, name, permission, isReshaped))) return reading
  }
  throw new Problem(
    'unavailable',
    'The study kept being changed while it was read. Try again once nobody is changing it.',
  )
}

/** The study in memory, whole or with only the twin sets that `choose` gives. */
export const takeSnapshot = <Found>(
  actor: Actor,
  name: string,
  permission: Permission,
  atThatMoment: (scope: Scope) => Promise<Found>,
  choose?: (scope: Scope) => Promise<number[] | undefined>,
): Promise<{ stored: StoredStudy; found: Found }> =>
  atOneMoment(actor, name, permission, atThatMoment, async (moment, found) => {
    const ids = await choose?.(moment)
    return {
      stored: await joinAsOf(moment, await (ids ? readRowsOfSets(moment, ids, 'all') : readRows(moment))),
      found,
    }
  })
