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
import type { Settings } from '../domain/settings'
import type { Run, Study } from '../domain/study'
import { bytesOf, isSafePath, jsonFile, sha256, type Files } from '../folder/files'
import { jsonLinesFile } from '../folder/json'
import { isPublishable, withoutPrivateNames } from '../folder/private'
import { readJson } from '../folder/read-json'
import { folderFiles, type Chronicle, type History } from '../folder/write'
import { changedLabels, type ChangedLabel } from './changed-labels'
import { reviewDates, sourceFaults, submissionFaults, type Labelled } from './history'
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
import { hasHumanLabels, type Previous } from './previous'
import { seedFaults } from './sample-faults'
import { Scoring, type Scored } from './scored'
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
  previous?: Previous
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
}

/** Freezes a study a part at a time. */
export class Freezer {
  /** Where its labels depart from its history. */
  readonly faults: string[]
  private readonly scoring: Scoring
  private readonly labels: ChangedLabel[][] = []
  private hasHumanLabels = false

  constructor(
    settings: Settings,
    private readonly history: Chronicle,
    private readonly options: Freezing,
  ) {
    this.scoring = new Scoring(settings, SCORER, history.events)
    this.faults = [...seedFaults({ settings }, history.events)]
  }

  add(part: Labelled): this {
    for (const fault of submissionFaults(part)) this.faults.push(fault)
    this.scoring.add(part)
    this.hasHumanLabels ||= hasHumanLabels(part.study)
    if (this.options.previous) this.labels.push(changedLabels(this.options.previous.labels, part))
    return this
  }

  private lineage(): Linked {
    const { previous, reason } = this.options
    const links = { supersedes: null, follows: null, note: reason ?? null }
    // One that is made without human labels must not give the earlier one's away.
    if (!previous || (!previous.isSuperseded && previous.hasHumanLabels && !this.hasHumanLabels))
      return { links, labels: [] }
    const [{ link }, labels] = [previous, this.labels.flat()]
    if (!previous.isSuperseded) return { links: { ...links, follows: link }, labels }
    const superseded = readJson(new Map([[REPORT, previous.report]]), REPORT) as Report
    return { links: { ...links, supersedes: { ...link, reason: reason! }, note: null }, labels, superseded }
  }

  /** Takes the list of the study folder's files and the sources. Gives the release's other files. */
  finish(runs: Run[], folder: Listed[]): Frozen {
    return seal(folder, this.scoring.finish(runs), this.history, this.lineage(), this.options)
  }
}

type Linked = Lineage & { links: Pick<Heading, 'supersedes' | 'follows' | 'note'> }

function seal(
  folder: Listed[],
  scored: Scored,
  history: Chronicle,
  { links, ...lineage }: Linked,
  options: Freezing,
): Frozen {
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

  const unsafe = folder.find(({ path }) => !isSafePath(path))?.path
  if (unsafe) throw new Problem('invalid', `${JSON.stringify(unsafe)} cannot be the path of a file in a release.`)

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
  if (lineage.superseded) files.set(SUPERSEDED_REPORT, options.previous!.report)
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
  return { files: files.set(MANIFEST, manifest).set(SUMS, sumsFile(listed, digest)), digest, report }
}

/** `source` has the imported files, with paths that start with `source/`. */
export function freeze(study: Study, whole: History, options: Freezing & { source: Files }): Frozen {
  const history = { ...whole, events: whole.events.map(withoutPrivateNames) }
  const { events } = history
  const source = publishable(options.source, events)
  const freezer = new Freezer(study.settings, history, options).add({ study, events })
  const altered = [...freezer.faults, ...sourceFaults(events, source)]
  if (altered.length > 0)
    throw new Problem(
      'invalid',
      'The folder has been edited, and no longer agrees with its events.jsonl. Export it again, or remove that file to freeze it without a history.',
      altered.slice(0, 20),
    )
  const folder = new Map([...folderFiles(study, history), ...source])
  const frozen = freezer.finish(study.runs, listFiles(folder))
  return { ...frozen, files: new Map([...folder, ...frozen.files]) }
}
