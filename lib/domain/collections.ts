import canonicalize from 'canonicalize'

export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>()
  for (const item of items) {
    const key = keyOf(item)
    const group = groups.get(key) ?? []
    // A list that is pushed to takes room for seventeen, and most groups are an answer's two or three rows.
    if (group.length < 3) groups.set(key, group.concat([item]))
    else group.push(item)
  }
  return groups
}

export function ensure<K, V>(map: Map<K, V>, key: K, create: () => V): V {
  let value = map.get(key)
  if (value === undefined) map.set(key, (value = create()))
  return value
}

export function indexBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T> {
  const index = new Map<K, T>()
  for (const item of items) index.set(keyOf(item), item)
  return index
}

export function* chunks<T>(items: T[], size: number): Generator<T[]> {
  for (let at = 0; at < items.length; at += size) yield items.slice(at, at + size)
}

export function* pairsOf<T>(items: readonly T[]): Generator<[T, T]> {
  for (let a = 0; a < items.length; a++) for (let b = a + 1; b < items.length; b++) yield [items[a]!, items[b]!]
}

export const unique = <T>(items: Iterable<T>): T[] => [...new Set(items)]

/** Code-unit order, which unlike `localeCompare` is the same on every machine. */
export const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0)

/** RFC 8785 has no form for half a surrogate pair, so that is spelt out as its escape. */
export function canonical(value: unknown): string {
  const text = JSON.stringify(value) ?? ''
  if (!text.includes('\\ud')) return canonicalize(value) ?? ''
  return canonicalize(JSON.parse(text.replace(/\\\\|\\ud/g, (escape) => (escape === '\\ud' ? '\\\\ud' : escape))))!
}
export const sameValue = (a: unknown, b: unknown): boolean =>
  JSON.stringify(a) === JSON.stringify(b) || canonical(a) === canonical(b)

/** `{ ...base, ...more }`, for work on every row. Where a spread gains a field, Node 20 takes fifteen times as long. */
export const extended = <Base extends object, More extends object>(base: Base, more: More): Base & More =>
  Object.assign({}, base, more)
