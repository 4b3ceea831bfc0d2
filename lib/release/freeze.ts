import packageJson from '../../package.json' with { type: 'json' }
import { eventsOfType, type StudyEvent } from '../domain/events'
import { LIMITS, mebibytes } from '../domain/limits'
import { sum } from '../domain/numbers'
import { obstaclesOf, type Obstacle } from '../domain/obstacles'
import { isProblem, Problem } from '../domain/problem'
import type { Report } from '../domain/report-schema'
import { SCORER } from '../domain/scorer'
import { GENERATOR } from '../domain/scoring/bootstrap'
import type { Study } from '../domain/study'
import { bytesOf, isSafePath, jsonFile, sha256, type Files } from '../folder/files'
import { jsonLinesFile } from '../folder/json'
import { isPublishable, withoutPrivateNames } from '../folder/private'
import { readJson, readValid } from '../folder/read-json'
import { folderFiles, type History } from '../folder/write'
import { changedLabels } from './changed-labels'
import { historyFaults, reviewDates } from './history'
import {
  CHANGED_LABELS,
  isClutter,
  listFiles,
  MANIFEST,
  manifestSchema,
  REPORT,
  SUMS,
  sumsFile,
  SUPERSEDED_REPORT,
  TEMPLATES_FOLDER,
  type Heading,
} from './manifest'
import { failingGateLines, releasePages } from './pages'
import { seedFaults } from './sample-faults'
import { score, type Scored } from './scored'
import { TEMPLATES } from './templates'
import { recompute, studyIn, verify, type Recomputed } from './verify'
import type { Lineage } from './view/lineage'

export interface Freezing {
  name: string
  date: Date
  /** Refuse unless every gate passes. */
  official: boolean
  /** Words a refusal's cause for whoever is freezing. Nothing that it says enters a release. */
  explain: (obstacle: Obstacle) => string
  /** The imported files, with paths that start with `source/`. */
  source: Files
  /** The files of the release that this one follows, or supersedes. It publishes that one's labels where they changed. */
  previous?: { files: Files; isSuperseded: boolean }
  /** Why it supersedes that one, or else a note. */
  reason?: string
}

/** A release of 0.1.0, frozen again, may hold files that are no longer published. */
function publishable(source: Files, events: StudyEvent[]): Files {
  const imported = eventsOfType(events, 'imported').flatMap(({ files }) => files)
  const isPrivate = (hash: string): boolean => {
    const same = imported.filter((file) => file.sha256 === hash)
    return same.length > 0 && !same.some(isPublishable)
  }
  return new Map([...source].filter(([path, bytes]) => !isClutter(path) && !isPrivate(sha256(bytes))))
}

const hasHumanLabels = ({ reviews, adjudications, preferences = [] }: Study): boolean =>
  adjudications.length > 0 || [...reviews, ...preferences].some(({ kind }) => kind === 'human')

function lineageOf(
  { previous, reason }: Freezing,
  scored: Scored,
  events: StudyEvent[],
): Lineage & { links: Pick<Heading, 'supersedes' | 'follows' | 'note'> } {
  const links = { supersedes: null, follows: null, note: reason ?? null }
  if (!previous) return { links, labels: [] }
  const { files, isSuperseded } = previous
  const link = { release: readValid(files, MANIFEST, manifestSchema).release, digest: sha256(files.get(MANIFEST)!) }
  const { study, folder } = studyIn(files)
  // One that is made without human labels must not give the earlier one's away.
  if (!isSuperseded && hasHumanLabels(study) && !hasHumanLabels(scored.study)) return { links, labels: [] }
  const labels = changedLabels({ study, events: folder.events }, { ...scored, events })
  if (!isSuperseded) return { links: { ...links, follows: link }, labels }
  const superseded = readJson(files, REPORT) as Report
  return { links: { ...links, supersedes: { ...link, reason: reason! }, note: null }, labels, superseded }
}

export interface Frozen {
  files: Files
  digest: string
  report: Report
}

