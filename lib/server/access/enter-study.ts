import { can, type Permission } from '../../domain/permissions'
import { Problem } from '../../domain/problem'
import { often, query, sql, type Db, type Sql } from '../db/database'
import type { Member, Study } from '../db/generated/client'
import type { Staging } from '../db/staging'
import { notFound } from '../not-found'
import type { Following, Scope } from '../store/scope'
import { reaches, type Actor } from './actor'

/** A study by its name, or by one of the actor's own assignments in it. */
export type Target = string | { assignment: string }

const STUDY = sql`json_build_object('id', s.id, 'name', s.name, 'settings', s.settings, 'secret', s.secret, 'waves', s.waves, 'protocol', s.protocol,
  'protocolVersion', s."protocolVersion", 'notices', s.notices, 'closed', s.closed, 'archived', s.archived, 'staging', s.staging, 'following', s.following) AS study`

// Each is one value: describing their forty columns would cost more than the look-up does.
interface Row {
  study: Omit<Study, 'stagedAt' | 'createdAt'>
  member: Member
}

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
  return sql`SELECT ${STUDY}, row_to_json(m) AS member FROM "Study" s JOIN "Member" m ON m."studyId" = s.id
    WHERE m."userId" = ${actor.account.id} AND ${which} ${lock ? sql`FOR NO KEY UPDATE OF s, m` : sql``}`
}

/** What people can go on doing while a large write is staged, or a change is being followed. */
const GOES_ON: Permission[] = ['visit', 'review', 'resolve']

export class StudyIsBusy extends Error {
  constructor(readonly study: string) {
    super()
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

export async function enterStudy(
  tx: Db,
  actor: Actor,
  target: Target,
  permission: Permission,
  lock: boolean,
): Promise<Scope> {
  const [row] = await query<Row>(tx, often(lookUp(actor, target, lock)))
  if (!row && actor.via === 'command') throw new Problem('not_found', `There is no study called "${String(target)}".`)
  if (!row || (actor.via !== 'command' && !(can(row.member.roles, permission) && reaches(actor, row.study.id))))
    throw notFound()
  const { study, member } = row
  for (const field of member ? (['activeAt', 'freeCountedAt'] as const) : []) member[field] &&= new Date(member[field])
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
