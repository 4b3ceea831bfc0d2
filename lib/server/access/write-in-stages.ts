import { randomUUID } from 'node:crypto'
import type { Permission } from '../../domain/permissions'
import type { Packed } from '../../folder/packed'
import { saveBlob } from '../db/blobs'
import { db, sql, type Db } from '../db/database'
import { codeOf } from '../db/failures'
import { discardStaged, marksOf, stagingClient, type Staging } from '../db/staging'
import { reportProgress } from '../jobs/progress'
import { log } from '../log'
import type { Scope } from '../store/scope'
import type { Actor } from './actor'
import { enterStudy } from './enter-study'
import { inTransaction } from './in-transaction'

interface Stages<T> {
  /** Takes the study's lock, and checks that the write is still what the study needs. */
  begin: (tx: Db) => Promise<Scope>
  /** Whether `begin` creates the study. */
  isNew?: boolean
  /** Those of a new study may be packed while its rows are written. */
  blobs: Packed[] | Promise<Packed[]>
  /** Only inserts rows. Reviewers go on meanwhile, and everything else in the study waits. */
  write?: (scope: Scope) => Promise<void>
  /** Runs under the lock, in the transaction that publishes the rows. */
  finish: (scope: Scope) => Promise<T>
}

const SIGN_OF_LIFE_MS = 2000

/** A write that is all or nothing like any other, but holds the study's lock only for moments. */
export async function writeInStages<T>(actor: Actor, permission: Permission, stages: Stages<T>): Promise<T> {
  const { scope, staging } = await inTransaction(async (tx) => {
    const scope = await stages.begin(tx)
    const rows = await tx.blob.findMany({ where: { studyId: scope.study.id, part: 0 }, select: { sha256: true } })
    const known = new Set(rows.map(({ sha256 }) => sha256))
    const blobs = (stages.isNew ? [] : await stages.blobs)
      .map(({ sha256 }) => sha256)
      .filter((hash) => !known.has(hash))
    const staging: Staging = { id: randomUUID(), marks: await marksOf(tx), blobs, isNew: !!stages.isNew }
    const data = { staging: JSON.stringify(staging), stagedAt: new Date() }
    await tx.study.update({ where: { id: scope.study.id }, data })
    return { scope, staging }
  })
  const { id, name } = scope.study
  const ours = { id, staging: JSON.stringify(staging) }
  const signOfLife = setInterval(
    () =>
      void db()
        .study.updateMany({ where: ours, data: { stagedAt: new Date() } })
        .catch(() => undefined),
    SIGN_OF_LIFE_MS,
  )
  try {
    const tx = stagingClient(id, staging)
    await stages.write?.({ ...scope, tx })
    await reportProgress('Keeping the files')
    for (const blob of await stages.blobs) await saveBlob(tx, id, blob)
    return await db().$transaction(async (tx) => {
      await tx.study.update({ where: ours, data: { staging: null, stagedAt: null } })
      return stages.finish(await enterStudy(tx, actor, name, permission, true))
    })
  } catch (error) {
    // Should this fail too, whoever next waits for the study discards it.
    await discardStaged(sql`staging = ${ours.staging}`).catch((failure: unknown) =>
      log.warn({ code: codeOf(failure) }, 'Could not discard a failed write yet'),
    )
    throw error
  } finally {
    clearInterval(signOfLife)
  }
}
