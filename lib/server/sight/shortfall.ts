import type { Shortfall } from '../../domain/allocation/account'
import { limitOf } from '../../domain/allocation/seats'
import { groupBy } from '../../domain/collections'
import { sum } from '../../domain/numbers'
import { query, sql } from '../db/database'
import { isPublished } from '../db/staging'
import { UNBLINDED } from '../store/rounds'
import type { Scope } from '../store/scope'
import { seatingOf } from '../store/seats'

/** A member, or the free seats of a link. */
interface Supply {
  id?: number
  people: number
  tags: string[]
  /** The reviews that each can give beyond those that they hold. */
  room: number
}

async function supplyOf({ tx, study }: Scope, hands: number[]): Promise<Supply[]> {
  const rules = study.settings.review
  const members = await query<{ id: number; tags: string[]; share: number | null; used: number }>(
    tx,
    sql`SELECT m.id, m.tags, coalesce(m.share, c.share) AS share,
          m.reviewed + (SELECT count(*)::int FROM "Assignment" WHERE "memberId" = m.id AND state = 'held' AND kind = 'review') AS used
        FROM "Member" m LEFT JOIN "Crowd" c ON c.id = m."crowdId" WHERE m.id = ANY(${hands}::int[])`,
  )
  const links = (await seatingOf(tx, study.id)).filter(({ closed, free }) => !closed && free > 0)
  return [
    ...members.map((one) => ({
      id: one.id,
      people: 1,
      tags: one.tags,
      room: Math.max(0, limitOf(one, rules) - one.used),
    })),
    ...links.map((link) => ({ people: link.free, tags: link.tags, room: limitOf(link, rules) })),
  ]
}

/** What these members and the free seats cannot review between them, by their tags, their limits and what they have seen. */
export async function shortfallOf(scope: Scope, hands: number[]): Promise<Shortfall> {
  const { tx, study } = scope
  const supply = await supplyOf(scope, hands)
  const able = supply.filter(({ room }) => room > 0)
  const ids = (some: Supply[]): number[] => some.flatMap(({ id }) => id ?? [])
  const [open, full] = [ids(able), ids(supply.filter(({ room }) => room === 0))]
  const hasTags = supply.some(({ tags }) => tags.length > 0)

  const spent = sql`array(SELECT "memberId" FROM (
      SELECT "memberId" FROM "Assignment" WHERE "twinSetId" = t.id AND (kind = 'dispute' OR state NOT IN ('held', 'released'))
      UNION SELECT unnest(${UNBLINDED})) people WHERE "memberId" = ANY(${open}::int[]) ORDER BY 1)`
  // Someone who is at their limit still gives the reviews that they hold.
  const promised = sql`(SELECT count(*)::int FROM "Assignment" WHERE "twinSetId" = t.id AND kind = 'review' AND state = 'held' AND "memberId" = ANY(${full}::int[]))`
  const isTouched = sql`t.unblinded <> '{}' OR t.id <= (SELECT max("unblindedThrough") FROM "Member" WHERE id = ANY(${hands}::int[]))
    OR t.id IN (SELECT "twinSetId" FROM "Assignment" WHERE "memberId" = ANY(${hands}::int[]))`
  const groups = await query<{ tags: string[]; spent: number[]; needed: number; count: number; places: number }>(
    tx,
    sql`SELECT ${hasTags ? sql`q.tags` : sql`'{}'::text[] AS tags`}, CASE WHEN ${isTouched} THEN ${spent} ELSE '{}' END AS spent,
          t.wanted - CASE WHEN t.wanted > t.places THEN ${promised} ELSE 0 END AS needed, count(*)::int AS count, sum(t.places)::int AS places
        FROM "TwinSet" t ${hasTags ? sql`JOIN "Question" q ON q.id = t."questionId"` : sql``}
        WHERE t."studyId" = ${study.id} ${isPublished(study)} AND t.wanted > 0 GROUP BY 1, 2, 3`,
  )
  const stranded = groups.filter(({ tags, spent, needed }) => {
    const suits = (one: Supply): boolean => one.tags.length === 0 || one.tags.some((tag) => tags.includes(tag))
    return needed > sum(able.filter((one) => suits(one) && !spent.includes(one.id!)).map(({ people }) => people))
  })
  const byTag = groupBy(
    hasTags ? stranded.flatMap(({ tags, count }) => (tags.length ? tags : [null]).map((tag) => ({ tag, count }))) : [],
    ({ tag }) => tag,
  )
  const total = (some: { count: number }[]): number => sum(some.map(({ count }) => count))
  const capacity = sum(able.map(({ people, room }) => people * room))
  return {
    stranded: total(stranded),
    tags: Array.from(byTag, ([tag, some]) => ({ tag, answers: total(some) })).sort((a, b) => b.answers - a.answers),
    beyondLimits: supply.length > 0 ? Math.max(0, sum(groups.map(({ places }) => places)) - capacity) : 0,
    freeSeats: sum(supply.filter(({ id }) => id === undefined).map(({ people }) => people)),
  }
}
