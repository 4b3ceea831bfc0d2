import { DATA_FILE } from '../domain/table-fields'

const ROW_KINDS = ['questions', 'runs', 'answers', 'reviews', 'adjudications'] as const
export type RowKind = (typeof ROW_KINDS)[number]

type FileRole = RowKind | 'settings' | 'amendments' | 'events' | 'retired' | 'source' | 'media'

/** An image is known by its content, so under `media/` any name may be one. */
export const isMediaFile = (path: string): boolean => /(?:^|\/)media\/./.test(path) && !DATA_FILE.test(path)

export const rowKindOf = (path: string): RowKind | undefined => {
  const name = path.slice(path.lastIndexOf('/') + 1).toLowerCase()
  return ROW_KINDS.find((kind) => name.startsWith(kind))
}

export const pairKindOf = (path: string): 'pairs' | 'preferences' | undefined =>
  (['pairs', 'preferences'] as const).find((kind) => new RegExp(`(?:^|/)${kind}[^/]*\\.jsonl$`, 'i').test(path))

/** What a file is to a study folder, by its path. Rows may be split over files such as `answers-seed29.jsonl`. */
export function roleOf(path: string): FileRole | undefined {
  const parts = path.toLowerCase().split('/')
  const name = parts.at(-1)!
  if (parts[0] === 'source' && parts.length > 1) return 'source'
  if (isMediaFile(path)) return 'media'
  if (name === 'study.json') return 'settings'
  if (!name.endsWith('.jsonl')) return undefined
  if (parts.at(-2) === 'retired') return rowKindOf(name) || pairKindOf(name) === 'preferences' ? 'retired' : undefined
  if (name === 'amendments.jsonl') return 'amendments'
  return name === 'events.jsonl' ? 'events' : rowKindOf(name)
}

/** Rows in a format that is not read. Passing over such a file in silence would lose them. */
export const isForeignRowFile = (path: string): boolean =>
  !roleOf(path) && !!rowKindOf(path) && /\.(?:csv|tsv|xlsx?|json|ndjson|jsonl\.txt)$/i.test(path)

/** Whether a path inside a study folder belongs to the study. The rest is left alone. */
export const isStudyFile = (path: string): boolean =>
  /^(?:(?:source|media)\/.+|(?:retired\/)?[^/]+)$/i.test(path) &&
  (!!(roleOf(path) ?? pairKindOf(path)) || isForeignRowFile(path))

/** Of a folder's files, those that an import looks at. Tools nest their output; a study folder's subfolders are its own business. */
export function selectImportable(paths: string[]): string[] {
  const data = paths.filter(
    (path) =>
      (DATA_FILE.test(path) || isMediaFile(path)) &&
      !/(?:^|\/)(?:[.~]|node_modules\/)/.test(path) &&
      roleOf(path) !== 'source',
  )
  if (paths.length === 1 && !paths[0]!.includes('/')) return paths
  return paths.some((path) => path.toLowerCase() === 'study.json')
    ? data.filter((path) => /^(?:retired\/)?[^/]+$|^media\//i.test(path))
    : data
}
