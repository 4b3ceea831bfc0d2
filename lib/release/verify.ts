import type { z } from 'zod'
import { isProblem, Problem } from '../domain/problem'
import { analyse, type Analysis } from '../domain/report'
import type { Report } from '../domain/report-schema'
import { studyOf } from '../folder/assemble'
import { isSafePath, sha256, textOf, type Files } from '../folder/files'
import { isStudyFile } from '../folder/layout'
import { parseFolder, refuseNewerFormat, type ParsedFolder } from '../folder/parse'
import { validate } from '../present/validation'
import { differences } from './differences'
import { reviewDates } from './freeze'
import { historyFaults } from './history'
import { MANIFEST, manifestSchema, REPORT, SUMS, sumsFile, SUPERSEDED_REPORT, type Manifest } from './manifest'
import { releasePages, WORDING } from './pages'

export interface Verification {
  passed: boolean
  digest: string | null
  manifest?: Manifest
  report?: Report
  /** `faults` is null for a check that an earlier failure made impossible. */
  checks: { id: string; claim: string; faults: string[] | null }[]
}

function readJson(files: Files, path: string): unknown {
  const bytes = files.get(path)
  if (!bytes) throw new Problem('invalid', `${path} is missing`)
  try {
    return JSON.parse(textOf(bytes))
  } catch {
    throw new Problem('invalid', `${path} is not valid JSON`)
  }
}

function readValid<T>(files: Files, path: string, schema: z.ZodType<T>): T {
  const value = readJson(files, path)
  refuseNewerFormat(path, (value as { format?: unknown } | null)?.format)
  const faults: string[] = []
  const parsed = validate(schema, value, (fault) => faults.push(`${path}: ${fault}`))
  if (parsed === undefined) throw new Problem('invalid', `${path} is not valid`, faults)
  return parsed
}

function* fileFaults(files: Files, manifest: Manifest): Generator<string> {
  const listed = new Set([MANIFEST, SUMS])
  for (const { path, bytes, sha256: hash } of manifest.files) {
    const content = files.get(path)
    if (!isSafePath(path)) yield `${JSON.stringify(path)} in the manifest leads outside the release`
    else if (listed.has(path)) yield `${path} is listed twice`
    else if (!content) yield `${path} is missing`
    else if (content.length !== bytes || sha256(content) !== hash) yield `${path} has changed`
    listed.add(path)
  }
  for (const path of files.keys()) if (!listed.has(path)) yield `${path} is not in the manifest`
}

function* pageFaults(files: Files, manifest: Manifest, analysis: Analysis, folder: ParsedFolder): Generator<string> {
  const superseded = manifest.supersedes ? (readJson(files, SUPERSEDED_REPORT) as Report) : undefined
  if (manifest.scorer.wording !== WORDING) {
    yield `the pages are in wording ${manifest.scorer.wording}, which this version cannot check. Upgrade Second Read.`
    return
  }
  for (const [path, expected] of releasePages(manifest, analysis, folder, superseded)) {
    const page = files.get(path)
    if (!page) yield `${path} is missing`
    else if (Buffer.compare(page, expected) !== 0) yield `${path} is not the page that these labels give`
  }
}

/** Reads nothing but `files`, so no path in a manifest can lead anywhere. */
export function verify(files: Files, expectedDigest?: string): Verification {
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
  const read: { manifest?: Manifest; folder?: ParsedFolder; analysis?: Analysis } = {}
  const digest = files.has(MANIFEST) ? sha256(files.get(MANIFEST)!) : null

  check('manifest', 'the manifest is valid', () => void (read.manifest = readValid(files, MANIFEST, manifestSchema)))
  const { manifest } = read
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
  check('study', 'the study folder is valid', () => {
    const folder = parseFolder(new Map([...files].filter(([path]) => isStudyFile(path))))
    // A release writes every shown text out, so a later masker never changes an old result.
    for (const answer of folder.answers) answer.shown ??= answer.text ?? ''
    Object.assign(read, { folder, analysis: analyse(studyOf(folder), 1) })
  })

  const { folder, analysis } = read
  check(
    'history',
    'the labels and source files are those that the history records',
    analysis && (() => historyFaults(analysis.study, folder!.events, files)),
  )
  check(
    'report',
    'the report follows from the labels',
    analysis && (() => differences(readJson(files, REPORT), analysis.report)),
  )
  check(
    'status',
    'the status follows from the gates',
    analysis &&
      manifest &&
      (() => {
        const { status, study, first_review_at, last_label_at } = manifest
        const computed = {
          status: analysis.report.status,
          study: analysis.report.study,
          ...reviewDates(folder!.events),
        }
        return differences({ status, study, first_review_at, last_label_at }, computed, 'manifest')
      }),
  )
  check(
    'pages',
    'the pages say what the report says',
    analysis && manifest && (() => pageFaults(files, manifest, analysis, folder!)),
  )
  return {
    passed: checks.every(({ faults }) => faults?.length === 0),
    digest,
    manifest,
    report: analysis?.report,
    checks,
  }
}
