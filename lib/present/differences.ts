import { sameValue } from '../domain/collections'

type Fields = Record<string, unknown>

const isGroup = (value: unknown): value is Fields => typeof value === 'object' && value !== null

/** A list of things with ids reads as fields, by id. Any other list is one value. */
const fieldsOf = (value: unknown): Fields | undefined =>
  !Array.isArray(value)
    ? isGroup(value)
      ? value
      : undefined
    : value.every((item) => isGroup(item) && 'id' in item)
      ? Object.fromEntries(value.map((item) => [item.id, item]))
      : undefined

function quoted(value: unknown): string {
  const main = isGroup(value) ? (value.text ?? value.prompt ?? value) : value
  const text = typeof main === 'string' ? main : JSON.stringify(main)
  return `“${text.length > 200 ? `${text.slice(0, 200)}…` : text}”`
}

/** What changed between two versions of a row, one line for each field. */
export function differences(before: unknown, after: unknown, path: string[] = []): string[] {
  if (sameValue(before, after)) return []
  const [old, now] = [fieldsOf(before), fieldsOf(after)]
  if (old && now)
    return Object.keys({ ...old, ...now }).flatMap((key) => differences(old[key], now[key], [...path, key]))
  const place = path.join(' / ')
  if (after === undefined) return [`${place} was removed: ${quoted(before)}`]
  return [`${place} ${before === undefined ? 'was added:' : 'is now'} ${quoted(after)}`]
}
