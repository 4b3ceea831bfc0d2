import packageJson from '../../package.json' with { type: 'json' }
import type { StudyEvent } from '../domain/events'
import { Problem } from '../domain/problem'
import { analyse } from '../domain/report'
import type { Report } from '../domain/report-schema'
import { GENERATOR } from '../domain/scoring/bootstrap'
import type { Study } from '../domain/study'
import { bytesOf, isSafePath, jsonFile, sha256, type Files } from '../folder/files'
import { folderFiles, type History } from '../folder/write'
import { gateLine } from '../present/gates'
import { historyFaults } from './history'
import { listFiles, MANIFEST, REPORT, SUMS, sumsFile, SUPERSEDED_REPORT, type Heading } from './manifest'
import { releasePages, WORDING } from './pages'

export interface Freezing {
  name: string
  date: Date
  /** Refuse unless every gate passes. */
  official: boolean
  /** The imported files, with paths that start with `source/`. */
  source: Files
  supersedes?: { release: string; digest: string; reason: string; report: Report }
}

export function reviewDates(events: StudyEvent[]): Pick<Heading, 'first_review_at' | 'last_label_at'> {
  const labelling = events.filter((event) => event.type === 'reviewed' || event.type === 'resolved')
  return { first_review_at: labelling[0]?.date ?? null, last_label_at: labelling.at(-1)?.date ?? null }
}

export function freeze(
  study: Study,
  history: History,
  options: Freezing,
): { files: Files; digest: string; report: Report } {
  const analysis = analyse(study, 1)
  const { report } = analysis
  if (options.official && report.status !== 'official') {
    const failing = report.gates.filter((gate) => !gate.passed).map(gateLine)
    throw new Problem('gates_failed', 'The study is not official yet, so nothing was frozen.', failing)
  }
  const unsafe = [...options.source.keys()].find((path) => !isSafePath(path))
  if (unsafe) throw new Problem('invalid', `${JSON.stringify(unsafe)} cannot be the path of a file in a release.`)
  const altered = [...historyFaults(study, history.events, options.source)]
  if (altered.length > 0)
    throw new Problem(
      'invalid',
      'The folder has been edited, and no longer agrees with its events.jsonl. Export it again, or remove that file to freeze it without a history.',
      altered.slice(0, 20),
    )

  const { supersedes } = options
  const head: Heading = {
    format: 1,
    release: options.name,
    study: report.study,
    status: report.status,
    frozen_at: options.date.toISOString(),
    ...reviewDates(history.events),
    scorer: { name: packageJson.name, version: packageJson.version, generator: GENERATOR, wording: WORDING },
    supersedes: supersedes
      ? { release: supersedes.release, digest: supersedes.digest, reason: supersedes.reason }
      : null,
  }
  const files: Files = new Map([
    ...folderFiles(study, history),
    ...options.source,
    ...releasePages(head, analysis, history, supersedes?.report),
    [REPORT, jsonFile(report)],
    ['.gitattributes', bytesOf('* -text\n')],
  ])
  if (supersedes) files.set(SUPERSEDED_REPORT, jsonFile(supersedes.report))
  const listed = listFiles(files)
  const manifest = jsonFile({ ...head, files: listed })
  const digest = sha256(manifest)
  return { files: files.set(MANIFEST, manifest).set(SUMS, sumsFile(listed, digest)), digest, report }
}
