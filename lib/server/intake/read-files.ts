import type { Mapping } from '../../contracts/mapping'
import { Problem } from '../../domain/problem'
import type { Study } from '../../domain/study'
import { isSafePath, type Files } from '../../folder/files'
import { roleOf } from '../../folder/layout'
import { emptyFolder, readFolderFile, type ParsedFolder } from '../../folder/parse'
import { dropUnknownFields } from '../../folder/private'
import { readSources, type Context, type Reading } from '../../importers/read-sources'
import { listOf } from '../../present/wording'
import { mayCreateStudies, type Actor } from '../access/actor'
import { awaitStaging, readStudy } from '../access/scope'
import { takeSnapshot } from '../access/snapshot'
import { db } from '../db/database'
import { rareEvents } from '../store/events'
import { withoutExposure } from '../store/retire'
import { asStudy } from '../store/stored-study'

export interface ImportRequest {
  files: Files
  study?: string
  mapping?: Mapping
  dryRun?: boolean
  replaceRuns?: string
  amend?: string
}

export type ReadFiles = Reading & { name: string; folder: ParsedFolder }

/** Whether the study exists. Refuses someone who may neither add to it nor create it. */
export async function checkMayImport(actor: Actor, name: string | undefined): Promise<boolean> {
  // A study whose first import died is not one.
  if (name) await awaitStaging(name)
  const tx = db()
  const exists = !!name && (await tx.study.count({ where: { name } })) > 0
  const owned =
    actor.via === 'command' ? {} : { members: { some: { userId: actor.account.id, roles: { has: 'owner' } } } }
  if (exists && (await tx.study.count({ where: { name, ...owned } }))) return true
  if (!mayCreateStudies(actor))
    throw new Problem('not_found', 'You own no such study, and only an administrator can let you create one.')
  if (exists)
    throw new Problem('needs_name', `The name "${name}" is taken by a study that you do not own. Choose another.`)
  return false
}

export async function contextFor(actor: Actor, name: string | undefined, mapping: Mapping = {}): Promise<Context> {
  if (!(await checkMayImport(actor, name))) return { mapping, questions: [], importedHashes: new Set() }
  return readStudy(actor, name!, 'import', async (scope) => ({
    mapping,
    loadStudy: async (): Promise<Study> =>
      asStudy((await takeSnapshot(actor, name!, 'import', async () => null)).stored),
    questions: (await scope.tx.question.findMany({ where: { studyId: scope.study.id }, orderBy: { id: 'asc' } })).map(
      ({ row }) => JSON.parse(row),
    ),
    importedHashes: new Set(
      (await rareEvents(scope, 'imported')).flatMap(({ files }) => files.map(({ sha256 }) => sha256)),
    ),
  }))
}

/** Later runs still answer a question that was excluded. */
async function dropExcluded(name: string, folder: ParsedFolder, notes: string[]): Promise<void> {
  const excluded = (await db().question.findMany({ where: { study: { name }, excluded: true } })).map((row) => row.name)
  if (excluded.length === 0) return
  const others = <Row extends { question: string }>(rows: Row[]): Row[] =>
    rows.filter(({ question }) => !excluded.includes(question))
  if (others(folder.answers).length < folder.answers.length)
    notes.push(`Answers to the excluded ${listOf(excluded)} are left out.`)
  folder.questions = folder.questions.filter(({ id }) => !excluded.includes(id))
  folder.answers = others(folder.answers)
  folder.reviews = others(folder.reviews)
  folder.adjudications = others(folder.adjudications)
  for (const run of folder.runs) withoutExposure(run, excluded)
}

export async function readFiles(
  actor: Actor,
  files: Files,
  study: string | undefined,
  mapping?: Mapping,
): Promise<ReadFiles> {
  const unsafe = [...files.keys()].find((path) => !isSafePath(path))
  if (unsafe) throw new Problem('invalid', `${JSON.stringify(unsafe)} is not a usable file name.`)
  const folder = emptyFolder(files)
  for (const [path, bytes] of files) if (roleOf(path) === 'settings') readFolderFile(folder, path, bytes)
  const name = study ?? folder.study?.settings.name
  const context = await contextFor(actor, name, mapping)
  if (!name) {
    folder.faults.throwIfAny()
    throw new Problem('needs_name', 'There is no study.json to say which study this is for, so it needs a name.')
  }
  const reading = await readSources(new Map([...files].filter(([path]) => roleOf(path) !== 'media')), folder, context)
  if (reading.read.length === 0)
    throw new Problem(
      'needs_kind',
      'There is nothing to import: no file’s name or columns say what it holds.',
      reading.unread.slice(0, 20),
    )
  reading.notes.push(...dropUnknownFields(folder))
  await dropExcluded(name, folder, reading.notes)
  return { ...reading, name, folder }
}
