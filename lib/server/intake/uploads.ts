import type { ImportSummary } from '../../contracts/imports'
import type { Mapping, TableView } from '../../contracts/mapping'
import type { Input, Reply } from '../../contracts/routes'
import { Problem } from '../../domain/problem'
import { withoutCommonFolder, type Files } from '../../folder/files'
import { selectImportable } from '../../folder/layout'
import { emptyFolder } from '../../folder/parse'
import { unzipFolder } from '../../folder/zip'
import { layoutsOf } from '../../importers/read-sources'
import { sortSources } from '../../importers/sources'
import type { Actor } from '../access/actor'
import { heavy } from '../jobs/heavy'
import { importStudy } from './import-study'
import { contextFor, type ImportRequest } from './read-files'

type Sent = [name: string, bytes: Uint8Array][]

const bytesIn = (files: File[]): Promise<Sent> =>
  Promise.all(files.map(async (file) => [file.name, new Uint8Array(await file.arrayBuffer())]))

/** Takes what a browser sends: loose files, a folder's files under their paths, or a zip. */
function unpack(sent: Sent): Files {
  const uploaded: Files = new Map()
  for (const [name, bytes] of sent) {
    for (const [path, content] of /\.zip$/i.test(name) ? unzipFolder(name, bytes) : [[name, bytes] as const]) {
      if (uploaded.has(path))
        throw new Problem('invalid', `Two files are called ${path}. Import them one after the other.`)
      uploaded.set(path, content)
    }
  }
  const files = withoutCommonFolder(uploaded)
  return new Map(selectImportable([...files.keys()]).map((path) => [path, files.get(path)!]))
}

const SAMPLES = 3

/** How each table would be read, with its first cells. It does not check the rows, so it works where an import fails. */
const inspect = heavy(
  'inspect',
  async (actor: Actor, sent: Sent, study?: string, mapping?: Mapping): Promise<Reply<'inspect'>> => {
    const context = await contextFor(actor, study, mapping)
    const sources = await sortSources(unpack(sent), context.questions.length > 0, emptyFolder().faults)
    const sample = (cell: unknown): string =>
      (typeof cell === 'string' ? cell : (JSON.stringify(cell) ?? '')).slice(0, 120)
    const tables = layoutsOf(sources, context).map(({ table: { name, rows, columns }, layout }): TableView => ({
      name,
      kind: layout.kind,
      rows: rows.length,
      columns: columns.map((column) => ({
        name: column,
        field: layout.fields.get(column)!,
        samples: rows.slice(0, SAMPLES).map(({ cells }) => sample(cells[column])),
      })),
    }))
    return { tables }
  },
)

export const inspectUpload = async (
  actor: Actor,
  { files, study, mapping }: Input<'inspect'>,
): Promise<Reply<'inspect'>> => inspect(actor, await bytesIn(files), study, mapping)

const importSent = heavy('importSent', (actor: Actor, sent: Sent, request: Omit<ImportRequest, 'files'>) =>
  importStudy(actor, { ...request, files: unpack(sent) }),
)

export const importUpload = async (
  actor: Actor,
  { files, study, mapping, dry_run, replace_runs, amend }: Input<'import'>,
): Promise<ImportSummary> =>
  importSent(actor, await bytesIn(files), { study, mapping, dryRun: dry_run, replaceRuns: replace_runs, amend })
