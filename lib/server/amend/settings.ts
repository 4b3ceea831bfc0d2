import type { Input } from '../../contracts/routes'
import { sameValue, unique } from '../../domain/collections'
import { asksTheSame } from '../../domain/protocol'
import { withoutSample } from '../../domain/sample'
import type { Settings } from '../../domain/settings'
import { decisionKey } from '../../domain/text/decisions'
import { settingsChange } from '../../present/amendments'
import type { Actor } from '../access/actor'
import { planChange } from '../access/plan-change'
import { sql } from '../db/database'
import { heavy } from '../jobs/heavy'
import { settledSettings } from '../store/citations'
import { recordEvent } from '../store/events'
import { loadSetsWhere } from '../store/load-study'
import { planReopening, requireConsent, type Reopening } from '../store/plan-reopening'
import { protocolWith, recordChange } from '../store/protocol'
import { reopen } from '../store/reopen'
import { reshowingWith, writeReshowing } from '../store/reshow'
import type { Scope } from '../store/scope'
import { followSettings, mergeSettings, refuseNewCitations, shownBy, writeSettings } from '../store/settings'
import { refuseStale } from '../store/stale'

const MAY_HAVE_LABELS = sql`t."handedOut" OR EXISTS (SELECT FROM "Assignment" WHERE "twinSetId" = t.id)
  OR EXISTS (SELECT FROM "Resolution" WHERE "twinSetId" = t.id) OR EXISTS (SELECT FROM "Pair" WHERE "twinSetId" = t.id AND judges <> '[]')
  OR EXISTS (SELECT FROM "Answer" a JOIN "JudgeReview" j ON j."answerId" = a.id WHERE a."twinSetId" = t.id)`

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
      if (!changed) return
      await refuseNewCitations(early, settings)
      const reopeningIn = async (scope: Scope): Promise<Reopening | undefined> => {
        if (asksTheSame(before.rubric, settings.rubric)) return
        const reopening = planReopening(await loadSetsWhere(scope, MAY_HAVE_LABELS), settings, [])
        requireConsent(reopening, consents)
        return reopening
      }
      // Asking for consent need hold nobody up.
      if (!consents) await reopeningIn(early)
      const protocol = changed.touchesProtocol ? await protocolWith(early, settings) : undefined
      const reshowing = sameValue(shownBy(before), shownBy(settings)) ? undefined : await reshowingWith(early, settings)

      return async (scope) => {
        const reopening = await reopeningIn(scope)
        await writeSettings(scope, settings)
        await (changed.touchesProtocol
          ? recordChange(scope, changed.change, reason, reopening?.summary, protocol)
          : recordEvent(scope, { type: 'settings_changed', change: changed.change }))
        if (reopening) await reopen(scope, reopening)
        await followSettings(scope, before, { reshowing, settled: reopening?.sets })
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
      const reshowing = sameValue(masks, before.masks) ? [] : await reshowingWith(early, settings)
      return async (scope) => {
        await writeSettings(scope, settings)
        await recordEvent(scope, { type: 'mask_decided', word, hidden: hide })
        await writeReshowing(scope, reshowing)
      }
    })
  },
)
