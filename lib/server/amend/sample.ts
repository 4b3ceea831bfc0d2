import type { Input, Reply } from '../../contracts/routes'
import { finishedShare, affordableShare, sizeBelow, type Drawn } from '../../domain/budget'
import { Problem } from '../../domain/problem'
import { FEWEST_SAMPLED, shareOf } from '../../domain/sample'
import { sha256 } from '../../folder/files'
import { sampleChange } from '../../present/sample'
import { count, plural } from '../../present/wording'
import type { Actor } from '../access/actor'
import { manageStudy } from '../access/scope'
import { execute, query, sql } from '../db/database'
import { heavy } from '../jobs/heavy'
import { hasHumanLabels } from '../sight/downloads'
import { recordEvent } from '../store/events'
import { releaseHolds } from '../store/holds'
import { ownSeed, seedOf } from '../store/order'
import { amend, requireReason } from '../store/protocol'
import { openRound } from '../store/rounds'
import { drawnClusters, hasBeenLookedAt, paceOf } from '../store/sample'
import type { Scope } from '../store/scope'
import { writeSettings } from '../store/settings'
import { forgetCounts, settle } from '../store/settle'

async function wishedShare(scope: Scope, drawn: Drawn[], { reviews, hours }: Input<'setSample'>): Promise<number> {
  const { waves, settings, protocol } = scope.study
  const finished = finishedShare(drawn, waves, shareOf(settings.review))
  const budget = reviews ?? (hours && Math.floor((hours * 3600) / (await paceOf(scope)).seconds))
  const share = budget === undefined ? finished : affordableShare(drawn, budget)
  const [size, done] = [sizeBelow(drawn, share), sizeBelow(drawn, finished)]
  if (size.clusters < FEWEST_SAMPLED) {
    const least = sizeBelow(drawn, drawn[FEWEST_SAMPLED]?.draw ?? 1)
    const has = plural(size.clusters, 'cluster')
    throw new Problem(
      'invalid',
      `A sample needs at least ${FEWEST_SAMPLED} clusters of questions. ` +
        (drawn.length < FEWEST_SAMPLED
          ? `This study has ${count(drawn.length)}, so review them all.`
          : budget === undefined
            ? `The finished waves have ${has}.`
            : `A budget of ${plural(budget, 'review')} covers ${has}; it would take ${count(least.reviews)}.`),
    )
  }
  if (size.clusters < done.clusters && (protocol !== null || settings.review.sample))
    throw new Problem(
      'invalid',
      `That would leave out waves that are finished. They took ${plural(done.reviews, 'review')}, and the budget counts those too.`,
    )
  return share
}

/** Gives the answers between the two shares their quota, or takes it away. Their labels stay. */
async function followShare(scope: Scope, before: number, share: number): Promise<void> {
  const { tx, study } = scope
  const moved = sql`SELECT id FROM "TwinSet" WHERE "studyId" = ${study.id}
    AND draw >= ${Math.min(before, share)}::float8 AND draw < ${Math.max(before, share)}::float8`
  if (share > before) {
    const sets = await query<{ id: number }>(tx, moved)
    await settle(
      scope,
      sets.map(({ id }) => id),
    )
    await openRound(scope)
  } else {
    await releaseHolds(scope, sql`a."twinSetId" IN (${moved})`)
    await execute(tx, sql`UPDATE "TwinSet" SET wanted = 0, places = 0, dispute = NULL WHERE id IN (${moved})`)
  }
  await forgetCounts(scope)
}

/** Sets the sample to the largest that a budget covers, or stops it at the waves that are finished. */
export const setSample = heavy('setSample', (actor: Actor, input: Input<'setSample'>): Promise<Reply<'setSample'>> =>
  manageStudy(actor, input.name, async (scope) => {
    const { study } = scope
    const { review } = study.settings
    if ([input.reviews, input.hours, input.stop].filter(Boolean).length !== 1)
      throw new Problem('invalid', 'Give one of reviews, hours and stop.')
    const drawn = await drawnClusters(scope)
    const [before, share] = [shareOf(review), await wishedShare(scope, drawn, input)]
    const [was, size, of] = [sizeBelow(drawn, before), sizeBelow(drawn, share), sizeBelow(drawn, 1)]
    const grown = review.sample?.grown ?? 0
    if (size.clusters === was.clusters) return { changed: false, size, of, grown }

    const seed = seedOf(study)
    const sample = { ...review.sample, share, seed, grown: grown + +(share > before && (await hasBeenLookedAt(scope))) }
    const change = sampleChange(review.sample ? was : null, size, of, !!input.stop, sample.grown > grown)
    // Labels from a file can be looked at before any answer is handed out.
    const isAmendment = study.protocol !== null || (await hasHumanLabels(scope))
    if (isAmendment) requireReason({ protocol: study.protocol ?? '' }, change, input.reason)
    await writeSettings(scope, { ...study.settings, review: { ...review, sample } })
    if (seed === ownSeed(study)) await recordEvent(scope, { type: 'sampled', share, seed_sha256: sha256(seed) })
    await (isAmendment ? amend(scope, change, input.reason!) : recordEvent(scope, { type: 'settings_changed', change }))
    await followShare(scope, before, share)
    return { changed: true, size, of, grown: sample.grown }
  }),
)
