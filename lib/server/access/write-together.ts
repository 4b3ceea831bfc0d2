import type { Permission } from '../../domain/permissions'
import { database, db, type Db } from '../db/database'
import type { MemberScope } from '../store/scope'
import type { Person } from './actor'
import { enterStudy, type Target } from './enter-study'
import { inTransaction } from './in-transaction'

interface Waiting {
  work: (tx: Db) => Promise<unknown>
  resolve: (value: never) => void
  reject: (error: unknown) => void
}

/** The first of a group waits for the last. */
const LARGEST_GROUP = 32
const waiting: Waiting[] = []

async function commitGroup(): Promise<void> {
  let group: Waiting[] | undefined
  try {
    const values = await db().$transaction(async (tx) => {
      const done: unknown[] = []
      for (const { work } of (group = takeGroup())) done.push(await work(tx))
      return done
    })
    group!.forEach(({ resolve }, at) => resolve(values[at] as never))
  } catch {
    for (const { work, resolve, reject } of group ?? takeGroup()) inTransaction(work).then(resolve as never, reject)
  }
}

function takeGroup(): Waiting[] {
  const group = waiting.splice(0, LARGEST_GROUP)
  if (waiting.length > 0) void commitGroup()
  return group
}

/**
 * Runs a short write in one transaction with the others that are waiting, so that they share the sync to disk, during which
 * an embedded database serves nobody. It returns once they are committed. If any fails, all are undone and each runs again alone.
 */
function inSharedTransaction<T>(work: (tx: Db) => Promise<T>): Promise<T> {
  // On a server's many connections, a group would take studies' locks in any order.
  if (!database().isEmbedded) return inTransaction(work)
  return new Promise((resolve, reject) => {
    if (waiting.push({ work, resolve, reject }) === 1) void commitGroup()
  })
}

/** As `writeStudy`, for what reviewers do many times a minute. */
export const writeTogether = <T>(
  actor: Person,
  target: Target,
  permission: Permission,
  work: (scope: MemberScope) => Promise<T>,
): Promise<T> =>
  inSharedTransaction(async (tx) => work((await enterStudy(tx, actor, target, permission, true)) as MemberScope))
