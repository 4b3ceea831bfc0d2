import { raw } from 'sql-template-tag'
import type { Download, Input } from '../../contracts/routes'
import { indexBy } from '../../domain/collections'
import type { StudyEvent } from '../../domain/events'
import type { Permission } from '../../domain/permissions'
import { turned } from '../../domain/preferences/sides'
import { nameOf, type Pair, type Study } from '../../domain/study'
import type { Files } from '../../folder/files'
import type { RetiredRow } from '../../folder/parse'
import { withoutHumanLabels } from '../../folder/without-human-labels'
import { folderFiles, type History } from '../../folder/write'
import { zipStream } from '../../folder/zip'
import type { Actor } from '../access/actor'
import { writeStudy, type readStudy } from '../access/scope'
import { takeSnapshot } from '../access/snapshot'
import { db, readAll, sql } from '../db/database'
import type { Event } from '../db/generated/client'
import { marksOf } from '../db/staging'
import { heavy } from '../jobs/heavy'
import { hasHumanLabels, unblindForDownload } from '../sight/downloads'
import { keepsSeed, withoutSeed } from '../sight/seed'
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

/** Disputes do not count: the event may be published to someone who is not to know of them. */
export const isReviewOpen = async (scope: Scope): Promise<boolean> =>
  !isClosed(scope) &&
  !!(await scope.tx.twinSet.findFirst({ where: { studyId: scope.study.id, wanted: { gt: 0 } }, select: { id: true } }))

export async function recordExport(scope: Scope, input: { unblind: boolean; human_labels?: boolean }): Promise<void> {
  const human_labels = input.human_labels !== false && (await hasHumanLabels(scope))
  if (human_labels) await unblindForDownload(scope, 'export', input.unblind)
  await recordEvent(scope, { type: 'exported', review_open: await isReviewOpen(scope), human_labels })
}

export const exportStudy = heavy('exportStudy', async (actor: Actor, input: Input<'export'>): Promise<Files> => {
  const record = (scope: Scope): Promise<boolean> => recordExport(scope, input).then(() => keepsSeed(scope, input))
  const whole = await loadFolder(actor, input.name, 'export', record, writeStudy)
  const { study, history } = input.human_labels === false ? withoutHumanLabels(whole.study, whole.history) : whole
  return folderFiles(withoutSeed(study, whole.found), history)
})

export const downloadExport = heavy(
  'downloadExport',
  async (actor: Actor, input: Input<'export'>): Promise<Download> => ({
    filename: `${input.name}.zip`,
    body: zipStream(input.name, await exportStudy(actor, input)),
  }),
)