/** Adds all that a release has besides its study folder. */
function seal(folder: Files, scored: Scored, history: History, options: Freezing): Frozen {
  const { report } = scored
  if (options.official && report.status !== 'official')
    throw new Problem('gates_failed', 'The study is not official yet, so nothing was frozen.', failingGateLines(report))
  const obstacles = options.official ? obstaclesOf(report).map(options.explain) : []
  if (obstacles.length > 0)
    throw new Problem(
      'gates_failed',
      'Every gate passes, but the study cannot be ranked fairly, so nothing was frozen.',
      obstacles,
    )

  const { source } = options
  const unsafe = [...source.keys()].find((path) => !isSafePath(path))
  if (unsafe) throw new Problem('invalid', `${JSON.stringify(unsafe)} cannot be the path of a file in a release.`)

  const { links, ...lineage } = lineageOf(options, scored, history.events)
  const head: Heading = {
    format: 2,
    release: options.name,
    study: report.study,
    status: report.status,
    frozen_at: options.date.toISOString(),
    ...reviewDates(history.events),
    scorer: { name: packageJson.name, version: SCORER, program: packageJson.version, generator: GENERATOR },
    ...links,
  }
  const files: Files = new Map([
    ...folder,
    ...source,
    ...releasePages(TEMPLATES, head, scored, history, lineage),
    ...Object.entries(TEMPLATES).map(([name, text]) => [TEMPLATES_FOLDER + name, bytesOf(text)] as const),
    [REPORT, jsonFile(report)],
    ['.gitattributes', bytesOf('* -text\n')],
  ])
  if (lineage.superseded) files.set(SUPERSEDED_REPORT, options.previous!.files.get(REPORT)!)
  if (lineage.labels.length > 0) files.set(CHANGED_LABELS, jsonLinesFile(lineage.labels))
  const listed = listFiles(files)
  const sizes = listed.map(({ bytes }) => bytes)
  // With room for the manifest and the sums.
  if (
    sum(sizes) > LIMITS.releaseBytes - LIMITS.rowBytes ||
    sizes.some((size) => size > LIMITS.folderBytes) ||
    sizes.length + 2 > LIMITS.files
  )
    throw new Problem(
      'too_large',
      `Nothing was frozen, since nobody could verify it. A release holds at most ${mebibytes(LIMITS.releaseBytes)} in ${LIMITS.files} files, and a file ${mebibytes(LIMITS.folderBytes)}.`,
    )
  const manifest = jsonFile({ ...head, files: listed })
  const digest = sha256(manifest)
  return { files: files.set(MANIFEST, manifest).set(SUMS, sumsFile(listed, digest)), digest, report }
}

export function freeze(study: Study, whole: History, options: Freezing): Frozen {
  const history = { ...whole, events: whole.events.map(withoutPrivateNames) }
  const source = publishable(options.source, history.events)
  const altered = [...historyFaults(study, history.events, source), ...seedFaults(study, history.events)]
  if (altered.length > 0)
    throw new Problem(
      'invalid',
      'The folder has been edited, and no longer agrees with its events.jsonl. Export it again, or remove that file to freeze it without a history.',
      altered.slice(0, 20),
    )
  return seal(folderFiles(study, history), score(study, SCORER), history, { ...options, source })
}

const unverifiable = (checks: string[]): Problem =>
  new Problem(
    'invalid',
    `The release would fail verification (${checks.join(', ')}), so nothing was frozen. Export the study and score it to see why.`,
  )

/** Freezes what `folderFiles` wrote, and verifies it. Its figures come from reading those files, so it is scored once. */
export function freezeWritten(folder: Files, options: Freezing): Frozen {
  let known: Recomputed
  try {
    known = recompute(new Map([...folder, ...options.source]), SCORER)
  } catch (error) {
    throw isProblem(error) ? unverifiable(['study']) : error
  }
  const source = publishable(options.source, known.folder.events)
  const frozen = seal(folder, known.scored, known.folder, { ...options, source })
  const failed = verify(frozen.files, undefined, known).checks.filter(({ faults }) => faults?.length)
  if (failed.length > 0) throw unverifiable(failed.map(({ id }) => id))
  return frozen
}
