import { isProblem } from '../domain/problem'
import type { Report } from '../domain/report-schema'
import { SCORER, type ScorerVersion } from '../domain/scorer'
import type { Study } from '../domain/study'
import { studyOf } from '../folder/assemble'
import { isSafePath, sha256, textOf, withoutCommonFolder, type Files } from '../folder/files'
import { isStudyFile } from '../folder/layout'
import { parseFolder, type ParsedFolder } from '../folder/parse'
import { readJson, readValid, readValidLines } from '../folder/read-json'
import { changedLabelFaults, changedLabelSchema, type ChangedLabel } from './changed-labels'
import { differences } from './differences'
import { formatOnePageFaults } from './format-1'
import { hasHistory, historyFaults, reviewDates } from './history'
import {
  CHANGED_LABELS,
  isClutter,
  MANIFEST,
  manifestSchema,
  REPORT,
  SUMS,
  sumsFile,
  SUPERSEDED_REPORT,
  TEMPLATES_FOLDER,
  type Heading,
  type Manifest,
} from './manifest'
import { releasePages, templatesHash } from './pages'
import { sampleFaults } from './sample-faults'
import { scoreWhole, type Scored } from './scored'
import { PUBLISHED } from './templates/published'

export interface Verification {
  passed: boolean
  digest: string | null
  manifest?: Manifest
  report?: Report
  /** `faults` is null for a check that had nothing to check, or that an earlier failure made impossible. */
  checks: { id: string; claim: string; faults: string[] | null }[]
}

/** A release writes every shown text out, so a later masker never changes an old result. */
export function frozenStudy(folder: ParsedFolder): Study {
  for (const answer of folder.answers) answer.shown ??= answer.text ?? ''
  return studyOf({ ...folder, isFrozen: true })
}

export const withoutClutter = (files: Files): Files =>
  withoutCommonFolder(new Map([...files].filter(([path]) => !isClutter(path))))

const scorerOf = (manifest?: Manifest): ScorerVersion =>
  !manifest ? SCORER : manifest.format === 1 ? 1 : manifest.scorer.version

function* fileFaults(files: Files, manifest: Manifest): Generator<string> {
  const listed = new Set([MANIFEST, SUMS])
  for (const { path, bytes, sha256: hash } of manifest.files.filter((file) => !isClutter(file.path))) {
    const content = files.get(path)
    if (!isSafePath(path)) yield `${JSON.stringify(path)} in the manifest leads outside the release`
    else if (listed.has(path)) yield `${path} is listed twice`
    else if (!content) yield `${path} is missing`
    else if (content.length !== bytes || sha256(content) !== hash) yield `${path} has changed`
    listed.add(path)
  }
  for (const path of files.keys()) if (!listed.has(path)) yield `${path} is not in the manifest`
}

const changedIn = (files: Files): ChangedLabel[] =>
  files.has(CHANGED_LABELS) ? readValidLines(files, CHANGED_LABELS, changedLabelSchema) : []

function* pageFaults(files: Files, head: Heading, scored: Scored, folder: ParsedFolder): Generator<string> {
  const templates = Object.fromEntries(
    [...files].flatMap(([path, bytes]) =>
      path.startsWith(TEMPLATES_FOLDER) ? [[path.slice(TEMPLATES_FOLDER.length), textOf(bytes)]] : [],
    ),
  )
  if (!PUBLISHED.includes(templatesHash(templates))) {
    yield `${TEMPLATES_FOLDER} holds templates that this version does not know. They were edited, or come from a later version of Second Read.`
    return
  }
  const superseded = head.supersedes ? (readJson(files, SUPERSEDED_REPORT) as Report) : undefined
  for (const [path, expected] of releasePages(templates, head, scored, folder, {
    superseded,
    labels: changedIn(files),
  })) {
    const page = files.get(path)
    if (!page) yield `${path} is missing`
    else if (Buffer.compare(page, expected) !== 0) yield `${path} is not the page that these labels give`
  }
}

