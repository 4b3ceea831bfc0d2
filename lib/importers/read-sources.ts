import { groupBy, indexBy, unique } from '../domain/collections'
import { Problem } from '../domain/problem'
import type { CustomCheck } from '../domain/settings'
import type { Study } from '../domain/study'
import type { KeptMapping, TableKind } from '../domain/table-fields'
import { sha256, type Files } from '../folder/files'
import { roleOf } from '../folder/layout'
import { readFolderFile, type ParsedFolder } from '../folder/parse'
import { readAsStubs } from '../folder/stubs'
import { importCalls } from './calls/import-calls'
import { Intake, type Known } from './intake'
import { reconcileQuestions, type QuestionChange, type Side } from './reconcile'
import { sortSources, type Sources, type Tool } from './sources'
import { columnCalled, layoutOf, quotedList, type Choice, type Layout } from './tables/columns'
import { importTable } from './tables/import-table'
import { keptMapping, withRemembered } from './tables/remembered'
import { inspectCalls } from './tools/inspect'
import { importJudgeOutput } from './tools/judge-batch'
import { harnessCalls } from './tools/lm-eval'
import { batchCalls } from './tools/openai-batch'
import { promptfooCalls } from './tools/promptfoo'
import type { ToolFile } from './tools/shapes'
import { importRag } from './tools/trec-rag'

export interface Context extends Known {
  /** By table or file name, with `*` for the rest. */
  mapping: Record<string, Choice>
  /** Those of the study's earlier tables, oldest first. */
  kept?: KeptMapping[]
  /** Whose version stands where the files and the study differ on a question. */
  prefer?: Side
  /** The files that version 0.1.0 imported into the study. */
  oldHashes: Set<string>
  /** Those of the study's rubric, which a column may be named after. */
  checks?: CustomCheck[]
  loadStudy?: () => Promise<Study>
  /** The caller fills them in. Where rows come from sheets or tools too, there are none. */
  allowsStubs?: boolean
}

export interface Reading {
  /** The files that gave something. */
  read: string[]
  /** Those of them of which a column or sheet was left out. */
  partial: string[]
  unread: string[]
  /** By file, what to remember of its tables. */
  mappings: Map<string, KeptMapping[]>
  notes: string[]
  differences: QuestionChange[]
}

const choiceFor = ({ mapping, kept = [] }: Context, name: string): Choice => ({
  ...(Object.hasOwn(mapping, name) ? mapping[name] : mapping['*']),
  familiar: unique(kept.flatMap(({ columns }) => Object.keys(columns))),
})

export const sourcesIn = (files: Files, context: Context, faults: ParsedFolder['faults']): Promise<Sources> =>
  sortSources(files, {
    hasQuestions: context.questions.length > 0,
    choiceFor: (name) => choiceFor(context, name),
    faults,
  })

/** The files' own study.json may bring checks too. */
const checksIn = ({ study }: ParsedFolder, { checks = [] }: Context): CustomCheck[] => [
  ...indexBy([...checks, ...(study?.settings.rubric.checks ?? [])], ({ id }) => id).values(),
]

export function layoutsOf(
  sources: Sources,
  folder: ParsedFolder,
  context: Context,
): { table: Sources['tables'][number]; layout: Layout; choice: Choice }[] {
  const isStudyFolder =
    sources.native.some((path) => roleOf(path) === 'settings') &&
    sources.native.some((path) => roleOf(path) === 'answers')
  return sources.tables.map((table) => {
    const choice = withRemembered(choiceFor(context, table.name), table.columns, context.kept ?? [])
    return { table, choice, layout: layoutOf(table, choice, !isStudyFolder, checksIn(folder, context)) }
  })
}

function refuseNothing({ empty, unread }: Sources, skipped: Sources['tables']): never {
  const causes = [
    ...skipped.map(({ name, columns }) => `${name}: has the columns ${quotedList(columns)}`),
    ...empty.map((path) => `${path}: is empty`),
    ...unread.map((path) => `${path}: is not a kind of file that is read`),
  ].slice(0, 20)
  throw skipped.length > 0
    ? new Problem(
        'needs_kind',
        'Neither name nor columns say what these files hold. Say what each holds, and then which columns are the questions and the answers.',
        causes,
      )
    : new Problem('invalid', 'There is nothing to import.', causes)
}

