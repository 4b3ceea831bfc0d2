import { expect } from 'vitest'
import { jsonFile, sha256 } from '@/lib/folder/files'
import { obstacleText } from '@/lib/present/obstacles'
import { freeze } from '@/lib/release/freeze'
import { listFiles, sumsFile } from '@/lib/release/manifest'
import { previousIn } from '@/lib/release/previous'
import { verify } from '@/lib/release/verify'
import { read } from './studies'

export const frozen = (folder, { events = [], previous, ...options } = {}, freezeWith = freeze) =>
  freezeWith(
    read(folder),
    { amendments: [], events, retired: [] },
    {
      name: 'v1',
      date: new Date(1e12),
      official: false,
      explain: obstacleText,
      source: new Map(),
      ...options,
      previous: previous && { ...previous, ...previousIn(previous.files) },
    },
  )

export const text = (files, path) => Buffer.from(files.get(path)).toString()
export const failing = (files, digest) =>
  verify(files, digest)
    .checks.filter(({ faults }) => faults?.length)
    .map(({ id }) => id)

export function replace(files, path, from, to) {
  expect(text(files, path)).toContain(from)
  files.set(path, Buffer.from(text(files, path).replaceAll(from, to)))
}

/** What a forger would do after an edit: make every hash fit again. */
export function rehash(files, extra = []) {
  const listed = [
    ...listFiles(new Map([...files].filter(([path]) => !['manifest.json', 'SHA256SUMS'].includes(path)))),
    ...extra,
  ]
  files.set('manifest.json', jsonFile({ ...JSON.parse(text(files, 'manifest.json')), files: listed }))
  files.set('SHA256SUMS', sumsFile(listed, sha256(files.get('manifest.json'))))
}
