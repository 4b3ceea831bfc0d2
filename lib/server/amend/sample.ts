import type { Input, Reply } from '../../contracts/routes'
import { affordableShare, finishedShare, sizeBelow, type Drawn } from '../../domain/budget'
import { sameValue } from '../../domain/collections'
import { Problem } from '../../domain/problem'
import { FEWEST_SAMPLED, shareOf } from '../../domain/sample'
import type { Settings } from '../../domain/settings'
import { sha256 } from '../../folder/files'
import { sampleChange } from '../../present/sample'
import { count, plural } from '../../present/wording'
import type { Actor } from '../access/actor'
import { planChange } from '../access/plan-change'
import { idsOf, sql } from '../db/database'
import { heavy } from '../jobs/heavy'
import { hasHumanLabels } from '../sight/downloads'
import { recordEvent } from '../store/events'
import { beginFollowing } from '../store/follow'
import { ownSeed, seedOf } from '../store/order'
import { amend, protocolWith, requireReason } from '../store/protocol'
import { openRound } from '../store/rounds'
import { drawnClusters, hasBeenLookedAt, paceOf } from '../store/sample'
import type { Scope } from '../store/scope'
import { writeSettings } from '../store/settings'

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

/** The questions that enter or leave the sample. Their labels stay. */
const questionsBetween = ({ tx, study }: Scope, a: number, b: number): Promise<number[]> =>
  idsOf(
    tx,
    sql`SELECT DISTINCT "questionId" FROM "TwinSet" WHERE "studyId" = ${study.id}
        AND draw >= ${Math.min(a, b)}::float8 AND draw < ${Math.max(a, b)}::float8`,
  )

/** Sets the sample to the largest that a budget covers, or stops it at the waves that are finished. */
export const setSample = heavy('setSample', (actor: Actor, input: Input<'setSample'>): Promise<Reply<'setSample'>> =>
  planChange<Reply<'setSample'>>(actor, input.name, async (early) => {
    const { study } = early
    const { review } = study.settings
    if ([input.reviews, input.hours, input.stop].filter(Boolean).length !== 1)
      throw new Problem('invalid', 'Give one of reviews, hours and stop.')
    const drawn = await drawnClusters(early)
    const [before, share] = [shareOf(review), await wishedShare(early, drawn, input)]
    const [was, size, of] = [sizeBelow(drawn, before), sizeBelow(drawn, share), sizeBelow(drawn, 1)]
    const grown = review.sample?.grown ?? 0
    if (size.clusters === was.clusters) return async () => ({ changed: false, size, of, grown })

    const seed = seedOf(study)
    const settingsIn = async (scope: Scope): Promise<Settings> => {
      const sample = {
        ...review.sample,
        share,
        seed,
        grown: grown + +(share > before && (await hasBeenLookedAt(scope))),
      }
      return { ...study.settings, review: { ...review, sample } }
    }
    const foreseen = await settingsIn(early)
    const [protocol, questions] = [await protocolWith(early, foreseen), await questionsBetween(early, before, share)]
    return async (scope) => {
      const settings = await settingsIn(scope)
      const grownNow = settings.review.sample!.grown!
      const change = sampleChange(review.sample ? was : null, size, of, !!input.stop, grownNow > grown)
      // Labels from a file can be looked at before any answer is handed out.
      const isAmendment = study.protocol !== null || (await hasHumanLabels(scope))
      if (isAmendment) requireReason({ protocol: study.protocol ?? '' }, change, input.reason)

      await writeSettings(scope, settings)
      if (seed === ownSeed(study)) await recordEvent(scope, { type: 'sampled', share, seed_sha256: sha256(seed) })
      await (isAmendment
        ? amend(scope, change, input.reason!, sameValue(settings, foreseen) ? protocol : undefined)
        : recordEvent(scope, { type: 'settings_changed', change }))
      if (share > before) await openRound(scope)
      await beginFollowing(scope, {}, { questions })
      return { changed: true, size, of, grown: grownNow }
    }
  }),
)
