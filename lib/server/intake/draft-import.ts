import type { ImportSummary } from '../../contracts/imports'
import { wantsSample } from '../../domain/budget'
import { sameValue, unique } from '../../domain/collections'
import { sum } from '../../domain/numbers'
import { Problem } from '../../domain/problem'
import { factsWanted, settingsSchema, type Settings } from '../../domain/settings'
import { clusterOf, describeRun } from '../../domain/study'
import { sha256, type Files } from '../../folder/files'
import type { ParsedFolder } from '../../folder/parse'
import { settingsChange } from '../../present/amendments'
import { OVERALL } from '../../present/checks'
import { requireValid } from '../../present/validation'
import { listOf, plural } from '../../present/wording'
import { requireUnarchived } from '../access/scope'
import { reportProgress } from '../jobs/progress'
import { settledSettings } from '../store/citations'
import { rareEvents } from '../store/events'
import { planReopening, type Reopening } from '../store/plan-reopening'
import { requireReason } from '../store/protocol'
import type { Scope } from '../store/scope'
import { newSecret } from '../store/secrets'
import { mergeSettings, refuseNewCitations, startingSettings } from '../store/settings'
import { shapeOf } from '../store/shape'
import type { StoredStudy } from '../store/stored-study'
import { planImport, type ImportPlan } from './plan-import'
import { differencesOf, type ImportRequest, type ReadFiles } from './read-files'
import { isSampleKnown, markLate, refuseRedraw, seenSystems } from './sample-rules'
import { summarise } from './summarise'
import { uncountedRows } from './uncounted'
import { carriedHistory, type CarriedHistory } from './write-people'

/** What an import has to know of a study, beside its rows. */
export interface Situation {
  /** Null for a study that does not exist yet. */
  shape: number | null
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

/** Votes from elsewhere come one to a pair, and are all that there is to rank by. */
function votedRules({ preferences }: ParsedFolder): object {
  const ids = unique(preferences.flatMap(({ labels }) => Object.keys(labels)))
  if (ids.length === 0) return {}
  const prompts = ids.map((id) => (id === OVERALL.id ? OVERALL : { id, prompt: `Which answer is better for ${id}?` }))
  return {
    rubric: { safety: false, citations: false, preferences: prompts },
    review: { reviewers: 1 },
    official: { rank_by: `preference:${ids[0]}` },
  }
}

export function newStudy({ name, folder, notes, starting }: ReadFiles): { stored: StoredStudy; found: Situation } {
  if (folder.questions.length === 0)
    throw new Problem('invalid', `There is no study called "${name}" yet, and a new one needs questions.`, notes)
  const settings = requireValid(
    settingsSchema,
    { ...(folder.study?.settings ?? startingSettings({ ...votedRules(folder), ...starting })), name },
    'The study’s name is not valid.',
  )
  return {
    stored: { settings, questions: [], runs: [], sets: [], answers: [], pairs: [], members: new Map() },
    found: {
      shape: null,
      protocol: null,
      secret: newSecret(),
      settings,
      history: folder,
      seenSystems: [],
      isSampleKnown: false,
    },
  }
}

/** Refuses an import that is wrong in any way. Touches no database. */
export async function draftImport(
  request: ImportRequest,
  read: ReadFiles,
  stored: StoredStudy,
  situation: Situation,
): Promise<Draft> {
  const { name, folder, unread } = read
  const { settings, history } = situation
  const [created, notes] = [situation.shape === null, [...read.notes]]
  await reportProgress(`Checking ${plural(folder.answers.length, 'answer')}, hiding names and finding citations`)
  const late = markLate(stored, folder, situation.seenSystems)
  if (late > 0 && settings.review.sample)
    notes.push(
      `${plural(late, 'judge’s review is', 'judge’s reviews are')} late: people’s labels on the system have been seen or exported, so the estimates will not use ${late > 1 ? 'them' : 'it'}.`,
    )
  const plan = planImport(stored, folder, situation, !!request.replaceRuns)
  if (situation.isSampleKnown) refuseRedraw(stored, plan.questions.changed)
  notes.push(...uncountedRows(plan, settings.review, folder.faults))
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
  const counts = summarise(stored, plan, settings)
  if (
    reopening.sets.size > 0 &&
    counts.added.reviews + counts.added.judge_reviews + counts.added.adjudications + counts.added.preferences > 0
  )
    throw new Problem(
      'invalid',
      'This changes checks that are under review, and brings new labels. Import the change first, and then the labels.',
    )
  if (created && settings.rubric.citations && counts.citations === 0 && counts.added.answers > 0)
    notes.push(
      'No answer cites a source, so none can earn a strict pass. If they were not meant to, turn citations off in the rubric before review begins.',
    )
  const clusters = new Set(
    [...stored.questions.map(({ question }) => question), ...plan.questions.added].map(clusterOf),
  )
  const suggests_sample = !settings.review.sample && wantsSample(counts.review_seconds, clusters.size)
  const changes = [changedSettings?.change ?? '', ...plan.questions.changes, reopening.summary, replacement].filter(
    Boolean,
  )
  const changed =
    created ||
    changes.length > 0 ||
    sum(Object.values(counts.added)) > 0 ||
    history.retired.length + history.amendments.length > 0
  const summary = {
    study: name,
    created,
    changed,
    dry_run: !!request.dryRun,
    changes,
    unread,
    notes,
    differences: differencesOf(read),
    suggests_sample,
    ...counts,
    without_facts: factsWanted(settings, counts.without_facts, stored.questions.length + counts.added.questions),
  }
  return { ...situation, stored, plan, media: folder.media, reopening, protocolChange, replacement, summary }
}
