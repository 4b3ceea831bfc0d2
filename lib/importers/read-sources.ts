import { unique } from '../domain/collections'
import type { Question, Study } from '../domain/study'
import type { TableKind } from '../domain/table-fields'
import { sha256, type Files } from '../folder/files'
import { roleOf } from '../folder/layout'
import { readFolderFile, type ParsedFolder } from '../folder/parse'
import { Intake } from './intake'
import { sortSources, type Sources, type Tool } from './sources'
import { layoutOf, type Choice, type Layout } from './tables/columns'
import { importTable } from './tables/import-table'
import { importInspect } from './tools/inspect'
import { importJudgeOutput } from './tools/judge-batch'
import { importHarness } from './tools/lm-eval'
import { importBatch } from './tools/openai-batch'
import { importPromptfoo } from './tools/promptfoo'
import { importNuggets, importRagRuns } from './tools/trec-rag'

export interface Context {
  /** By table or file name, with `*` for the rest. */
  mapping: Record<string, Choice>
  /** What the study has already. */
  questions: Question[]
  importedHashes: Set<string>
  loadStudy?: () => Promise<Study>
}

export interface Reading {
  /** The files that gave something. */
  read: string[]
  /** Those of them of which a column or sheet was left out. */
  partial: string[]
  unread: string[]
  notes: string[]
}

const choiceFor = ({ mapping }: Context, name: string): Choice =>
  (Object.hasOwn(mapping, name) ? mapping[name] : mapping['*']) ?? {}

export function layoutsOf(sources: Sources, context: Context): { table: Sources['tables'][number]; layout: Layout }[] {
  const isStudyFolder =
    sources.native.some((path) => roleOf(path) === 'settings') &&
    sources.native.some((path) => roleOf(path) === 'answers')
  return sources.tables.map((table) => ({
    table,
    layout: layoutOf(table, choiceFor(context, table.name), !isStudyFolder),
  }))
}

/** Adds the rows of every file, in whatever format, to `folder`, whose study.json has been read already. */
export async function readSources(files: Files, folder: ParsedFolder, context: Context): Promise<Reading> {
  const sources = await sortSources(files, context.questions.length > 0, folder.faults)
  const intake = new Intake(folder, context.questions)
  const tables = layoutsOf(sources, context)
  const from = (path: string, read: (choice: Choice) => void): void => {
    intake.isRepeat = context.importedHashes.has(sha256(files.get(path)!))
    read(choiceFor(context, path))
  }
  const readTables = (...kinds: TableKind[]): void => {
    for (const { table, layout } of tables)
      if (kinds.includes(layout.kind))
        from(table.path, () => importTable(table, layout, choiceFor(context, table.name), intake))
  }
  const of = (tool: Tool): Sources['tools'] => sources.tools.filter((document) => document.tool === tool)

  // Questions come first, since the other rows find theirs by id or by text.
  const stored = new Set(context.questions.map(({ id }) => id))
  for (const path of sources.native.filter((one) => roleOf(one) !== 'settings')) {
    const before = folder.questions.length
    readFolderFile(folder, path, files.get(path)!)
    if (folder.questions.length > before && context.importedHashes.has(sha256(files.get(path)!)))
      folder.questions = folder.questions.filter(({ id }, at) => at < before || !stored.has(id))
  }
  intake.learnExplicit()
  readTables('questions')
  readTables('answers', 'wide')
  for (const log of of('inspect')) from(log.path, (choice) => importInspect(log, choice, intake))
  for (const samples of of('harnessSamples'))
    from(samples.path, (choice) => importHarness(samples, of('harnessResults'), choice, intake))
  for (const results of of('promptfoo')) from(results.path, (choice) => importPromptfoo(results, choice, intake))
  const [batch] = [...of('batchOutput'), ...of('batchInput')]
  if (batch) from(batch.path, (choice) => importBatch(of('batchInput'), of('batchOutput'), choice, intake))
  const [run] = of('ragRun')
  if (run) from(run.path, (choice) => importRagRuns(of('ragRun'), of('segments'), choice, intake))
  for (const nuggets of of('nuggets')) from(nuggets.path, () => importNuggets(nuggets, intake))
  readTables('facts', 'evidence', 'runs', 'reviews', 'adjudications')
  const [judged] = of('judgeOutput')
  if (judged) importJudgeOutput(of('judgeOutput'), await context.loadStudy?.(), choiceFor(context, judged.path), intake)
  intake.finish()

  const used = tables.filter(({ layout }) => layout.kind !== 'skip')
  const named = new Set(used.flatMap(({ table }) => table.columns.map((column) => column.toLowerCase())))
  for (const column of Object.keys(context.mapping['*']?.columns ?? {}))
    if (!named.has(column.toLowerCase()))
      folder.faults.note(`No table that is being imported has a column "${column}".`)
  folder.faults.throwIfAny()
  return {
    read: unique([...sources.native, ...used.map(({ table }) => table.path), ...sources.tools.map(({ path }) => path)]),
    partial: tables.flatMap(({ table, layout }) =>
      layout.kind === 'skip' || [...layout.fields.values()].includes('ignore') ? table.path : [],
    ),
    unread: [...sources.unread, ...tables.filter((one) => !used.includes(one)).map(({ table }) => table.name)],
    notes: [...intake.notes],
  }
}
