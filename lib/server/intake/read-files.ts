import type { Differences, Mapping } from '../../contracts/mapping'
import { unique } from '../../domain/collections'
import { Problem } from '../../domain/problem'
import type { Question, Study } from '../../domain/study'
import { isSafePath, type Files } from '../../folder/files'
import { roleOf } from '../../folder/layout'
import { emptyFolder, readFolderFile, type ParsedFolder } from '../../folder/parse'
import { dropUnknownFields } from '../../folder/private'
import { filledIn } from '../../folder/stubs'
import { readSources, type Context, type Reading } from '../../importers/read-sources'
import type { Side } from '../../importers/reconcile'
import { linesOf } from '../../present/question-changes'
import { listOf } from '../../present/wording'
import { mayCreateStudies, type Actor } from '../access/actor'
import { awaitStaging } from '../access/in-transaction'
import { readStudy } from '../access/scope'
import { takeSnapshot } from '../access/snapshot'
import { db, readAll, sql } from '../db/database'
import { marksOf } from '../db/staging'
import { rareEvents } from '../store/events'
import { listRuns } from '../store/list-runs'
import { answeredRuns } from '../store/outline'
import { withoutExposure } from '../store/retire'
import { startingSettings } from '../store/settings'
import { asStudy } from '../store/stored-study'
import { noteTrial } from './note-trial'

export interface ImportRequest {
  files: Files
  study?: string
  mapping?: Mapping
  settings?: Record<string, unknown>
  prefer?: Side
  dryRun?: boolean
  onlyNew?: boolean
  anotherSeed?: boolean
  replaceRuns?: string
  amend?: string
}

export type ReadFiles = Reading & {
  name: string
  folder: ParsedFolder
  /** The files, or sheets, whose rows name human reviewers. */
  naming: string[]
  /** The unknown fields of human labels that have been dropped so far. */
  leftOut: string[]
  /** The settings that were chosen for a new study. */
  starting?: Record<string, unknown>
}

export const nameTaken = (name: string): Problem =>
  new Problem(
    'name_taken',
    `You already have a study called "${name}". Choose another name, or add the files to that study.`,
  )

/** Whether the study exists. Refuses someone who may neither add to it nor create it. */
export async function checkMayImport(actor: Actor, name: string | undefined): Promise<boolean> {
  // A study whose first import died is not one.
  if (name) await awaitStaging(name)
  const tx = db()
  const exists = !!name && (await tx.study.count({ where: { name } })) > 0
  const owned =
    actor.via === 'command'
      ? {}
      : {
          id: actor.limits?.studyId ?? undefined,
          members: { some: { userId: actor.account.id, roles: { has: 'owner' } } },
        }
  if (exists && (await tx.study.count({ where: { name, ...owned } }))) return true
  if (!mayCreateStudies(actor))
    throw new Problem('not_found', 'You own no such study, and only an administrator can let you create one.')
  if (exists)
    throw new Problem('needs_name', `The name "${name}" is taken by a study that you do not own. Choose another.`)
  return false
}

export async function contextFor(
  actor: Actor,
  name: string | undefined,
  { mapping = {}, prefer, settings }: Pick<ImportRequest, 'mapping' | 'prefer' | 'settings'>,
): Promise<Context> {
  if (!(await checkMayImport(actor, name)))
    return {
      mapping,
      questions: [],
      earlier: new Map(),
      oldHashes: new Set(),
      isOld: false,
      checks: startingSettings(settings).rubric.checks,
    }
  if (settings)
    throw new Problem('invalid', `settings: is for a new study, and "${name}" exists. Change it in Settings.`)
  await noteTrial(actor, name!)
  const { study, imports, answered, runs, last } = await readStudy(actor, name!, 'import', async (scope) => {
    const answered = await answeredRuns(scope)
    return {
      study: scope.study,
      imports: await rareEvents(scope, 'imported'),
      answered,
      runs: await listRuns(scope, answered),
      last: (await marksOf(scope.tx)).Question,
    }
  })
  const rows = await readAll<{ id: number; name: string; row: string; earlier: string }>(
    db(),
    sql`SELECT id, name, row, earlier FROM "Question" t WHERE "studyId" = ${study.id} AND id <= ${last}`,
  )
  // Version 0.1.0 did not record whether a file was read whole.
  const old = imports.flatMap(({ files }) => files.filter((file) => !('whole' in file)))
  return {
    ...{ mapping, prefer, oldHashes: new Set(old.map(({ sha256 }) => sha256)) },
    checks: study.settings.rubric.checks,
    systems: runs.map(({ system }) => system),
    answered: answered.map(({ system }) => system),
    kept: imports.flatMap(({ files }) => files.flatMap(({ mappings = [] }) => mappings)),
    isOld: old.length > 0 || study.settings.format === 1,
    questions: rows.map(({ row }) => JSON.parse(row)),
    earlier: new Map(rows.map((row): [string, Question[]] => [row.name, JSON.parse(row.earlier)])),
    loadStudy: async (): Promise<Study> =>
      asStudy((await takeSnapshot(actor, name!, 'import', async () => null)).stored),
  }
}

