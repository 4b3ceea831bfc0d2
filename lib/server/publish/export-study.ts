import { raw } from 'sql-template-tag'
import type { Download, Input } from '../../contracts/routes'
import { indexBy } from '../../domain/collections'
import type { StudyEvent } from '../../domain/events'
import type { Permission } from '../../domain/permissions'
import { nameOf, type Study } from '../../domain/study'
import type { Files } from '../../folder/files'
import type { RetiredRow } from '../../folder/parse'
import { folderFiles, type History } from '../../folder/write'
import { zipStream } from '../../folder/zip'
import type { Actor } from '../access/actor'
import { writeStudy, type readStudy } from '../access/scope'
import { takeSnapshot } from '../access/snapshot'
import { db, readAll, sql, type Sql } from '../db/database'
import type { Event } from '../db/generated/client'
import { marksOf } from '../db/staging'
import { heavy } from '../jobs/heavy'
import { labelledByOthers, unblind, unblindAhead } from '../sight/unblinding'
import { lastEventId, recordEvent } from '../store/events'
import { loadImages } from '../store/images'
import { isClosed, type Scope } from '../store/scope'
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
    enter,
  )
  const answers = indexBy(stored.answers.toReversed(), ({ set }) => set.id)
  // These tables are only ever added to.
  const rows = <Row extends { id: number }>(table: keyof typeof last): Promise<Row[]> =>
    readAll<Row>(db(), sql`SELECT * FROM ${raw(`"${table}"`)} t WHERE "studyId" = ${studyId} AND id <= ${last[table]}`)
  const events = (await rows<Event>('Event')).map(({ createdAt, type, by, via, twinSetId, data }): StudyEvent => {
    const answer = twinSetId === null ? undefined : answers.get(twinSetId)
    return { date: createdAt.toISOString(), type, by, via, answer: answer && nameOf(answer.raw), ...JSON.parse(data) }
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

export async function isReviewOpen(scope: Scope): Promise<boolean> {
  const unfinished = { studyId: scope.study.id, OR: [{ wanted: { gt: 0 } }, { dispute: { not: null } }] }
  return !isClosed(scope) && !!(await scope.tx.twinSet.findFirst({ where: unfinished, select: { id: true } }))
}

/** `exposed` is a condition on the twin sets that the export unblinds the caller to. */
export async function recordExport(scope: Scope, exposed: Sql, consents: boolean): Promise<void> {
  await unblind(scope, exposed, 'export', consents)
  await recordEvent(scope, { type: 'exported', review_open: await isReviewOpen(scope) })
}

export const exportStudy = heavy(
  'exportStudy',
  async (actor: Actor, { name, unblind: consents }: Input<'export'>): Promise<Files> => {
    await unblindAhead(actor, name, labelledByOthers, 'export', consents)
    const record = (scope: Scope): Promise<void> => recordExport(scope, labelledByOthers(scope), consents)
    const { study, history } = await loadFolder(actor, name, 'export', record, writeStudy)
    return folderFiles(study, history)
  },
)

export const downloadExport = heavy(
  'downloadExport',
  async (actor: Actor, input: Input<'export'>): Promise<Download> => ({
    filename: `${input.name}.zip`,
    body: zipStream(input.name, await exportStudy(actor, input)),
  }),
)
