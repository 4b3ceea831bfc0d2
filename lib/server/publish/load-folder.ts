import { raw } from 'sql-template-tag'
import { indexBy } from '../../domain/collections'
import type { StudyEvent } from '../../domain/events'
import type { Permission } from '../../domain/permissions'
import { turned } from '../../domain/preferences/sides'
import { nameOf, type Pair, type Study } from '../../domain/study'
import type { RetiredRow } from '../../folder/parse'
import type { History } from '../../folder/write'
import type { Actor } from '../access/actor'
import type { readStudy } from '../access/scope'
import { takeSnapshot } from '../access/snapshot'
import { db, readAll, sql } from '../db/database'
import type { Event } from '../db/generated/client'
import { marksOf } from '../db/staging'
import { lastEventId } from '../store/events'
import { loadImages } from '../store/images'
import type { Scope } from '../store/scope'
import { asStudy } from '../store/stored-study'

/** All that goes into a study folder, as it stood just after `atThatMoment`. */
export async function loadFolder<T>(
  actor: Actor,
  name: string,
  permission: Permission,
  atThatMoment: (scope: Scope) => Promise<T>,
  enter?: typeof readStudy,
): Promise<{ study: Study; history: History; studyId: number; found: T }> {
  const {
    stored,
    found: { found, studyId, last },
  } = await takeSnapshot(
    actor,
    name,
    permission,
    async (scope) => ({
      found: await atThatMoment(scope),
      studyId: scope.study.id,
      last: { ...(await marksOf(scope.tx)), Event: await lastEventId(scope) },
    }),
    { enter },
  )
  const answers = indexBy(stored.answers.toReversed(), ({ set }) => set.id)
  const pairs = indexBy(stored.pairs.toReversed(), ({ set }) => set.id)
  function pairSeen(twinSetId: number | null, by: string | null): Pair | undefined {
    const one = pairs.get(twinSetId!)
    const review = one?.set.reviews.find(({ memberId }) => stored.members.get(memberId)!.pseudonym === by)
    return review && turned(one!.pair, !!review.body.swapped)
  }
  // These tables are only ever added to.
  const rows = <Row extends { id: number }>(table: keyof typeof last): Promise<Row[]> =>
    readAll<Row>(db(), sql`SELECT * FROM ${raw(`"${table}"`)} t WHERE "studyId" = ${studyId} AND id <= ${last[table]}`)
  const events = (await rows<Event>('Event')).map(({ createdAt, type, by, via, twinSetId, data }): StudyEvent => {
    const answer = twinSetId === null ? undefined : answers.get(twinSetId)
    return {
      date: createdAt.toISOString(),
      type,
      by,
      via,
      answer: answer && nameOf(answer.raw),
      pair: pairSeen(twinSetId, by),
      ...JSON.parse(data),
    }
  })
  const retired = await rows<{ id: number; kind: RetiredRow['kind']; row: string }>('Retired')
  const amendments = await rows<{ id: number; row: string }>('Amendment')
  const study = asStudy(stored)
  const gone = retired.map(({ kind, row }) => ({ kind, row: JSON.parse(row) }))
  return {
    found,
    studyId,
    study,
    history: {
      events,
      retired: gone,
      media: await loadImages(studyId, [...study.questions, ...study.answers, ...gone.map(({ row }) => row)]),
      amendments: amendments.map(({ row }) => JSON.parse(row)),
    },
  }
}
