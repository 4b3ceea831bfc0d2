import { hash } from 'node:crypto'
import { canonical } from '../domain/collections'
import type { RuledLabels } from '../domain/study'

/** A folder in memory. Paths are relative, with `/` between their parts. */
export type Files = Map<string, Uint8Array>

export const sha256 = (content: Uint8Array | string): string => hash('sha256', content)
/** Ties a review or resolution to its event. */
export const labelsHash = (labels: RuledLabels): string => sha256(canonical(labels)).slice(0, 16)

export const bytesOf = (text: string): Uint8Array => Buffer.from(text)
export const textOf = (bytes: Uint8Array): string => new TextDecoder('utf-8', { fatal: true }).decode(bytes)
export const jsonFile = (value: unknown): Uint8Array => bytesOf(`${JSON.stringify(value, null, 2)}\n`)

export const isSafePath = (path: string): boolean =>
  !/[\\\p{Cc}]|^[a-z]:/iu.test(path) && path.split('/').every((part) => part !== '' && part !== '.' && part !== '..')

/** A zip or a dropped folder has its files one level down. */
export function withoutCommonFolder(files: Files): Files {
  const paths = [...files.keys()]
  const root = paths[0]?.slice(0, paths[0].indexOf('/') + 1)
  if (!root || root === 'retired/' || !isSafePath(root.slice(0, -1)) || !paths.every((path) => path.startsWith(root)))
    return files
  return withoutCommonFolder(new Map(Array.from(files, ([path, bytes]) => [path.slice(root.length), bytes])))
}
