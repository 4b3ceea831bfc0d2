import { raw } from 'sql-template-tag'
import type { Input, Reply } from '../../contracts/routes'
import { askedChecksOf, hasPairs } from '../../domain/checks'
import { waveAt } from '../../domain/sample'
import type { Person } from '../access/actor'
import { writeStudy } from '../access/scope'
import { execute, often, query, sql, type Sql } from '../db/database'
import { stageOf } from '../sight/stage'
import { refreshFree, secondsFor } from '../store/answers-left'
import { countHeldByOthers, freeForCaller, FULL, LOW, releaseIdleHolds } from '../store/holds'
import { secretShare, SLOTS } from '../store/order'
import { fixHeldPairs } from '../store/pair-exposure'
import { fixProtocol } from '../store/protocol'
import type { ReviewBody, Turn } from '../store/read-items'
import { assignmentView } from '../store/reading-views'
import { isClosed, type MemberScope } from '../store/scope'
import { hasGuessesLeft } from './guesses'
import { putOff, recuse } from './pass-on'
import { practiceBar } from './practise'

type Hold = Pick<Turn, 'id' | 'version' | 'later' | 'ordinal' | 'outOf'> & {
  reading: string
  question: string
  /** The review so far, where an amendment reopened it. */
  kept: string | null
  held: number
}

const holdsOf = ({ tx, member }: MemberScope): Promise<Hold[]> =>
  query(
    tx,
    often(sql`SELECT a.id, a.version, a.later, a.ordinal, a."outOf", a.held, t.reading, q.row AS question,
          CASE WHEN a.version > 0 THEN (SELECT body FROM "Review" WHERE "assignmentId" = a.id AND version = a.version) END AS kept
        FROM (SELECT *, (count(*) OVER ())::int AS held FROM "Assignment"
          WHERE "memberId" = ${member.id} AND state = 'held' AND kind = 'review' ORDER BY later, position LIMIT ${raw(String(FULL))}) a
        JOIN "TwinSet" t ON t.id = a."twinSetId" JOIN "Question" q ON q.id = t."questionId" ORDER BY a.later, a.position`),
  )

/**
 * Holds up to `most` answers to one question of the member's wave. Questions lie on a ring, cluster by cluster. A member
 * finishes the question that they are at, then jumps to their own next point in the wave, and in the cluster that they
 * find there: an index probe each, however large the study.
 */
async function holdFromOneQuestion(scope: MemberScope, most: number): Promise<number> {
  const { tx, study, member } = scope
  const free = freeForCaller(scope)
  const point = secretShare(study.secret, member.id, member.handed)
  const [start, jump, end] = [0, point, 1].map((part) => sql`${(member.wave + part) / study.waves}::float8`)
  const firstIn = (from: Sql, to: Sql): Sql =>
    sql`(SELECT t.ring ${free} AND t.ring >= ${from} AND t.ring < ${to} ORDER BY t.ring LIMIT 1)`
  const inSlot = (part: number): Sql =>
    sql`(floor(found.ring * ${raw(String(SLOTS))}) + ${part}::float8) / ${raw(String(SLOTS))}`
  const taken = await query<{ ring: number; ordinal: number }>(
    tx,
    often(sql`WITH next AS (SELECT coalesce(
          (SELECT t.ring ${free} AND t.ring = ${member.ring}::float8 LIMIT 1),
          (SELECT coalesce(${firstIn(inSlot((point * SLOTS) % 1), inSlot(1))}, found.ring)
            FROM (SELECT coalesce(${firstIn(jump!, end!)}, ${firstIn(start!, jump!)}) AS ring OFFSET 0) found)) AS ring),
        picked AS (
          SELECT t.id, t.ring, row_number() OVER own_order AS at, count(*) OVER () AS total,
            CASE WHEN t.ring = ${member.ring}::float8 THEN ${member.handedInRing}::int ELSE 0 END AS before
          ${free} AND t.ring = (SELECT ring FROM next)
          WINDOW own_order AS (ORDER BY md5(${`${study.secret} ${member.id} `}::text || t.key::text)) ORDER BY at LIMIT ${most}::int),
        counted AS (UPDATE "TwinSet" t SET places = places - 1, "handedOut" = true FROM picked WHERE t.id = picked.id),
        held AS (
          INSERT INTO "Assignment" (id, "studyId", "twinSetId", "memberId", kind, state, position, ordinal, "outOf")
          SELECT gen_random_uuid(), ${study.id}::int, id, ${member.id}::int, 'review', 'held', ${member.handed}::int + at, before + at, before + total FROM picked
          ON CONFLICT ("twinSetId", "memberId", kind) DO UPDATE
          SET state = 'held', later = false, position = excluded.position, ordinal = excluded.ordinal, "outOf" = excluded."outOf")
        SELECT ring, (before + at)::int AS ordinal FROM picked ORDER BY at`),
  )
  const last = taken.at(-1)
  if (last)
    Object.assign(member, {
      ring: last.ring,
      handedInRing: last.ordinal,
      handed: member.handed + taken.length,
      free: Math.max(0, member.free - taken.length),
    })
  return taken.length
}

