import { describeDifferences, describeImport } from '../../contracts/import-summary'
import { mapping, type Mapping } from '../../contracts/mapping'
import { Problem } from '../../domain/problem'
import { studyNameSchema } from '../../domain/settings'
import { readImportFiles } from '../../folder/disk'
import type { Files } from '../../folder/files'
import { isMediaFile } from '../../folder/layout'
import { requireValid } from '../../present/validation'
import { print } from '../output'
import { runOperation } from '../run-operation'

interface Options {
  study?: string
  dryRun?: boolean
  replaceRuns?: string
  amend?: string
  anotherSeed?: boolean
  prefer?: 'study' | 'files'
  kind?: string
  header?: string
  splitFacts?: string
  column?: string[]
  systems?: string
  rename?: string[]
  system?: string
  seed?: string
  judge?: string
}

async function readAll(locations: string[]): Promise<Files> {
  const files: Files = new Map()
  for (const [at, location] of locations.entries()) {
    const more = await readImportFiles(location)
    // Rows find their images beside them, so the two move together.
    const movesWhole = files.size > 0 && [...more.keys()].some(isMediaFile)
    for (const [file, bytes] of more) files.set(movesWhole || files.has(file) ? `${at + 1}/${file}` : file, bytes)
  }
  return files
}

function mappingOf({
  kind,
  header,
  splitFacts,
  column = [],
  rename = [],
  systems,
  system,
  seed,
  judge,
}: Options): Mapping {
  const named = column.map((pair) => {
    const [, field, name] = /^([^=]+)=(.+)$/.exec(pair) ?? []
    if (!name) throw new Problem('invalid', `--column takes FIELD=COLUMN, as in text=Reply, not "${pair}".`)
    return [name.trim(), field]
  })
  const names = rename.map((pair) => {
    const [, heading, name] = /^(.+)=(.+)$/.exec(pair) ?? []
    if (!name) throw new Problem('invalid', `--rename takes COLUMN=SYSTEM, as in "Model A=Osprey", not "${pair}".`)
    return [heading!.trim(), name.trim()]
  })
  const wide = systems?.split(',').map((name) => [name.trim(), 'answers_of_system']) ?? []
  const choice = {
    kind,
    header: header === undefined ? undefined : Number(header),
    split: splitFacts,
    columns: Object.fromEntries([...named, ...wide]),
    names: Object.fromEntries(names),
    system,
    judge,
    seed: seed === undefined ? undefined : Number(seed),
  }
  return { '*': requireValid(mapping.valueType, choice, 'An option is not valid.') }
}

export async function importFiles(locations: string[], options: Options): Promise<void> {
  const { study, dryRun, replaceRuns, amend, anotherSeed, prefer } = options
  if (study !== undefined) requireValid(studyNameSchema, study, '--study is not a valid name.')
  const request = {
    study,
    dryRun,
    anotherSeed,
    prefer,
    replaceRuns: replaceRuns?.trim(),
    amend: amend?.trim(),
    mapping: mappingOf(options),
  }
  const summary = await runOperation('importStudy', { ...request, files: await readAll(locations) })
  const { headline, details } = describeImport(summary)
  if (summary.differences.study > 0 && !prefer) details.push('To apply the files’ version, pass --prefer files.')
  print(headline, ...[...details, ...describeDifferences(summary)].map((detail) => `  ${detail}`))
}
