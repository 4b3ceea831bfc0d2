import { eventsOfType, type StudyEvent } from '../../domain/events'
import { Faults } from '../../folder/faults'
import type { Files } from '../../folder/files'
import { isStudyFile } from '../../folder/layout'
import { parseFolder } from '../../folder/parse'
import { isPublishable, unknownFieldsIn } from '../../folder/private'
import { sortSources } from '../../importers/sources'
import { listOf } from '../../present/wording'
import { isClutter, type Listed } from '../../release/manifest'
import { loadBlob } from '../db/blobs'
import type { Release } from '../db/generated/client'
import { heavy } from '../jobs/heavy'
import { releaseFiles } from './stored-release'

/** Version 0.1.0 did not record which columns and sheets it left out, so any table that it read may have had some. */
async function tablesAmong(files: Files, isFirstImport: boolean): Promise<Set<string>> {
  const sorting = { hasQuestions: !isFirstImport, choiceFor: () => ({}), faults: new Faults() }
  const { native, tools } = await sortSources(files, sorting)
  return new Set([...files.keys()].filter((path) => !native.includes(path) && !tools.some((one) => one.path === path)))
}

/** `source/1/answers.jsonl` is a file of the first import. Fills in `whole` where the events lack it. */
export async function sourceFiles(studyId: number, events: StudyEvent[]): Promise<Listed[]> {
  const source: Listed[] = []
  for (const [at, { files }] of eventsOfType(events, 'imported').entries()) {
    if (files.some(({ whole }) => whole === undefined)) {
      const kept: Files = new Map()
      for (const { path, sha256, names_people } of files)
        if (!names_people) kept.set(path!, await loadBlob(studyId, sha256))
      const tables = await tablesAmong(kept, at === 0)
      for (const file of files) file.whole = !tables.has(file.path!)
    }
    for (const { path, bytes, sha256 } of files.filter(isPublishable))
      if (!isClutter(path)) source.push({ path: `source/${at + 1}/${path}`, bytes, sha256 })
  }
  return source
}

const inspectRelease = heavy('inspectRelease', async (release: Release): Promise<string[]> => {
  const files = await releaseFiles(release)
  const folder = parseFolder(new Map([...files].filter(([path]) => isStudyFile(path))))
  const [names, tables]: [string[], string[]] = [[], []]
  for (const [at, event] of eventsOfType(folder.events, 'imported').entries()) {
    const kept: Files = new Map()
    for (const { path = '', names_people } of event.files)
      if (!names_people) kept.set(path, files.get(`source/${at + 1}/${path}`)!)
      // A name that only says what the rows are gives nobody away.
      else if (!/^(?:retired\/)?(?:questions|runs|answers|reviews|adjudications|amendments|events)\.jsonl$/.test(path))
        names.push(path)
    for (const path of await tablesAmong(kept, at === 0)) tables.push(`source/${at + 1}/${path}`)
  }
  const found = {
    'extra fields of human reviews or adjudications': unknownFieldsIn(folder),
    'in events.jsonl, the names of files that name reviewers': names,
    'whole tables, with any column or sheet that the import left out': tables,
  }
  return Object.entries(found).flatMap(([what, items]) => (items.length ? `${what}: ${listOf(items, 10)}` : []))
})

/** A release never changes, so it is looked into once. */
const inspected = new Map<string, string[]>()

/** By digest, what each of these releases of format 1 holds that would now be left out. */
export async function privateContents(releases: Release[]): Promise<ReadonlyMap<string, string[]>> {
  for (const release of releases)
    if (!inspected.has(release.digest)) inspected.set(release.digest, await inspectRelease(release))
  return inspected
}
