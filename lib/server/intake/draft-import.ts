import type { ImportSummary } from '../../contracts/imports'
import { sameValue } from '../../domain/collections'
import { Problem } from '../../domain/problem'
import type { Settings } from '../../domain/settings'
import { describeRun } from '../../domain/study'
import { sha256, type Files } from '../../folder/files'
import type { ParsedFolder } from '../../folder/parse'
import { settingsChange } from '../../present/amendments'
import { listOf, plural } from '../../present/wording'
import { requireUnarchived } from '../access/scope'
import { reportProgress } from '../jobs/progress'
import { settledSettings } from '../store/citations'
import { rareEvents } from '../store/events'
import { planReopening, type Reopening } from '../store/plan-reopening'
import { requireReason } from '../store/protocol'
import type { Scope } from '../store/scope'
import { mergeSettings, refuseNewCitations } from '../store/settings'
import { shapeOf } from '../store/shape'
import type { StoredStudy } from '../store/stored-study'
import { countPlan } from './count-plan'
import { planImport, type ImportPlan } from './plan-import'
import type { ImportRequest, ReadFiles } from './read-files'
import { isSampleKnown, markLate, refuseRedraw, seenSystems } from './sample-rules'
import { summarise } from './summarise'
import { describeUncounted, findUncounted } from './uncounted'
import { carriedHistory, type CarriedHistory } from './write-people'

/** What an import has to know of a study, beside its rows. */
export interface Situation {
  shape: number
  /** What tells it from other studies of its name. */
  origin?: string
  protocol: string | null
  secret: string
  /** As they will be after the import. */
  settings: Settings
  history: CarriedHistory
  /** Those whose human labels have been seen, so that a judge's come late. */
  seenSystems: string[]
  isSampleKnown: boolean
}

/** All that an import would do. */
export interface Draft extends Situation {
  stored: StoredStudy
  plan: ImportPlan
  media: Files
  reopening: Reopening
  /** Each is empty where there is none. */
  protocolChange: string
  replacement: string
  summary: ImportSummary
}

/** A study.json that was imported before is not applied again: it would undo what has been set on the pages since. */
async function settingsAfter(scope: Scope, files: Files, { study }: ParsedFolder): Promise<Settings> {
  const hash = study && sha256(files.get(study.path)!)
  const isKnown = (await rareEvents(scope, 'imported')).some((event) =>
    event.files.some((file) => file.sha256 === hash),
  )
  if (!study || isKnown) return scope.study.settings
  const merged = { ...mergeSettings(scope.study.settings, study.stated), format: scope.study.settings.format }
  // An export writes down whether citations count, which is no change.
  return sameValue(merged, await settledSettings(scope)) ? scope.study.settings : merged
}

export async function situationOf(scope: Scope, { files }: ImportRequest, folder: ParsedFolder): Promise<Situation> {
  requireUnarchived(scope)
  const settings = await settingsAfter(scope, files, folder)
  await refuseNewCitations(scope, settings)
  return {
    shape: await shapeOf(scope),
    origin: (await rareEvents(scope, 'imported'))[0]?.createdAt.toISOString(),
    protocol: scope.study.protocol,
    secret: scope.study.secret,
    settings,
    history: await carriedHistory(scope, folder),
    seenSystems: await seenSystems(scope, folder),
    isSampleKnown: await isSampleKnown(scope),
  }
}

export const reportChecking = ({ answers }: ParsedFolder): Promise<void> | void =>
  reportProgress(`Checking ${plural(answers.length, 'answer')}, hiding names and finding citations`)

/** Refuses an import that is wrong in any way. Touches no database. */
export async function draftImport(
  request: ImportRequest,
  read: ReadFiles,
  stored: StoredStudy,
  situation: Situation,
): Promise<Draft> {
  const { folder } = read
  const { settings, history } = situation
  const notes: string[] = []
  await reportChecking(folder)
  const late = markLate(stored, folder, situation.seenSystems)
  if (late > 0 && settings.review.sample)
    notes.push(
      `${plural(late, 'judge’s review is', 'judge’s reviews are')} late: people’s labels on the system have been seen or exported, so the estimates will not use ${late > 1 ? 'them' : 'it'}.`,
    )
  const plan = planImport(stored, folder, situation, !!request.replaceRuns)
  if (situation.isSampleKnown) refuseRedraw(stored, plan.questions.changed)
  notes.push(...describeUncounted(findUncounted(plan, settings.review, folder.faults)))
  const reopening = planReopening(stored, settings, plan.questions.changed)

  const changedSettings = settingsChange(stored.settings, settings)
  const protocolChange = [
    ...(changedSettings?.touchesProtocol ? [changedSettings.change] : []),
    ...plan.questions.changes,
    ...(reopening.summary ? [reopening.summary] : []),
  ].join(' ')
  if (protocolChange) requireReason(situation, protocolChange, request.amend)
  const replacement = plan.runs.replaced.length
    ? `Replaced the run${plan.runs.replaced.length > 1 ? 's' : ''} of ${listOf(plan.runs.replaced.map(describeRun), 20)}.`
    : ''
  const counts = countPlan(stored, plan, settings)
  if (
    reopening.sets.size > 0 &&
    counts.added.reviews + counts.added.judge_reviews + counts.added.adjudications + counts.added.preferences > 0
  )
    throw new Problem(
      'invalid',
      'This changes checks that are under review, and brings new labels. Import the change first, and then the labels.',
    )
  const changes = [changedSettings?.change ?? '', ...plan.questions.changes, reopening.summary, replacement].filter(
    Boolean,
  )
  const questions = [...stored.questions.map(({ question }) => question), ...plan.questions.added]
  const summary = summarise(request, read, { created: false, settings, history, questions, counts, changes, notes })
  return { ...situation, stored, plan, media: folder.media, reopening, protocolChange, replacement, summary }
}
