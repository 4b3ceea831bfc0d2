import type { Input, Reply } from '../../contracts/routes'
import { can } from '../../domain/permissions'
import { shareOf } from '../../domain/sample'
import { gatesInSight } from '../../domain/stages'
import { withDetail } from '../../present/report'
import type { Actor } from '../access/actor'
import { readStudy, waitIfFollowing } from '../access/scope'
import { countOf, query, sql } from '../db/database'
import { isPublished } from '../db/staging'
import { IS_LIVE } from '../store/read-items'
import type { Scope } from '../store/scope'
import { standingFor } from './figures'
import { sightOf } from './stage'

/** Twins count once, and answers that are retired or outside the sample not at all. */
export async function countsOf(scope: Scope): Promise<Pick<Reply<'status'>, 'reviews' | 'disputes'>> {
  waitIfFollowing(scope)
  const { tx, study } = scope
  const isLive = sql`t."studyId" = ${study.id} ${isPublished(study)} AND t.draw < ${shareOf(study.settings.review)}::float8 AND ${IS_LIVE}`
  const [left] = await query<{ wanted: number; open: number }>(
    tx,
    sql`SELECT coalesce(sum(wanted), 0)::int AS wanted, count(dispute)::int AS open FROM "TwinSet" t WHERE t."studyId" = ${study.id} ${isPublished(study)}`,
  )
  const done = await countOf(
    tx,
    sql`FROM "Assignment" a JOIN "TwinSet" t ON t.id = a."twinSetId" WHERE a.kind = 'review' AND a.state = 'submitted' AND ${isLive}`,
  )
  const reviews = { done, of: done + left!.wanted }
  if (!(await sightOf(scope)).seesDisputes) return { reviews, disputes: null }
  const resolved = await countOf(
    tx,
    sql`FROM "TwinSet" t WHERE t.dispute IS NULL AND t.id IN (SELECT "twinSetId" FROM "Resolution" WHERE stage = 'final') AND ${isLive}`,
  )
  return { reviews, disputes: { resolved, of: resolved + left!.open } }
}

/** The counts come first, so that once they are complete the gates are at least as new. */
export async function readStatus(actor: Actor, { name }: Input<'status'>): Promise<Reply<'status'>> {
  const counts = await readStudy(actor, name, 'visit', countsOf)
  const { status, gates } = await standingFor(actor, name, 'visit')
  return readStudy(actor, name, 'visit', async (scope) => {
    const sight = await sightOf(scope)
    // A gate's detail names systems.
    const isOwner = !scope.member || can(scope.member.roles, 'see_results')
    return {
      status: sight.seesDisputes ? status : null,
      ...counts,
      gates: isOwner ? gatesInSight(gates, sight).map(withDetail) : null,
    }
  })
}
