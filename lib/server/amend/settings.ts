import type { Input } from '../../contracts/routes'
import { sameValue, unique } from '../../domain/collections'
import { asksTheSame } from '../../domain/protocol'
import { withoutSample } from '../../domain/sample'
import type { Settings } from '../../domain/settings'
import { decisionKey } from '../../domain/text/decisions'
import { settingsChange } from '../../present/amendments'
import type { Actor } from '../access/actor'
import { manageStudy } from '../access/scope'
import { heavy } from '../jobs/heavy'
import { settledSettings } from '../store/citations'
import { recordEvent } from '../store/events'
import { loadStudy } from '../store/load-study'
import { planReopening, requireConsent } from '../store/plan-reopening'
import { recordChange } from '../store/protocol'
import { reopen } from '../store/reopen'
import { followSettings, mergeSettings, refuseNewCitations, writeSettings } from '../store/settings'
import { refuseStale } from '../store/stale'

export const saveSettings = heavy(
  'saveSettings',
  (actor: Actor, { name, settings: stated, was, reason, reopen: consents }: Input<'saveSettings'>): Promise<void> => {
    return manageStudy(actor, name, async (scope) => {
      const before = scope.study.settings
      const settings = mergeSettings(before, stated)
      const seen = (all: Settings): object =>
        Object.fromEntries(Object.keys(was ?? {}).map((part) => [part, withoutSample(all)[part]]))
      // The page shows whether citations count even while that is not written down.
      if (!sameValue(was, seen(await settledSettings(scope)))) refuseStale(was, seen(before), seen(settings))
      const changed = settingsChange(before, settings)
      if (!changed) return
      await refuseNewCitations(scope, settings)
      const reopening = asksTheSame(before.rubric, settings.rubric)
        ? undefined
        : planReopening(await loadStudy(scope), settings, [])
      if (reopening) requireConsent(reopening, consents)
      await writeSettings(scope, settings)
      await (changed.touchesProtocol
        ? recordChange(scope, changed.change, reason, reopening?.summary)
        : recordEvent(scope, { type: 'settings_changed', change: changed.change }))
      if (reopening) await reopen(scope, reopening)
      await followSettings(scope, before)
    })
  },
)

export const decideMask = heavy(
  'decideMask',
  (actor: Actor, { name, word, hide }: Input<'decideMask'>): Promise<void> => {
    return manageStudy(actor, name, async (scope) => {
      const before = scope.study.settings
      const listed = (words: string[], add: boolean): string[] =>
        unique([...words.filter((one) => decisionKey(one) !== decisionKey(word)), ...(add ? [word] : [])])
      await writeSettings(scope, {
        ...before,
        masks: { hide: listed(before.masks.hide, hide === true), keep: listed(before.masks.keep, hide === false) },
      })
      await recordEvent(scope, { type: 'mask_decided', word, hidden: hide })
      await followSettings(scope, before)
    })
  },
)
