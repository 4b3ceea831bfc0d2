import type { ImportSummary } from '../../contracts/imports'
import type { Inspection, TableView } from '../../contracts/mapping'
import type { Input } from '../../contracts/routes'
import { imagesIn, turnsOf } from '../../domain/conversation'
import { isProblem, Problem } from '../../domain/problem'
import { withoutCommonFolder, type Files } from '../../folder/files'
import { selectImportable } from '../../folder/layout'
import { unzipFolder } from '../../folder/zip'
import { layoutsOf, readSources, sourcesIn } from '../../importers/read-sources'
import { linesOf } from '../../present/question-changes'
import type { Actor } from '../access/actor'
import { heavy } from '../jobs/heavy'
import { importStudy } from './import-study'
import { contextFor, differencesOf, openFiles, type ImportRequest } from './read-files'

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
  // Excel's "Unicode Text" is a .txt, which in a folder is more likely a note.
  const loose = sent.flatMap(([name]) => (/^[^/]+\.txt$/i.test(name) ? name : []))
  return new Map([...selectImportable([...files.keys()]), ...loose].map((path) => [path, files.get(path)!]))
}

const SAMPLES = 3

type Asking = Pick<ImportRequest, 'study' | 'mapping' | 'prefer' | 'settings'>

const sample = (cell: unknown): string => (typeof cell === 'string' ? cell : (JSON.stringify(cell) ?? '')).slice(0, 120)

/** How the files would be read. It works where an import fails, so that the person can see why and correct it. */
const inspect = heavy('inspect', async (actor: Actor, sent: Sent, request: Asking): Promise<Inspection> => {
  const { folder, rowFiles } = openFiles(unpack(sent))
  const context = await contextFor(actor, request.study, folder.study ? { ...request, settings: undefined } : request)
  const sources = await sourcesIn(rowFiles, context, folder.faults)
  const tables = layoutsOf(sources, folder, context).map(
    ({ table: { name, rows, columns, header }, layout, choice }): TableView => ({
      ...{ name, header, kind: layout.kind, guessed: layout.guessed, raters: layout.raters, rows: rows.length },
      checks: layout.checks.map(({ id }) => id),
      split: choice.split,
      is_remembered: !!choice.remembered,
      columns: columns.map((column) => ({
        name: column,
        field: layout.kind === 'skip' ? 'ignore' : layout.fields.get(column)!,
        system: layout.systems.get(column),
        samples: rows.slice(0, SAMPLES).map(({ cells }) => sample(cells[column])),
      })),
    }),
  )
  const reading = await readSources(rowFiles, folder, context, sources).catch((error: unknown) =>
    isProblem(error) ? undefined : Promise.reject(error),
  )
  return {
    tables,
    name: folder.study?.settings.name,
    has_logs: sources.tools.some(({ tool }) => !['judgeOutput', 'nuggets', 'topics', 'segments'].includes(tool)),
    differences: reading && differencesOf(reading),
    questions: (reading ? folder.questions.slice(0, SAMPLES) : []).map((question) => ({
      id: question.id,
      question: question.question.slice(0, 1000),
      turns: turnsOf(question).length,
      images: imagesIn(question).length,
      passages: question.evidence.length,
      facts: linesOf(question.facts),
    })),
  }
})

export const inspectUpload = async (
  actor: Actor,
  { files, study, mapping, prefer, settings }: Input<'inspect'>,
): Promise<Inspection> => inspect(actor, await bytesIn(files), { study, mapping, prefer, settings })

const importSent = heavy('importSent', (actor: Actor, sent: Sent, request: Omit<ImportRequest, 'files'>) =>
  importStudy(actor, { ...request, files: unpack(sent) }),
)

export const importUpload = async (
  actor: Actor,
  { files, study, mapping, prefer, settings, amend, ...given }: Input<'import'>,
): Promise<ImportSummary> =>
  importSent(actor, await bytesIn(files), {
    ...{ study, mapping, prefer, settings, amend, dryRun: given.dry_run, replaceRuns: given.replace_runs },
    ...{ onlyNew: given.only_new, anotherSeed: given.another_seed },
  })
