import type { SettingsView } from '../../contracts/pages'
import type { Input } from '../../contracts/routes'
import { sameValue, unique } from '../../domain/collections'
import { Problem } from '../../domain/problem'
import { asksTheSame, settingsChange } from '../../domain/protocol'
import { settingsNotices } from '../../domain/reopening'
import { settingsSchema, type Settings } from '../../domain/settings'
import { termKey } from '../../domain/text/system-names'
import { requireValid } from '../../domain/validation'
import type { Actor, Person } from '../access/actor'
import { manageStudy, readStudy, type Scope } from '../access/scope'
import { settleStudy } from '../allocation/settle'
import { heavy } from '../background/heavy'
import { recordEvent } from '../events/record'
import { listRuns } from './list-runs'
import { outlineOf } from './outline'
import { recordChange, tellReviewers } from './protocol'
import { planReopening, requireConsent } from './plan-reopening'
import { reopen } from './reopen'
import { reshowAnswers } from './reshow'
import { loadStudy } from './load-study'

const SECTIONS = ['rubric', 'review', 'official', 'statistics', 'masks'] as const

/** What `stated` leaves out stays as it is, rather than going back to its default. */
export function mergeSettings(current: Settings, stated: Record<string, unknown>): Settings {
  const sections = SECTIONS.map((section) => [
    section,
    typeof stated[section] === 'object'
      ? { ...current[section], ...stated[section] }
      : (stated[section] ?? current[section]),
  ])
  return requireValid(
    settingsSchema,
    { ...current, ...stated, ...Object.fromEntries(sections), name: current.name },
    'The settings are not valid.',
  )
}

/** Whether anyone, a judge included, has labelled an answer or been handed one. */
async function hasLabels({ tx, study }: Scope): Promise<boolean> {
  const where = { studyId: study.id }
  return !!(
    study.protocol ??
    (await tx.judgeReview.findFirst({ where, select: { id: true } })) ??
    (await tx.member.findFirst({ where: { ...where, importedName: { not: null } } }))
  )
}

/** An answer that was read with citations off has none found, and its text is fixed. */
export async function refuseNewCitations(scope: Scope, { rubric }: Settings): Promise<void> {
  if (rubric.citations && !scope.study.settings.rubric.citations && (await hasLabels(scope)))
    throw new Problem(
      'invalid',
      'Citations cannot be turned on once answers have labels or have been handed out. Import the answers as a new study.',
    )
}

export async function writeSettings(scope: Scope, settings: Settings): Promise<void> {
  scope.study.settings = settings
  await scope.tx.study.update({ where: { id: scope.study.id }, data: { settings: JSON.stringify(settings) } })
}

/** Brings the stored answers in line with settings that have just been written. */
export async function followSettings(scope: Scope, before: Settings): Promise<void> {
  const { masks, rubric, review } = scope.study.settings
  await tellReviewers(scope, settingsNotices(before, scope.study.settings))
  if (!sameValue([before.masks, before.rubric.citations], [masks, rubric.citations])) await reshowAnswers(scope)
  if (!asksTheSame(before.rubric, rubric) || !sameValue(before.review, review)) await settleStudy(scope)
}

export const saveSettings = heavy(
  'saveSettings',
  (actor: Actor, { name, settings: stated, reason, reopen: consents }: Input<'saveSettings'>): Promise<void> => {
    return manageStudy(actor, name, async (scope) => {
      const before = scope.study.settings
      const settings = mergeSettings(before, stated)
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
        unique([...words.filter((one) => termKey(one) !== termKey(word)), ...(add ? [word] : [])])
      await writeSettings(scope, {
        ...before,
        masks: { hide: listed(before.masks.hide, hide), keep: listed(before.masks.keep, !hide) },
      })
      await recordEvent(scope, { type: 'mask_decided', word, hidden: hide })
      await followSettings(scope, before)
    })
  },
)

export const readSettings = (actor: Person, name: string): Promise<SettingsView> =>
  readStudy(actor, name, 'manage', async (scope) => ({
    settings: scope.study.settings,
    isAmending: scope.study.protocol !== null,
    hasLabels: await hasLabels(scope),
    runs: await listRuns(scope, (await outlineOf(scope)).runs),
  }))