/** A release's study folder, read and scored. */
interface Recomputed {
  folder: ParsedFolder
  study: Study
  scored: Scored
}

export function recompute(files: Files, version: ScorerVersion): Recomputed {
  const folder = parseFolder(new Map([...files].filter(([path]) => isStudyFile(path))))
  const [study, { events }] = [frozenStudy(folder), folder]
  return {
    folder,
    study,
    scored: scoreWhole({ study, events }, version),
  }
}

/** Reads nothing but `given`, so no path in a manifest can lead anywhere. */
export function verify(given: Files, expectedDigest?: string): Verification {
  const files = withoutClutter(given)
  const checks: Verification['checks'] = []
  const check = (id: string, claim: string, run: (() => Iterable<string> | void) | undefined | false): void => {
    try {
      checks.push({ id, claim, faults: run ? [...(run() ?? [])] : null })
    } catch (error) {
      // A release is a stranger's data: whatever makes a check throw is a finding about the release.
      checks.push({
        id,
        claim,
        faults: isProblem(error) && error.errors.length ? error.errors : [(error as Error).message],
      })
    }
  }
  const read: Partial<Recomputed> & { manifest?: Manifest } = {}
  const digest = files.has(MANIFEST) ? sha256(files.get(MANIFEST)!) : null

  check('manifest', 'the manifest is valid', () => void (read.manifest = readValid(files, MANIFEST, manifestSchema)))
  const { manifest } = read
  const version = scorerOf(manifest)
  if (expectedDigest !== undefined)
    check('digest', 'the digest is the one given', () =>
      digest === expectedDigest.toLowerCase() ? [] : [`the digest is ${digest}`],
    )
  check(
    'files',
    'every file is there and unchanged, and there is no other',
    manifest && (() => fileFaults(files, manifest)),
  )
  check(
    'sums',
    `${SUMS} agrees with the manifest`,
    manifest &&
      (() => {
        if (!files.has(SUMS)) return [`${SUMS} is missing`]
        return Buffer.compare(files.get(SUMS)!, sumsFile(manifest.files, digest!)) === 0
          ? []
          : [`${SUMS} differs from the manifest`]
      }),
  )
  check('study', 'the study folder is valid', () => void Object.assign(read, recompute(files, version)))

  const { folder, study, scored } = read
  const events = folder?.events ?? []
  check(
    'history',
    'the labels and source files are those that the history records',
    study && hasHistory(study, events, files) && (() => historyFaults(study, events, files)),
  )
  if (scored?.report.sample)
    check('sample', 'the sample follows from the seed', () => sampleFaults(study!, events, files))
  check(
    'report',
    'the report follows from the labels',
    scored && manifest && (() => differences(readJson(files, REPORT), scored.report, version)),
  )
  check(
    'status',
    'the status follows from the gates',
    scored &&
      manifest &&
      (() => {
        const { status, first_review_at, last_label_at } = manifest
        const computed = { status: scored.report.status, study: scored.report.study, ...reviewDates(events) }
        return differences(
          { status, study: manifest.study, first_review_at, last_label_at },
          computed,
          version,
          'manifest',
        )
      }),
  )
  if (files.has(CHANGED_LABELS))
    check(
      'changes',
      'the labels listed as changed are now as listed',
      scored && (() => changedLabelFaults(changedIn(files), scored.labels())),
    )
  if (manifest?.format === 1)
    check(
      'pages',
      'the pages’ status and results table follow from the labels (format 1: their other text is not checked)',
      scored && (() => formatOnePageFaults(files, scored.report)),
    )
  else
    check(
      'pages',
      'the pages say what the report says',
      scored && manifest && (() => pageFaults(files, manifest, scored, folder!)),
    )
  return { passed: checks.every(({ faults }) => !faults?.length), digest, manifest, report: scored?.report, checks }
}