/**
 * Moves the member to the next wave that has something for them. Earlier waves are searched last, since they may be full of
 * what this member has done and others have not; counting what is left finds anything there that was given back.
 */
async function goOn(scope: MemberScope): Promise<boolean> {
  const { tx, study, member } = scope
  const isFreed = (await releaseIdleHolds(scope)) > 0
  if (isFreed) {
    member.freeCountedAt = null
    await refreshFree(scope)
  }
  const from = isFreed ? 0 : (member.wave + 1) / study.waves
  const first = (which: Sql): Sql => sql`(SELECT t.ring ${freeForCaller(scope)} AND ${which} ORDER BY t.ring LIMIT 1)`
  const [next] = await query<{ ring: number | null }>(
    tx,
    often(
      sql`SELECT coalesce(${first(sql`t.ring >= ${from}::float8`)}, ${first(sql`t.ring < ${from}::float8`)}) AS ring`,
    ),
  )
  if (next!.ring !== null) member.wave = waveAt(next!.ring, study.waves)
  return next!.ring !== null
}

/** Gives how many it could not find. */
async function holdMore(scope: MemberScope, wanted: number): Promise<number> {
  while (wanted > 0) {
    const taken = await holdFromOneQuestion(scope, wanted)
    if (taken === 0 && !(await goOn(scope))) break
    wanted -= taken
  }
  return wanted
}

/** Tops the member's holds up and describes them. It also saves the member's running totals. */
export async function fillQueue(scope: MemberScope): Promise<Reply<'queue'>> {
  const { tx, study, member } = scope
  const closed = isClosed(scope)
  if (!member.admitted) member.noticesRead = study.notices.length
  const stage = stageOf(member)
  const isOver = closed || stage !== 'reviewing'
  const practice = isOver ? undefined : await practiceBar(scope)
  const isBarred = isOver || !!practice
  let holds = isBarred ? [] : await holdsOf(scope)
  const ready = holds.filter((hold) => !hold.later).length
  let isExhausted = isBarred
  if (!isBarred) await refreshFree(scope)
  if (!isBarred && ready < LOW) {
    const short = await holdMore(scope, FULL - ready)
    isExhausted = short > 0
    if (short < FULL - ready) holds = await holdsOf(scope)
    if (short < FULL - ready && hasPairs(study.settings.rubric)) await fixHeldPairs(scope)
    if (holds.length > 0 && study.protocol === null) await fixProtocol(scope)
  }
  if (isExhausted) member.free = 0

  await execute(
    tx,
    often(sql`UPDATE "Member" SET "activeAt" = ${new Date().toISOString()}::timestamptz, reviewed = ${member.reviewed}, timed = ${member.timed},
          "activeMs" = ${member.activeMs}, free = ${member.free}, "freeCountedAt" = ${member.freeCountedAt?.toISOString() ?? null}::timestamptz,
          handed = ${member.handed}, "noticesRead" = ${member.noticesRead}, wave = ${member.wave}, ring = ${member.ring}, "handedInRing" = ${member.handedInRing}
        WHERE id = ${member.id}`),
  )
  const assignments = holds
    .filter((hold) => isExhausted || !hold.later)
    .map((hold) => {
      const [question, reading] = [JSON.parse(hold.question), JSON.parse(hold.reading)]
      const review: ReviewBody | undefined = hold.kept ? JSON.parse(hold.kept) : undefined
      const kept = review?.labels ?? {}
      const checks = askedChecksOf(study.settings.rubric, question, reading).filter(({ id }) => !(id in kept))
      return {
        ...assignmentView({ question, reading, checks }, { ...hold, review }, study.protocolVersion),
        reopened: hold.kept ? true : undefined,
      }
    })
  const left = (holds[0]?.held ?? 0) + member.free
  const changes = study.notices.slice(member.noticesRead)
  const progress = {
    done: member.reviewed,
    left,
    seconds_left: secondsFor(member, left),
    closed,
    practice,
    changes: changes.length ? changes : undefined,
    stage,
    held_by_others: left === 0 && !isBarred ? await countHeldByOthers(scope) : undefined,
    guessing: (left === 0 && !closed && !practice && (await hasGuessesLeft(scope))) || undefined,
  }
  return { assignments, progress }
}

export const takeQueue = (actor: Person, { name, changes_read = 0 }: Input<'queue'>): Promise<Reply<'queue'>> =>
  writeStudy(actor, name, 'review', (scope) => {
    scope.member.noticesRead = Math.min(scope.member.noticesRead + changes_read, scope.study.notices.length)
    return fillQueue(scope)
  })

export const reviewLater = (actor: Person, { id }: Input<'reviewLater'>): Promise<Reply<'queue'>> =>
  writeStudy(actor, { assignment: id }, 'review', (scope) => putOff(scope, id, 'review').then(() => fillQueue(scope)))

export const recuseReview = (actor: Person, { id, reason }: Input<'recuseReview'>): Promise<Reply<'queue'>> =>
  writeStudy(actor, { assignment: id }, 'review', (scope) =>
    recuse(scope, id, 'review', reason).then(() => fillQueue(scope)),
  )
