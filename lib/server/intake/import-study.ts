import type { ImportSummary } from '../../contracts/imports'
import { DRAWS } from '../../folder/draws'
import type { Files } from '../../folder/files'
import { roleOf } from '../../folder/layout'
import { pack } from '../../folder/packed'
import { listOf, plural } from '../../present/wording'
import type { Actor } from '../access/actor'
import { followToTheEnd } from '../access/in-transaction'
import { writeStudy } from '../access/scope'
import { tidy } from '../db/tidy'
import { heavy } from '../jobs/heavy'
import { reportProgress } from '../jobs/progress'
import { loadStudy } from '../store/load-study'
import { moveToOtherSeeds } from './another-seed'
import { createStudy } from './create-study'
import { draftImport, situationOf } from './draft-import'
import { loadTouched, unreadTwins } from './load-touched'
import { tellNamesakesApart } from './namesakes'
import { checkMayImport, inFull, nameTaken, readFiles, type ImportRequest, type ReadFiles } from './read-files'
import { onlyAdds, Overtaken, stillHolds, writeAdditions, writeAtOnce, type Source } from './write-import'

function sourcesOf(files: Files, { read, partial, naming, mappings }: ReadFiles): Promise<Source[]> {
  const namesPeople = (path: string): boolean =>
    naming.some((place) => place.startsWith(path)) || ['retired', 'amendments', 'events'].includes(roleOf(path) ?? '')
  return Promise.all(
    read.map(async (path) => {
      const bytes = files.get(path)!
      const blob = await pack(bytes)
      const privacy = { names_people: namesPeople(path), whole: !partial.includes(path) }
      return { path, bytes: bytes.length, sha256: blob.sha256, ...privacy, mappings: mappings.get(path), blob }
    }),
  )
}

const UNLOCKED_TRIES = 2

async function runImport(
  actor: Actor,
  request: ImportRequest,
  read: ReadFiles,
  packing: Promise<Source[]>,
  tries = 1,
  twins: number[] = [],
): Promise<ImportSummary> {
  const { name } = read
  const orAgain = (error: unknown): Promise<ImportSummary> =>
    error instanceof Overtaken ? runImport(actor, request, read, packing, tries + 1, twins) : Promise.reject(error)
  if (!(await checkMayImport(actor, name))) return createStudy(actor, request, read, packing).catch(orAgain)
  if (request.onlyNew) throw nameTaken(name)
  const folder = (read.folder = inFull(read))
  const { stored, found, event } = await loadTouched(actor, request, read, twins)
  if (request.anotherSeed) read.notes.push(...moveToOtherSeeds(stored, folder))
  const apart = tellNamesakesApart(stored, folder, found.origin)
  if (apart.length > 0)
    read.notes.push(`The study has other people by the same pseudonyms, so these are kept apart: ${listOf(apart, 10)}.`)
  const draft = await draftImport(request, read, stored, found)
  const unread = await unreadTwins(draft)
  if (unread.length > 0) return runImport(actor, request, read, packing, tries, [...twins, ...unread])
  if (request.dryRun || !draft.summary.changed) return draft.summary
  const sources = await packing
  // Each person who joins overtakes a draft, so a crowd could keep it from ever being written without the lock.
  if (onlyAdds(draft) && tries <= UNLOCKED_TRIES)
    return writeAdditions(actor, draft, request, sources, event).then(() => draft.summary, orAgain)
  // What it changes depends on who has reviewed what, so it may have to be drafted again while nobody can.
  return writeStudy(actor, name, 'import', async (scope) => {
    const final = (await stillHolds(scope, draft, event))
      ? draft
      : await draftImport(request, read, await loadStudy(scope), await situationOf(scope, request, folder))
    if (final.summary.changed) await writeAtOnce(scope, final, request, sources)
    return final.summary
  })
}

/** Creates a study or adds to one: all of it, or nothing. */
export const importStudy = heavy(
  'importStudy',
  async (actor: Actor, request: ImportRequest): Promise<ImportSummary> => {
    const files = new Map([...request.files].filter(([path]) => roleOf(path) !== 'source' && path !== DRAWS))
    await reportProgress(`Reading ${plural(files.size, 'file')}`)
    const read = await readFiles(actor, files, request)
    const summary = await runImport(
      actor,
      request,
      read,
      sourcesOf(files, request.dryRun ? { ...read, read: [] } : read),
    )
    if (summary.changed && !request.dryRun) await followToTheEnd(summary.study).then(tidy)
    return summary
  },
)
