import path from 'node:path'
import { ROUTES } from '../../contracts/routes'
import { Problem } from '../../domain/problem'
import { assertNewFile, assertNewFolder, writeNewFile, writeNewFolder } from '../../folder/disk'
import { requireValid } from '../../present/validation'
import { warn } from '../output'
import { runOperation } from '../run-operation'

interface Options {
  out: string
  labels?: string
  results?: boolean
  people?: boolean
  system?: string
  tag?: string
  check?: string
  texts?: boolean
}

const UNFIT = 'An option, or the ending of --out, does not fit this export.'

function fileFor(name: string, { out, labels, results, ...filter }: Options): Promise<Uint8Array[]> {
  const format = path.extname(out).slice(1).toLowerCase()
  if (labels)
    return runOperation('exportLabels', {
      name,
      ...requireValid(ROUTES.exportLabels.input, { set: labels, format, ...filter }, UNFIT),
    })
  if (results)
    return runOperation('exportResults', { name, ...requireValid(ROUTES.exportResults.input, { format }, UNFIT) })
  return runOperation('exportZip', { name, unblind: true })
}

/** A path with no such ending is a folder, which gets people.csv. */
async function exportPeople(name: string, out: string): Promise<void> {
  const ending = /\.(csv|xlsx|jsonl|md|zip|json|tsv)$/i.exec(out)?.[1]?.toLowerCase()
  const input = requireValid(ROUTES.exportPeople.input, { format: ending }, UNFIT)
  const file = ending ? out : path.join(out, 'people.csv')
  await (ending ? assertNewFile(out) : assertNewFolder(out))
  await writeNewFile(file, await runOperation('exportPeople', { name, ...input }))
  warn(`Wrote ${file}`)
}

export async function exportStudy(name: string, options: Options): Promise<void> {
  const { out, labels, results, system, tag, check, texts } = options
  if (!labels && (system ?? tag ?? check ?? texts))
    throw new Problem('invalid', '--system, --tag, --check and --texts go with --labels.')
  if (options.people) return exportPeople(name, out)
  if (labels || results || /\.zip$/i.test(out)) {
    await assertNewFile(out)
    await writeNewFile(out, await fileFor(name, options))
  } else {
    if (/\.(?:csv|xlsx|jsonl|md)$/i.test(out))
      throw new Problem('invalid', `For a file such as ${out}, add --labels or --results.`)
    await assertNewFolder(out)
    await writeNewFolder(out, await runOperation('exportStudy', { name, unblind: true }))
  }
  if (!labels && !results) warn(...(await runOperation('leftOutFields', name)))
  warn(`Wrote ${out}`)
}
