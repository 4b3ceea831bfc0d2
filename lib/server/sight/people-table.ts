import type { PersonRow } from '../../contracts/crowds'
import type { Input, Reply } from '../../contracts/routes'
import { payOf, type Seat } from '../../domain/allocation/seats'
import { groupBy, indexBy } from '../../domain/collections'
import { failsChecks, isPassed, type Match } from '../../domain/mixing'
import { flagsOf, type Care } from '../../domain/reviewer-care'
import type { Actor } from '../access/actor'
import { readStudy, writeStudy } from '../access/scope'
import { query, sql } from '../db/database'
import { rareEvents } from '../store/events'
import type { Scope } from '../store/scope'
import { freeAbandonedSeats } from '../store/seats'
import { careFor } from './agreement'
import { resolvedCounts } from './members'
import { sightOf } from './stage'

async function rowsOf(scope: Scope, care: Care[] | null): Promise<PersonRow[]> {
  const { tx, study } = scope
  const { seesDisputes } = await sightOf(scope)
  const members = await tx.member.findMany({
    where: { studyId: study.id, userId: { not: null } },
    include: { user: true },
    orderBy: { id: 'asc' },
  })
  const ids = members.map(({ id }) => id)
  const resolved = await resolvedCounts(scope, ids)
  const setAside = await tx.assignment.groupBy({
    by: 'memberId',
    where: { memberId: { in: ids }, state: 'recused', kind: 'review', version: { gt: 0 }, locked: true },
    _count: true,
  })
  const voided = (await rareEvents(scope, 'mixed_voided')).flatMap(({ items }) => items)
  const mixed = await query<{ memberId: number; body: string; isDecided: boolean }>(
    tx,
    sql`SELECT a."memberId", r.body, p.decided AS "isDecided" FROM "Assignment" a JOIN "Practice" p ON p.id = a."practiceId"
        JOIN "Review" r ON r."assignmentId" = a.id AND r.version = a.version WHERE a."studyId" = ${study.id} AND a.kind = 'mixed'
          AND p.id <> ALL(${voided}::int[])`,
  )
  const checks = mixed.flatMap(({ body, ...row }) => {
    const { attention }: { attention?: Match } = JSON.parse(body)
    return attention ? { ...row, isPassed: isPassed(attention) } : []
  })
  // Whether someone matches a decided answer depends on its reviewers' labels. The owner's own right labels tell nothing.
  const seesChecks = seesDisputes || !checks.some(({ isDecided }) => isDecided)
  const [checksOf, careOf] = [groupBy(checks, (one) => one.memberId), indexBy(care ?? [], (one) => one.reviewer)]
  const setAsideOf = new Map(setAside.map(({ memberId, _count }) => [memberId, _count]))
  return members.map((member): PersonRow => {
    const given = checksOf.get(member.id) ?? []
    const passed = given.filter((one) => one.isPassed).length
    const seat = member.seat as Seat | null
    const fails = seesChecks && failsChecks(passed, given.length)
    return {
      id: seat ? member.participantId : member.user!.email,
      pseudonym: member.pseudonym,
      status: seat ?? (member.roles.length ? 'member' : 'removed'),
      pay: seat && payOf(seat, member.reviewed),
      share: member.share,
      reviews: member.reviewed,
      reviews_set_aside: setAsideOf.get(member.id) ?? 0,
      mixed_in: member.mixed,
      resolutions: seesDisputes ? (resolved.get(member.id) ?? 0) : null,
      active_minutes: Math.round(member.activeMs / 6000) / 10,
      checks_passed: seesChecks ? passed : null,
      checks_given: given.length,
      flags: seesDisputes || fails ? flagsOf(seesDisputes ? careOf.get(member.pseudonym) : undefined, fails) : null,
      last_active: member.activeAt?.toISOString() ?? null,
    }
  })
}

/** Who did how much, for paying them. */
export async function readPeopleTable(actor: Actor, { name }: Input<'people'>): Promise<Reply<'people'>> {
  await writeStudy(actor, name, 'manage', freeAbandonedSeats)
  const care = await careFor(actor, name)
  return { people: await readStudy(actor, name, 'manage', (scope) => rowsOf(scope, care)) }
}
