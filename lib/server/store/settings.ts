import { hasPairs } from '../../domain/checks'
import { sameValue } from '../../domain/collections'
import { Problem } from '../../domain/problem'
import { agreesTheSame, asksTheSame } from '../../domain/protocol'
import { allowsCitations, FORMAT, settingsSchema, type Settings } from '../../domain/settings'
import { isWrittenOut, unknownRules } from '../../folder/unknown-rules'
import { requireValid } from '../../present/validation'
import { listRuns } from './list-runs'
import type { Change, Scope } from './scope'

const SECTIONS = ['rubric', 'review', 'official', 'statistics', 'masks'] as const

/** What `stated` leaves out stays as it is, rather than going back to its default. */
export function mergeSettings(current: Settings, stated: Record<string, unknown>): Settings {
  const held = new Set(unknownRules(current))
  const unknown = isWrittenOut(stated) ? [] : unknownRules(stated).filter((rule) => !held.has(rule))
  if (unknown.length > 0) throw new Problem('invalid', 'The settings are not valid.', unknown)
  const sections = SECTIONS.map((section) => [
    section,
    typeof stated[section] === 'object'
      ? { ...current[section], ...stated[section] }
      : (stated[section] ?? current[section]),
  ])
  const settings = requireValid(
    settingsSchema,
    { ...current, ...stated, ...Object.fromEntries(sections), name: current.name },
    'The settings are not valid.',
  )
  if (!sameValue(settings.review.sample, current.review.sample))
    throw new Problem('invalid', 'The settings are not valid.', [
      'review.sample: the server draws a study’s sample, once. Leave this out, and give a budget in Settings or with “secondread sample”.',
    ])
  return settings
}

/** Those of a new study whose files have no study.json. */
export const startingSettings = (stated: Record<string, unknown> = {}): Settings =>
  mergeSettings(settingsSchema.parse({ format: FORMAT, name: 'new' }), { ...stated, format: FORMAT })

/** Whether anyone, a judge included, has labelled an answer or been handed one. */
export async function hasLabels({ tx, study }: Scope): Promise<boolean> {
  const where = { studyId: study.id }
  return !!(
    study.protocol ??
    (await tx.judgeReview.findFirst({ where, select: { id: true } })) ??
    (await tx.member.findFirst({ where: { ...where, importedName: { not: null } } }))
  )
}

/** An answer that was read with citations off has none found, and its text is fixed. */
export async function refuseNewCitations(scope: Scope, { rubric, review }: Settings): Promise<void> {
  if (scope.study.protocol !== null && !review.show_instructions !== !scope.study.settings.review.show_instructions)
    throw new Problem(
      'invalid',
      'Whether reviewers see instructions cannot change once answers have been handed out: the rest would be judged on other terms.',
    )
  if (rubric.citations && !allowsCitations(scope.study.settings.rubric) && (await hasLabels(scope)))
    throw new Problem(
      'invalid',
      'Citations cannot be turned on once answers have labels or have been handed out. Import the answers as a new study.',
    )
}

export async function writeSettings(scope: Scope, settings: Settings): Promise<void> {
  scope.study.settings = settings
  await scope.tx.study.update({ where: { id: scope.study.id }, data: { settings: JSON.stringify(settings) } })
}

const shownBy = ({ masks, rubric, review }: Settings): unknown => [
  masks,
  allowsCitations(rubric),
  !!review.show_instructions,
]

/** What new settings ask of the stored answers, if anything. */
export async function changeTo(scope: Scope, before: Settings, after: Settings): Promise<Change | undefined> {
  const { rubric, review } = after
  const fillsAll = hasPairs(before.rubric) && before.review.opponents !== review.opponents
  const change: Change = {
    rubric: asksTheSame(before.rubric, rubric) ? undefined : before.rubric,
    reshows: sameValue(shownBy(before), shownBy(after)) ? undefined : await listRuns(scope),
    pairs: fillsAll || hasPairs(before.rubric) !== hasPairs(rubric) ? { fillsAll } : undefined,
  }
  const settles = !agreesTheSame(before.rubric, rubric) || !sameValue(before.review, review)
  return settles || Object.values(change).some(Boolean) ? change : undefined
}
