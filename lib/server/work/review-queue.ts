import { raw } from 'sql-template-tag'
import type { Input, Reply } from '../../contracts/routes'
import { limitOf } from '../../domain/allocation/seats'
import { askedChecksOf, hasPairs } from '../../domain/checks'
import { waveAt } from '../../domain/sample'
import type { Person } from '../access/actor'
import { waitIfFollowing } from '../access/enter-study'
import { writeStudy } from '../access/scope'
import { execute, often, query, sql, type Sql } from '../db/database'
import { stageOf } from '../sight/stage'
import { refreshFree, secondsFor } from '../store/answers-left'
import { requireFollowed } from '../store/due'
import { countHeldByOthers, freeForCaller, FULL, LOW, releaseIdleHolds } from '../store/holds'
import { secretShare, SLOTS } from '../store/order'
import { fixHeldPairs } from '../store/pair-exposure'
import { fixProtocol } from '../store/protocol'
import { assignmentView } from '../store/reading-views'
import { isClosed, type MemberScope } from '../store/scope'
import { endingFor, isSeated, retakeSeat, withinLimit } from '../store/seats'
import { hasGuessesLeft } from './guesses'
import { holdsOf, type Hold } from './held-answers'
import { mixIn } from './mix'
import { putOff, recuse } from './pass-on'
import { practiceBar } from './practise'
import { allotShare, endIfOver, HELD_AT_ONCE, releaseSurplus } from './share'

/**
 * Holds up to `most` answers to one question of the member's wave. Questions lie on a ring, cluster by cluster. A member
 * finishes the question that they are at, then jumps to their own next point in the wave, and in the cluster that they
 * find there: an index probe each, however large the study.
 */
async function holdFromOneQuestion(scope: MemberScope, free: Sql, most: number): Promise<number> {
  const { tx, study, member } = scope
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
async function goOn(scope: MemberScope, free: Sql): Promise<boolean> {
  const { tx, study, member } = scope
  const isFreed = (await releaseIdleHolds(scope)) > 0
  if (isFreed) {
    member.freeCountedAt = null
    await refreshFree(scope)
  }
  if (member.tags.length > 0 && member.free === 0) return false
  // A rare tag is best found from its questions and a common one from the ring, which a plan that is made once cannot know.
  const planned = member.tags.length > 0 ? (statement: Sql): Sql => statement : often
  const from = isFreed ? 0 : (member.wave + 1) / study.waves
  const first = (which: Sql): Sql => sql`(SELECT t.ring ${free} AND ${which} ORDER BY t.ring LIMIT 1)`
  const [next] = await query<{ ring: number | null }>(
    tx,
    planned(
      sql`SELECT coalesce(${first(sql`t.ring >= ${from}::float8`)}, ${first(sql`t.ring < ${from}::float8`)}) AS ring`,
    ),
  )
  if (next!.ring !== null) member.wave = waveAt(next!.ring, study.waves)
  return next!.ring !== null
}

/** Gives how many it could not find. */
async function holdMore(scope: MemberScope, wanted: number, only = sql``): Promise<number> {
  const free = sql`${freeForCaller(scope)} ${only}`
  while (wanted > 0) {
    const taken = await holdFromOneQuestion(scope, free, wanted)
    if (taken === 0 && !(await goOn(scope, free))) break
    wanted -= taken
  }
  return wanted
}

async function topUp(scope: MemberScope): Promise<{ holds: Hold[]; isExhausted: boolean }> {
  const { study, member } = scope
  const rules = study.settings.review
  const seats = member.seat && member.share === null ? await allotShare(scope) : 1
  let holds = await holdsOf(scope)
  if (await releaseSurplus(scope, holds[0]?.counted ?? 0)) holds = await holdsOf(scope)
  const had = member.reviewed + (holds[0]?.counted ?? 0)
  const room = limitOf(member, rules) - had
  if (room <= 0) return { holds, isExhausted: true }

  await refreshFree(scope)
  const ready = holds.filter((hold) => !hold.later).length
  const wanted = member.seat && room <= HELD_AT_ONCE ? room : ready < LOW ? Math.min(room, FULL - ready) : 0
  const before = member.handed
  // An answer that needs every seat that is left must be in this share.
  const rest =
    seats > 1 && seats <= rules.reviewers ? await holdMore(scope, wanted, sql`AND t.places >= ${seats}::int`) : wanted
  const taken = wanted - (await holdMore(scope, rest))
  if (taken > 0) {
    if (hasPairs(study.settings.rubric)) await fixHeldPairs(scope)
    await mixIn(scope, before, had + taken)
    holds = await holdsOf(scope)
  }
  if (holds.length > 0 && study.protocol === null) await fixProtocol(scope)
  return { holds, isExhausted: taken < wanted || taken === room }
}

/** Tops the member's holds up and describes them. It also saves the member's running totals. */
export async function fillQueue(scope: MemberScope): Promise<Reply<'queue'>> {
  const { tx, study, member } = scope
  const closed = isClosed(scope)
  if (!member.admitted) member.noticesRead = study.notices.length
  const stage = stageOf(member)
  if (!closed) await retakeSeat(scope)
  const isOver = closed || stage !== 'reviewing' || !isSeated(member)
  const practice = isOver ? undefined : await practiceBar(scope)
  const isBarred = isOver || !!practice
  const { holds, isExhausted } = isBarred ? { holds: [], isExhausted: true } : await topUp(scope)
  // All of them, since a text is fixed once it is held.
  await requireFollowed(
    scope,
    sql`SELECT t."questionId" FROM "Assignment" a JOIN "TwinSet" t ON t.id = a."twinSetId" WHERE a."memberId" = ${member.id} AND a.state = 'held'`,
  )
  // The rest of a change may bring them more.
  if (!isOver && holds.length === 0) waitIfFollowing(scope)

  if (isExhausted) member.free = 0
  if (holds.length === 0) await endIfOver(scope, practice)
  const ending = await endingFor(scope)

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
      const { question, reading, review } = hold
      const kept = review?.labels ?? {}
      const checks = askedChecksOf(study.settings.rubric, question, reading).filter(({ id }) => !(id in kept))
      return {
        ...assignmentView({ question, reading, checks }, hold, study.protocolVersion),
        reopened: review ? true : undefined,
      }
    })
  const { held = 0, counted = 0 } = holds[0] ?? {}
  const left = held - counted + withinLimit(scope, counted + member.free)
  const changes = study.notices.slice(member.noticesRead)
  const progress = {
    done: member.reviewed + member.mixed,
    left,
    seconds_left: secondsFor(member, left),
    closed,
    practice: ending ? undefined : practice,
    ending,
    changes: changes.length ? changes : undefined,
    stage,
    held_by_others:
      left === 0 && !isBarred && !ending && withinLimit(scope, 1) > 0 ? await countHeldByOthers(scope) : undefined,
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
