import type { Input } from '../../contracts/routes'
import { sameValue, unique } from '../../domain/collections'
import { settingsKeepOutcomes } from '../../domain/outcomes/restate'
import { withoutSample } from '../../domain/sample'
import type { Settings } from '../../domain/settings'
import { decisionKey } from '../../domain/text/decisions'
import { settingsChange, settingsNotices } from '../../present/amendments'
import type { Actor } from '../access/actor'
import { NOTHING, planChange } from '../access/plan-change'
import { sql, type Sql } from '../db/database'
import { heavy } from '../jobs/heavy'
import { settledSettings } from '../store/citations'
import { lastEventId, recordEvent } from '../store/events'
import { beginFollowing } from '../store/follow'
import { listRuns } from '../store/list-runs'
import { loadSetsWhere } from '../store/load-study'
import { planReopening, requireConsent, summaryOf, type Reopening } from '../store/plan-reopening'
import { protocolWith, recordChange, tellReviewers } from '../store/protocol'
import { questionsToReshow } from '../store/reshow'
import type { Scope } from '../store/scope'
import { changeTo, mergeSettings, refuseNewCitations, writeSettings } from '../store/settings'
import { refuseStale } from '../store/stale'

const MAY_HAVE_LABELS = sql`t."handedOut" OR EXISTS (SELECT FROM "Assignment" WHERE "twinSetId" = t.id)
  OR EXISTS (SELECT FROM "Resolution" WHERE "twinSetId" = t.id) OR EXISTS (SELECT FROM "Pair" WHERE "twinSetId" = t.id AND judges <> '[]')
  OR EXISTS (SELECT FROM "Answer" a JOIN "JudgeReview" j ON j."answerId" = a.id WHERE a."twinSetId" = t.id)`

/** Asks for consent before the lock is taken. Gives the way to say, under the lock, exactly what the change reopens. */
async function foreseeReopening(
  early: Scope,
  settings: Settings,
  consents: boolean | undefined,
): Promise<(scope: Scope) => Promise<string>> {
  const since = await lastEventId(early)
  const planFor = async (scope: Scope, which: Sql): Promise<Reopening> =>
    planReopening(await loadSetsWhere(scope, which), settings, [])
  const { sets, summary } = await planFor(early, MAY_HAVE_LABELS)
  requireConsent(summary, consents)
  return async (scope) => {
    const labelled = sql`t.id = ANY(array(SELECT "twinSetId" FROM "Event" WHERE "studyId" = ${scope.study.id} AND id > ${since}))`
    for (const [id, set] of (await planFor(scope, labelled)).sets) sets.set(id, set)
    const summary = summaryOf([...sets.values()])
    requireConsent(summary, consents)
    return summary
  }
}

export const saveSettings = heavy(
  'saveSettings',
  (actor: Actor, { name, settings: stated, was, reason, reopen: consents }: Input<'saveSettings'>): Promise<void> => {
    return planChange(actor, name, async (early) => {
      const before = early.study.settings
      const settings = mergeSettings(before, stated)
      const seen = (all: Settings): object =>
        Object.fromEntries(Object.keys(was ?? {}).map((part) => [part, withoutSample(all)[part]]))
      // The page shows whether citations count even while that is not written down.
      if (!sameValue(was, seen(await settledSettings(early)))) refuseStale(was, seen(before), seen(settings))
      const changed = settingsChange(before, settings)
      if (!changed) return NOTHING
      await refuseNewCitations(early, settings)
      const change = await changeTo(early, before, settings)
      const summaryIn = change?.rubric && (await foreseeReopening(early, settings, consents))
      const protocol = changed.touchesProtocol ? await protocolWith(early, settings) : undefined
      const keepsOutcomes = !change && settingsKeepOutcomes(before, settings)
      return async (scope) => {
        const summary = await summaryIn?.(scope)
        await writeSettings(scope, settings)
        await (changed.touchesProtocol
          ? recordChange({ ...scope, keepsOutcomes }, changed.change, reason, summary, protocol)
          : recordEvent({ ...scope, keepsOutcomes }, { type: 'settings_changed', change: changed.change }))
        await tellReviewers(scope, settingsNotices(before, settings))
        if (change) await beginFollowing(scope, change)
      }
    })
  },
)

export const decideMask = heavy(
  'decideMask',
  (actor: Actor, { name, word, hide }: Input<'decideMask'>): Promise<void> => {
    return planChange(actor, name, async (early) => {
      const before = early.study.settings
      const listed = (words: string[], add: boolean): string[] =>
        unique([...words.filter((one) => decisionKey(one) !== decisionKey(word)), ...(add ? [word] : [])])
      const masks = { hide: listed(before.masks.hide, hide === true), keep: listed(before.masks.keep, hide === false) }
      const settings = { ...before, masks }
      const reshows = await listRuns(early)
      const questions = sameValue(masks, before.masks) ? [] : await questionsToReshow(early, settings, reshows)
      return async (scope) => {
        await writeSettings(scope, settings)
        await recordEvent(
          { ...scope, keepsOutcomes: questions.length === 0 },
          { type: 'mask_decided', word, hidden: hide },
        )
        await beginFollowing(scope, { reshows }, { questions })
      }
    })
  },
)
