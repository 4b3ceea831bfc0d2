import type { Shortfall } from '../../domain/allocation/account'
import { limitOf } from '../../domain/allocation/seats'
import { shortfallIn, type Demand, type Supply } from '../../domain/allocation/shortfall'
import { sum } from '../../domain/numbers'
import { query, sql } from '../db/database'
import { isPublished } from '../db/staging'
import { UNBLINDED } from '../store/rounds'
import type { Scope } from '../store/scope'
import { seatingOf } from '../store/seats'

async function supplyOf({ tx, study }: Scope, hands: number[]): Promise<Supply[]> {
  const rules = study.settings.review
  const members = await query<{ id: number; tags: string[]; share: number | null; reviewed: number; held: number }>(
    tx,
    sql`SELECT m.id, m.tags, coalesce(m.share, c.share) AS share,
          m.reviewed, (SELECT count(*)::int FROM "Assignment" WHERE "memberId" = m.id AND state = 'held' AND kind = 'review') AS held
        FROM "Member" m LEFT JOIN "Crowd" c ON c.id = m."crowdId" WHERE m.id = ANY(${hands}::int[])`,
  )
  const links = (await seatingOf(tx, study.id)).filter(({ closed, free }) => !closed && free > 0)
  return [
    ...members.map((one) => ({
      id: one.id,
      people: 1,
      tags: one.tags,
      room: Math.max(0, limitOf(one, rules) - one.reviewed - one.held),
      held: one.held,
    })),
    ...links.map((link) => ({ people: link.free, tags: link.tags, room: limitOf(link, rules), held: 0 })),
  ]
}

/** What these members and the free seats cannot review between them, of all the reviews that are wanted. */
export async function shortfallOf(scope: Scope, hands: number[]): Promise<Shortfall & { wanted: number }> {
  const { tx, study } = scope
  const supply = await supplyOf(scope, hands)
  const ids = (some: Supply[]): number[] => some.flatMap(({ id }) => id ?? [])
  const [open, full] = [ids(supply.filter(({ room }) => room > 0)), ids(supply.filter(({ room }) => room === 0))]
  const hasTags = supply.some(({ tags }) => tags.length > 0)

  const spent = sql`array(SELECT "memberId" FROM (
      SELECT "memberId" FROM "Assignment" WHERE "twinSetId" = t.id AND (kind = 'dispute' OR state NOT IN ('held', 'released'))
      UNION SELECT unnest(${UNBLINDED})) people WHERE "memberId" = ANY(${open}::int[]) ORDER BY 1)`
  // Someone who is at their limit still gives the reviews that they hold.
  const promised = sql`(SELECT count(*)::int FROM "Assignment" WHERE "twinSetId" = t.id AND kind = 'review' AND state = 'held' AND "memberId" = ANY(${full}::int[]))`
  const isTouched = sql`t.unblinded <> '{}' OR t.id <= (SELECT max("unblindedThrough") FROM "Member" WHERE id = ANY(${hands}::int[]))
    OR t.id IN (SELECT "twinSetId" FROM "Assignment" WHERE "memberId" = ANY(${hands}::int[]))`
  const demands = await query<Demand & { wanted: number }>(
    tx,
    sql`SELECT ${hasTags ? sql`q.tags` : sql`'{}'::text[] AS tags`}, CASE WHEN ${isTouched} THEN ${spent} ELSE '{}' END AS spent,
          t.wanted - CASE WHEN t.wanted > t.places THEN ${promised} ELSE 0 END AS needed, count(*)::int AS count, sum(t.wanted)::int AS wanted
        FROM "TwinSet" t ${hasTags ? sql`JOIN "Question" q ON q.id = t."questionId"` : sql``}
        WHERE t."studyId" = ${study.id} ${isPublished(study)} AND t.wanted > 0 GROUP BY 1, 2, 3`,
  )
  return { ...shortfallIn(supply, demands), wanted: sum(demands.map(({ wanted }) => wanted)) }
}
