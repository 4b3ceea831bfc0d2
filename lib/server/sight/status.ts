import type { Input, Reply } from '../../contracts/routes'
import { can } from '../../domain/permissions'
import { gatesInSight } from '../../domain/stages'
import { withDetail } from '../../present/report'
import type { Actor } from '../access/actor'
import { waitIfFollowing } from '../access/enter-study'
import { readStudy } from '../access/scope'
import { countOf } from '../db/database'
import { countResolvedSets, countReviewsDone, countReviewsWanted } from '../store/count-reviews'
import type { Scope } from '../store/scope'
import { standingFor } from './figures'
import { disputed } from './open-disputes'
import { sightOf } from './stage'

async function countsOf(scope: Scope): Promise<Pick<Reply<'status'>, 'reviews' | 'disputes'>> {
  waitIfFollowing(scope)
  const done = await countReviewsDone(scope)
  const reviews = { done, of: done + (await countReviewsWanted(scope)) }
  const resolved = await resolvedInSight(scope)
  return {
    reviews,
    disputes: resolved === null ? null : { resolved, of: resolved + (await countOf(scope.tx, disputed(scope))) },
  }
}

export const resolvedInSight = async (scope: Scope): Promise<number | null> =>
  (await sightOf(scope)).seesDisputes ? countResolvedSets(scope) : null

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
