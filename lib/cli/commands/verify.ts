import { Problem } from '../../domain/problem'
import { readReleaseFiles } from '../../folder/disk'
import { resultsTable } from '../../present/results-table'
import { verify } from '../../release/verify'
import { print, tableLines } from '../output'

export async function verifyRelease(location: string, options: { digest?: string }): Promise<void> {
  if (options.digest !== undefined && !/^[0-9a-f]{64}$/i.test(options.digest))
    throw new Problem('invalid', '--digest must be a SHA-256: 64 hex digits.')
  const { passed, digest, manifest, report, checks } = verify(await readReleaseFiles(location), options.digest)
  for (const { id, claim, faults } of checks) {
    print(`${(!faults ? 'not checked' : faults.length ? 'FAILED' : 'ok').padEnd(11)} ${id.padEnd(9)} ${claim}`)
    for (const fault of faults ?? []) print(`${' '.repeat(22)}- ${fault}`)
  }
  if (report) print('', `Computed from the labels (${report.status}):`, ...tableLines(resultsTable(report)))
  print(
    '',
    passed
      ? `Verified: ${manifest!.study} ${manifest!.release}, ${manifest!.status}.`
      : 'This release does not verify.',
    ...(digest ? [`Digest: ${digest}`] : []),
  )
  process.exitCode = passed ? 0 : 1
}
