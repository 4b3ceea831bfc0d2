import fs from 'node:fs/promises'
import path from 'node:path'
import { LIMITS, mebibytes } from '../domain/limits'
import { Problem } from '../domain/problem'
import { DATA_FILE } from '../domain/table-fields'
import { withoutCommonFolder, type Files } from './files'
import { isMediaFile, isStudyFile, selectImportable } from './layout'
import { unpacking, type PackedFiles } from './packed'
import { unzipFolder } from './zip'

interface Selection {
  enter: (folder: string) => boolean
  take: (file: string) => boolean
  /** Where links are not followed, one reads as the text of its target, as git stores it. */
  followLinks: boolean
  limit: number
}

function refuseHugeFile(file: string, size: number): void {
  if (size > LIMITS.folderBytes)
    throw new Problem('too_large', `${file} is larger than ${mebibytes(LIMITS.folderBytes)}.`)
}

async function readFolder(root: string, selection: Selection): Promise<Files> {
  const files: Files = new Map()
  let total = 0
  async function walk(folder: string): Promise<void> {
    for (const name of (await fs.readdir(path.join(root, folder))).sort()) {
      const relative = folder + name
      if (!selection.enter(relative) && !selection.take(relative)) continue
      const full = path.join(root, relative)
      const stats = await (selection.followLinks ? fs.stat(full) : fs.lstat(full))
      if (stats.isDirectory() && selection.enter(relative)) await walk(`${relative}/`)
      if (stats.isDirectory() || !selection.take(relative)) continue
      refuseHugeFile(full, stats.size)
      total += stats.size
      if (total > selection.limit || files.size >= LIMITS.files)
        throw new Problem(
          'too_large',
          `${root} holds more than ${mebibytes(selection.limit)} or ${LIMITS.files} files.`,
        )
      files.set(
        relative,
        stats.isFile() ? await fs.readFile(full) : Buffer.from(stats.isSymbolicLink() ? await fs.readlink(full) : ''),
      )
    }
  }
  await walk('')
  return files
}

/** A folder, a zip of one, or a single file. */
async function readPath(location: string, selection: Selection): Promise<Files> {
  const stats = await fs.stat(location).catch(() => undefined)
  if (!stats) throw new Problem('invalid', `${location} does not exist.`)
  if (stats.isDirectory()) return readFolder(location, selection)
  refuseHugeFile(location, stats.size)
  const bytes = await fs.readFile(location)
  if (!/\.zip$/i.test(location)) return new Map([[path.basename(location), bytes]])
  return new Map([...unzipFolder(location, bytes, selection.limit)].filter(([file]) => selection.take(file)))
}

export const readStudyFiles = (location: string): Promise<Files> =>
  readPath(location, {
    enter: (folder) => /^(?:retired$|(?:source|media)(?:\/|$))/i.test(folder),
    take: isStudyFile,
    limit: LIMITS.releaseBytes,
    followLinks: true,
  })

export async function readImportFiles(location: string): Promise<Files> {
  const isStudy = await fs.stat(path.join(location, 'study.json')).then(Boolean, () => false)
  const enter = (folder: string): boolean =>
    isStudy
      ? /^retired$|^media(?:\/|$)/.test(folder)
      : !/(?:^|\/)(?:\.|node_modules$)/.test(folder) && folder.split('/').length < 5
  const files = await readPath(location, {
    enter,
    take: (file) => DATA_FILE.test(file) || isMediaFile(file),
    limit: LIMITS.folderBytes,
    followLinks: true,
  })
  return new Map(selectImportable([...files.keys()]).map((file) => [file, files.get(file)!]))
}

/** Every file of a release, but for the `.git` folder of a repository that holds it. */
export const readReleaseFiles = (location: string): Promise<Files> =>
  readPath(location, {
    enter: (folder) => folder !== '.git',
    take: () => true,
    followLinks: false,
    limit: LIMITS.releaseBytes,
  }).then(withoutCommonFolder)

export async function assertNewFolder(folder: string): Promise<void> {
  const entries = await fs
    .readdir(folder)
    .catch((error: NodeJS.ErrnoException) => (error.code === 'ENOENT' ? [] : [folder]))
  if (entries.length > 0) throw new Problem('invalid', `${folder} already exists. Name a new or empty folder.`)
}

/** Writes beside the folder and renames, so that it appears whole or not at all. */
export async function writeNewFolder(folder: string, files: Files | PackedFiles): Promise<void> {
  await assertNewFolder(folder)
  const target = path.resolve(folder)
  const draft = `${target}.partial-${process.pid}`
  try {
    for (const [file, content] of files) {
      await fs.mkdir(path.dirname(path.join(draft, file)), { recursive: true })
      await fs.writeFile(path.join(draft, file), 'gzip' in content ? unpacking(content) : content, { flush: true })
    }
    await fs.rmdir(target).catch(() => undefined)
    await fs.rename(draft, target)
  } finally {
    await fs.rm(draft, { recursive: true, force: true })
  }
}

export async function assertNewFile(file: string): Promise<void> {
  if (await fs.stat(file).then(Boolean, () => false))
    throw new Problem('invalid', `${file} already exists. Name a new file.`)
}

export async function writeNewFile(
  file: string,
  parts: Uint8Array[] | AsyncIterable<Uint8Array>,
  mode?: number,
): Promise<void> {
  const draft = `${file}.partial-${process.pid}`
  await fs.mkdir(path.dirname(draft), { recursive: true })
  try {
    await fs.writeFile(draft, parts, { flush: true, mode })
    await fs.rename(draft, file)
  } finally {
    await fs.rm(draft, { force: true })
  }
}