/** Adds the rows of every file, in whatever format, to `folder`, whose study.json has been read already. */
export async function readSources(
  files: Files,
  folder: ParsedFolder,
  context: Context,
  sorted?: Sources,
): Promise<Reading> {
  const sources = sorted ?? (await sourcesIn(files, context, folder.faults))
  const intake = new Intake(folder, context)
  for (const rule of folder.study?.ignored ?? []) intake.note(`Ignored in ${folder.study!.path}: ${rule.slice(0, -1)}`)
  const tables = layoutsOf(sources, folder, context)
  const isRepeat = (path: string): boolean =>
    context.oldHashes.size > 0 && !context.prefer && context.oldHashes.has(sha256(files.get(path)!))
  const readTables = (...kinds: TableKind[]): void => {
    for (const { table, layout, choice } of tables.filter((one) => kinds.includes(one.layout.kind))) {
      intake.isRepeat = isRepeat(table.path)
      importTable(table, layout, choice, intake)
    }
    intake.isRepeat = false
  }
  const of = (tool: Tool): ToolFile[] =>
    sources.tools
      .filter((document) => document.tool === tool)
      .map((document) => ({
        ...document,
        choice: choiceFor(context, document.path),
        isRepeat: isRepeat(document.path),
      }))
  const study =
    sources.tools.length > 0 || tables.some(({ table, layout }) => layout.kind === 'votes' || isRepeat(table.path))
      ? await context.loadStudy?.()
      : undefined
  intake.answers = study?.answers ?? []
  intake.study = study

  const isAllNative = tables.length + sources.tools.length === 0
  const read = context.allowsStubs && isAllNative ? readAsStubs : readFolderFile
  // Questions come first, since the other rows find theirs by id or by text.
  const stored = new Set(context.questions.map(({ id }) => id))
  for (const path of sources.native.filter((one) => roleOf(one) !== 'settings')) {
    const before = folder.questions.length
    read(folder, path, files.get(path)!)
    if (folder.questions.length > before && isRepeat(path))
      folder.questions = folder.questions.filter(({ id }, at) => at < before || !stored.has(id))
  }
  if (!isAllNative) intake.learnExplicit()
  readTables('questions')
  readTables('answers', 'wide')
  const calls = [
    ...inspectCalls(of('inspect'), intake),
    ...of('harnessSamples').flatMap((file) => harnessCalls(file, of('harnessResults'), intake)),
    ...of('promptfoo').flatMap((file) => promptfooCalls(file, intake)),
    ...batchCalls(of('batchInput'), of('batchOutput'), intake),
  ]
  importCalls(calls, intake)
  importRag({ runs: of('ragRun'), nuggets: of('nuggets'), topics: of('topics'), segments: of('segments') }, intake)
  readTables('facts', 'evidence', 'runs', 'reviews', 'adjudications', 'pairs', 'votes')
  const [judged] = of('judgeOutput')
  if (judged) importJudgeOutput(of('judgeOutput'), study, judged.choice, intake)
  intake.finish()
  for (const path of sources.empty) intake.note(`${path} is empty`)

  const used = tables.filter(({ layout }) => layout.kind !== 'skip')
  for (const column of Object.keys(context.mapping['*']?.columns ?? {}))
    if (!used.some(({ table }) => columnCalled(column, table.columns)))
      folder.faults.note(`No table that is being imported has a column "${column}".`)
  for (const column of Object.keys(context.mapping['*']?.names ?? {}))
    if (!used.some(({ layout }) => columnCalled(column, [...layout.systems.keys()])))
      folder.faults.note(`No column "${column}" holds a system’s answers.`)
  for (const { table } of used)
    if (table.hasMore) intake.note(`The first column of ${table.name} has no heading, and is left out`)
  folder.faults.throwIfAny()
  const skipped = tables.filter((one) => !used.includes(one)).map(({ table }) => table)
  if (used.length + sources.native.length + sources.tools.length === 0) refuseNothing(sources, skipped)
  return {
    read: unique([...sources.native, ...used.map(({ table }) => table.path), ...sources.tools.map(({ path }) => path)]),
    partial: tables.flatMap(({ table, layout }) =>
      layout.kind === 'skip' || [...layout.fields.values()].includes('ignore') || table.hasMore ? table.path : [],
    ),
    unread: [...sources.unread, ...skipped.map(({ name }) => name)],
    mappings: new Map(
      Array.from(
        groupBy(used, ({ table }) => table.path),
        ([path, same]) => [path, same.flatMap(({ table, choice, layout }) => keptMapping(table, choice, layout))],
      ),
    ),
    notes: intake.notes,
    differences: reconcileQuestions(folder, context, intake.inPassing, context.prefer),
  }
}