const LISTED = 20

export function differencesOf({ differences }: Reading): Differences {
  const standing = (side: Side): number =>
    unique(differences.flatMap(({ id, stands }) => (stands === side ? id : []))).length
  // What would change goes first.
  const first = differences.toSorted((a, b) => a.stands.localeCompare(b.stands)).slice(0, LISTED)
  return {
    first: first.map(({ id, text, field, study, files, stands }) => ({
      question: id,
      text: text.slice(0, 200),
      field,
      study: linesOf(study),
      files: linesOf(files),
      stands,
    })),
    study: standing('study'),
    files: standing('files'),
  }
}

/** Later runs still answer a question that was excluded. */
async function dropExcluded(name: string, folder: ParsedFolder, reading: Reading): Promise<void> {
  const excluded = (await db().question.findMany({ where: { study: { name }, excluded: true } })).map((row) => row.name)
  if (excluded.length === 0) return
  const others = <Row extends { question: string }>(rows: Row[]): Row[] =>
    rows.filter(({ question }) => !excluded.includes(question))
  const named = new Set([
    ...folder.questions.map(({ id }) => id),
    ...[...folder.answers, ...folder.reviews, ...folder.adjudications].map(({ question }) => question),
  ])
  const left = excluded.filter((id) => named.has(id))
  if (left.length > 0)
    reading.notes.push(`Left out, with any answers and labels, since the study has excluded it: ${listOf(left)}.`)
  reading.differences = reading.differences.filter(({ id }) => !excluded.includes(id))
  folder.questions = folder.questions.filter(({ id }) => !excluded.includes(id))
  folder.answers = others(folder.answers)
  folder.reviews = others(folder.reviews)
  folder.pairs = others(folder.pairs)
  folder.preferences = others(folder.preferences)
  folder.adjudications = others(folder.adjudications)
  for (const run of folder.runs) withoutExposure(run, excluded)
}

/** A misspelt name, or a sheet's row of totals, would be a system that keeps the study from being official. */
function describeUnanswered({ runs, answers }: ParsedFolder, { systems = [], answered = [] }: Context): string[] {
  const real = new Set([...answered, ...answers.map(({ system }) => system)])
  // Run records that came before any answer are looked at when the first ones come.
  const recorded = [...(answered.length === 0 ? systems : []), ...runs.map(({ system }) => system)]
  const unanswered = unique(recorded).filter((system) => !real.has(system))
  if (real.size === 0 || unanswered.length === 0) return []
  return [
    `The run records name ${listOf(unanswered)}, with no answers. Each name there counts as a system, so check for a misspelling or a row of totals. A system can be withdrawn in Settings.`,
  ]
}

/** A folder with only its study.json read, and the files that hold rows. */
export function openFiles(files: Files): { folder: ParsedFolder; rowFiles: Files } {
  const unsafe = [...files.keys()].find((path) => !isSafePath(path))
  if (unsafe) throw new Problem('invalid', `${JSON.stringify(unsafe)} is not a usable file name.`)
  const folder = emptyFolder(files)
  for (const [path, bytes] of files) if (roleOf(path) === 'settings') readFolderFile(folder, path, bytes)

  return { folder, rowFiles: new Map([...files].filter(([path]) => roleOf(path) !== 'media')) }
}

export async function readFiles(actor: Actor, files: Files, request: ImportRequest): Promise<ReadFiles> {
  const { folder, rowFiles } = openFiles(files)
  const name = request.study ?? folder.study?.settings.name
  if (request.onlyNew && (await checkMayImport(actor, name))) throw nameTaken(name!)
  const context = await contextFor(actor, name, folder.study ? { ...request, settings: undefined } : request)
  const reading = await readSources(rowFiles, folder, { ...context, allowsStubs: !context.loadStudy })
  if (folder.study && request.settings)
    reading.notes.push(`The rubric is that of ${folder.study.path}, not the one that was chosen.`)
  if (!name)
    throw new Problem('needs_name', 'There is no study.json to say which study this is for, so it needs a name.')
  const leftOut = dropUnknownFields(folder)
  // Before any row is dropped: its file still has it.
  const named = [
    ...[...folder.reviews, ...folder.preferences].filter(({ kind }) => kind === 'human'),
    ...folder.adjudications,
  ]
  const naming = unique(named.map((row) => folder.faults.sourceOf(row)))
  await dropExcluded(name, folder, reading)
  reading.notes.push(...describeUnanswered(folder, context))
  return { ...reading, name, folder, leftOut, naming, starting: request.settings }
}

/** The files' rows, or a part of them, in full. */
export function inFull(read: ReadFiles, part: ParsedFolder = read.folder): ParsedFolder {
  const folder = filledIn(part)
  read.leftOut.push(...dropUnknownFields({ ...folder, retired: [] }))
  return folder
}
