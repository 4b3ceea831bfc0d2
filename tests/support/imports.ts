import { studyOf } from '@/lib/folder/assemble'
import { emptyFolder, readFolderFile } from '@/lib/folder/parse'
import { readSources } from '@/lib/importers/read-sources'

export const lines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join('')

/** Reads files of any format into a study, with no database. */
export async function imported(files, choice = {}, study = {}) {
  const given = new Map(Object.entries(files).map(([name, content]) => [name, Buffer.from(content)]))
  const folder = emptyFolder(given)
  readFolderFile(folder, 'study.json', Buffer.from(JSON.stringify({ format: 1, name: 'trial', ...study })))
  const reading = await readSources(given, folder, {
    mapping: { '*': choice },
    questions: [],
    earlier: new Map(),
    oldHashes: new Set(),
  })
  return JSON.parse(JSON.stringify({ ...studyOf(folder), ...reading }))
}

export const faultsIn = (files, choice, study) =>
  imported(files, choice, study).then(
    () => 'no fault',
    (error) => [error.message, ...error.errors].join('\n'),
  )
