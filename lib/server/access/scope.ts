import { setTimeout } from 'node:timers/promises'
import { can, type Permission } from '../../domain/permissions'
import { Problem } from '../../domain/problem'
import { db, often, query, sql, type Db, type Sql } from '../db/database'
import type { Member, Study } from '../db/generated/client'
import { discardAbandoned, type Staging } from '../db/staging'
import { reportProgress } from '../jobs/progress'
import { notFound } from '../not-found'
import { Overdue } from '../store/due'
import { followNext } from '../store/follow'
import { isClosed, type Following, type MemberScope, type Scope } from '../store/scope'
import { COMMAND_LINE, reaches, type Actor, type Person } from './actor'

type ScopeOf<A extends Actor> = A extends Person ? MemberScope : Scope

/** A study by its name, or by one of the actor's own assignments in it. */
export type Target = string | { assignment: string }

const STUDY = sql`json_build_object('id', s.id, 'name', s.name, 'settings', s.settings, 'secret', s.secret, 'waves', s.waves, 'protocol', s.protocol,
  'protocolVersion', s."protocolVersion", 'notices', s.notices, 'closed', s.closed, 'archived', s.archived, 'staging', s.staging, 'following', s.following) AS study`

type Row = { study: Omit<Study, 'stagedAt' | 'createdAt'> } & Member

function lookUp(actor: Actor, target: Target, lock: boolean): Sql {
  const isByName = typeof target === 'string'
  if (
    !(isByName ? /^[a-z0-9-]+$/.test(target) : /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/.test(target.assignment))
  )
    throw notFound()
  if (actor.via === 'command')
    return sql`SELECT ${STUDY} FROM "Study" s WHERE s.name = ${target} ${lock ? sql`FOR NO KEY UPDATE` : sql``}`
  const which = isByName
    ? sql`s.name = ${target}`
    : sql`m.id = (SELECT "memberId" FROM "Assignment" WHERE id = ${target.assignment}::uuid)`
  // Locking the member too makes the database reread them after a wait, so that a removal takes effect at once.
  return sql`SELECT ${STUDY}, m.* FROM "Study" s JOIN "Member" m ON m."studyId" = s.id
    WHERE m."userId" = ${actor.account.id} AND ${which} ${lock ? sql`FOR NO KEY UPDATE OF s, m` : sql``}`
}

/** What people can go on doing while a large write is staged, or a change is being followed. */
const GOES_ON: Permission[] = ['visit', 'review', 'resolve']
const RETRY_MS = 200

/** A change whose last step is this old has lost whoever was taking the steps. */
const STALLED_MS = 5000

class StudyIsBusy extends Error {
  constructor(readonly study: string) {
    super()
  }
}

const takeStep = (name: string, questions?: number[]): Promise<boolean> =>
  inTransaction(async (tx) => {
    const scope = await enterStudy(tx, COMMAND_LINE, name, 'visit', true)
    await followNext(scope, questions)
    return !!scope.study.following
  })

/** Takes the steps that are left of the study's last change. */
export async function followToTheEnd(name: string): Promise<void> {
  for (let steps = 0; await takeStep(name); steps++)
    if (steps === 0) await reportProgress('Applying the change to each question')
}

/** Takes up a study's change that has stalled, or at a start, all that a crash or a restored backup left under way. */
export async function resumeChanges(study?: string): Promise<void> {
  const where = {
    following: { not: null },
    ...(study && { name: study, stagedAt: { lte: new Date(Date.now() - STALLED_MS) } }),
  }
  for (const { name } of await db().study.findMany({ where, select: { name: true } })) await followToTheEnd(name)
}

/** Runs a transaction that enters studies. It starts again for as long as one of them is busy. */
export async function inTransaction<T>(work: (tx: Db) => Promise<T>, isolationLevel?: 'RepeatableRead'): Promise<T> {
  for (;;) {
    try {
      return await db().$transaction(work, { isolationLevel })
    } catch (error) {
      if (error instanceof Overdue) await takeStep(error.study, error.questions)
      else if (error instanceof StudyIsBusy) {
        await discardAbandoned()
        await resumeChanges(error.study)
        await setTimeout(RETRY_MS)
      } else throw error
    }
  }
}

/** For what a reviewer does that depends on the whole study. */
export function waitIfStaging(scope: Scope): void {
  if (scope.study.staging) throw new StudyIsBusy(scope.study.name)
  waitIfFollowing(scope)
}

/** For what depends on the labels of the whole study, or on how much of it is left to review. */
export function waitIfFollowing({ study }: Scope): void {
  if (study.following) throw new StudyIsBusy(study.name)
}

export const awaitStaging = (name: string): Promise<void> =>
  inTransaction(async (tx) => {
    if (await tx.study.count({ where: { name, staging: { not: null } } })) throw new StudyIsBusy(name)
  })

export async function enterStudy(
  tx: Db,
  actor: Actor,
  target: Target,
  permission: Permission,
  lock: boolean,
): Promise<Scope> {
  const [row] = await query<Row>(tx, often(lookUp(actor, target, lock)))
  if (!row && actor.via === 'command') throw new Problem('not_found', `There is no study called "${String(target)}".`)
  if (!row || (actor.via !== 'command' && !(can(row.roles, permission) && reaches(actor, row.study.id))))
    throw notFound()
  const { study, ...member } = row
  const staging: Staging | null = study.staging && JSON.parse(study.staging)
  const following: Following | null = study.following && JSON.parse(study.following)
  if (staging?.isNew || ((staging || following) && !GOES_ON.includes(permission))) throw new StudyIsBusy(study.name)
  return {
    tx,
    via: actor.via,
    study: { ...study, settings: JSON.parse(study.settings), staging, following },
    member: actor.via === 'command' ? null : member,
  }
}

/**
 * Authorises, then runs `work` under the study's lock. Writes to one study take turns, which is what keeps "exactly N
 * reviews" true under any concurrency, on any number of servers.
 */
export function writeStudy<A extends Actor, T>(
  actor: A,
  target: Target,
  permission: Permission,
  work: (scope: ScopeOf<A>) => Promise<T>,
): Promise<T> {
  return inTransaction(async (tx) => work((await enterStudy(tx, actor, target, permission, true)) as ScopeOf<A>))
}

/** Authorises, then runs `work` on one consistent snapshot. */
export function readStudy<A extends Actor, T>(
  actor: A,
  target: Target,
  permission: Permission,
  work: (scope: ScopeOf<A>) => Promise<T>,
): Promise<T> {
  return inTransaction(
    async (tx) => work((await enterStudy(tx, actor, target, permission, false)) as ScopeOf<A>),
    'RepeatableRead',
  )
}

export function requireUnarchived({ study }: Scope): void {
  if (study.archived)
    throw new Problem('too_late', 'This study is archived. An owner can take it out of the archive in its settings.')
}

/** An owner's change to a study, which an archived one refuses. */
export async function manageStudy<T>(actor: Actor, name: string, work: (scope: Scope) => Promise<T>): Promise<T> {
  const { result, study } = await writeStudy(actor, name, 'manage', async (scope) => {
    requireUnarchived(scope)
    return { result: await work(scope), study: scope.study }
  })
  if (study.following) await followToTheEnd(name)
  return result
}

export function requireOpen(scope: Scope): void {
  if (isClosed(scope)) throw new Problem('too_late', 'Review is closed in this study. An owner can reopen it.')
}
