import packageJson from '../../package.json' with { type: 'json' }
import { compareText } from '../domain/collections'
import { eventsOfType, type StudyEvent } from '../domain/events'
import { LIMITS, mebibytes } from '../domain/limits'
import { sum } from '../domain/numbers'
import { obstaclesOf, type Obstacle } from '../domain/obstacles'
import { Problem } from '../domain/problem'
import type { Report } from '../domain/report-schema'
import { SCORER } from '../domain/scorer'
import { GENERATOR } from '../domain/scoring/bootstrap'
import type { Study } from '../domain/study'
import { bytesOf, isSafePath, jsonFile, sha256, textOf, type Files } from '../folder/files'
import { jsonLinesFile } from '../folder/json'
import { isPublishable, withoutPrivateNames } from '../folder/private'
import { folderFiles, type Chronicle, type History } from '../folder/write'
import { changedLabels } from './changed-labels'
import type { FinalLabels } from './final-labels'
import { historyFaults, reviewDates } from './history'
import {
  CHANGED_LABELS,
  isClutter,
  listFiles,
  MANIFEST,
  REPORT,
  SUMS,
  sumsFile,
  SUPERSEDED_REPORT,
  TEMPLATES_FOLDER,
  type Heading,
  type Listed,
} from './manifest'
import { failingGateLines, releasePages } from './pages'
import type { Previous } from './previous'
import { seedFaults } from './sample-faults'
import { scoreWhole, type Scored } from './scored'
import { TEMPLATES } from './templates'
import type { Lineage } from './view/lineage'

export interface Freezing {
  name: string
  date: Date
  /** Refuse unless every gate passes. */
  official: boolean
  /** Words a refusal's cause for whoever is freezing. Nothing that it says enters a release. */
  explain: (obstacle: Obstacle) => string
  /** The release that this one follows, or supersedes. It publishes that one's labels where they changed. */
  previous?: Previous & { isSuperseded: boolean }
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

export interface Frozen {
  files: Files
  digest: string
  report: Report
  /** For the release after it. */
  asPrevious: Previous
}

type Linked = Lineage & { links: Pick<Heading, 'supersedes' | 'follows' | 'note'> }

function lineageOf({ previous, reason }: Freezing, { hasHumanLabels }: Scored, now: FinalLabels): Linked {
  const links = { supersedes: null, follows: null, note: reason ?? null }
  // One that is made without human labels must not give the earlier one's away.
  if (!previous || (!previous.isSuperseded && previous.hasHumanLabels && !hasHumanLabels)) return { links, labels: [] }
  const [link, labels] = [{ release: previous.release, digest: previous.digest }, changedLabels(previous.labels, now)]
  if (!previous.isSuperseded) return { links: { ...links, follows: link }, labels }
  return {
    links: { ...links, supersedes: { ...link, reason: reason! }, note: null },
    labels,
    superseded: JSON.parse(previous.report),
  }
}

/** Takes the list of the study folder's files and the sources. Gives the release's other files. */
export function seal(folder: Listed[], scored: Scored, history: Chronicle, options: Freezing): Frozen {
  const { report, hasHumanLabels } = scored
  if (options.official && report.status !== 'official')
    throw new Problem('gates_failed', 'The study is not official yet, so nothing was frozen.', failingGateLines(report))
  const obstacles = options.official ? obstaclesOf(report).map(options.explain) : []
  if (obstacles.length > 0)
    throw new Problem(
      'gates_failed',
      'Every gate passes, but the study cannot be ranked fairly, so nothing was frozen.',
      obstacles,
    )

  const unsafe = folder.find(({ path }) => !isSafePath(path))?.path
  if (unsafe) throw new Problem('invalid', `${JSON.stringify(unsafe)} cannot be the path of a file in a release.`)

  const labels = scored.labels()
  const { links, ...lineage } = lineageOf(options, scored, labels)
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
    ...releasePages(TEMPLATES, head, scored, history, lineage),
    ...Object.entries(TEMPLATES).map(([name, text]) => [TEMPLATES_FOLDER + name, bytesOf(text)] as const),
    [REPORT, jsonFile(report)],
    ['.gitattributes', bytesOf('* -text\n')],
  ])
  if (lineage.superseded) files.set(SUPERSEDED_REPORT, bytesOf(options.previous!.report))
  if (lineage.labels.length > 0) files.set(CHANGED_LABELS, jsonLinesFile(lineage.labels))
  const listed = [...folder, ...listFiles(files)].sort((a, b) => compareText(a.path, b.path))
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
  const asPrevious = {
    release: head.release,
    status: head.status,
    digest,
    hasHumanLabels,
    labels,
    report: textOf(files.get(REPORT)!),
  }
  return { asPrevious, files: files.set(MANIFEST, manifest).set(SUMS, sumsFile(listed, digest)), digest, report }
}

/** `source` has the imported files, with paths that start with `source/`. */
export function freeze(study: Study, whole: History, options: Freezing & { source: Files }): Frozen {
  const history = { ...whole, events: whole.events.map(withoutPrivateNames) }
  const { events } = history
  const source = publishable(options.source, events)
  const altered = [...historyFaults(study, events, source), ...seedFaults(study, events)]
  if (altered.length > 0)
    throw new Problem(
      'invalid',
      'The folder has been edited, and no longer agrees with its events.jsonl. Export it again, or remove that file to freeze it without a history.',
      altered.slice(0, 20),
    )
  const folder = new Map([...folderFiles(study, history), ...source])
  const frozen = seal(listFiles(folder), scoreWhole({ study, events }, SCORER), history, options)
  return { ...frozen, files: new Map([...folder, ...frozen.files]) }
}
