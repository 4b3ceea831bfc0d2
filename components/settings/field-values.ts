import { splitList } from '@/lib/client/lists'
import { sameValue } from '@/lib/domain/collections'

export type Row = { field: string; value: string }

const LISTS = ['aliases', 'exposed_questions']
const TEXTS = ['class', 'contamination', 'model_revision']
const NUMBERS = /^(?:memory_bytes$|scores \/ )/

/** "4" is a number and "true" a boolean, as in a file. What would not read back the same, such as "1.10", stays text. */
function typed(field: string, text: string): unknown {
  if (LISTS.includes(field)) return splitList(text)
  try {
    const value: unknown = JSON.parse(text)
    const readsBack = typeof value === 'string' || JSON.stringify(value).replace(/\s/g, '') === text.replace(/\s/g, '')
    return !TEXTS.includes(field) && (readsBack || (NUMBERS.test(field) && Number.isFinite(value))) ? value : text
  } catch {
    return text
  }
}

function written(field: string, value: unknown): string {
  const plain = Array.isArray(value) ? value.join(', ') : String(value)
  return sameValue(typed(field, plain), value) ? plain : JSON.stringify(value)
}

const isGroup = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && Object.keys(value).length > 0

// A slash, since a dot is common inside a field's own name.
const NESTING = ' / '

/** `{settings: {threads: 4}}` is the row "settings / threads", with the value 4. */
export const toRows = (record: Record<string, unknown>, prefix = ''): Row[] =>
  Object.entries(record).flatMap(([key, value]) =>
    isGroup(value)
      ? toRows(value, prefix + key + NESTING)
      : [{ field: prefix + key, value: written(prefix + key, value) }],
  )

/** `before` gives back untouched values exactly as they were. A row with no value is left out. */
export function fromRows(rows: Row[], before: Record<string, unknown> = {}): Record<string, unknown> {
  const record: Record<string, unknown> = Object.create(null)
  for (const { field, value } of rows) {
    const path = field.trim().split(NESTING)
    const old = path.reduce<unknown>((inner, key) => (isGroup(inner) ? inner[key] : undefined), before)
    const isUntouched = old !== undefined && written(field, old) === value
    if (!field.trim() || (!value.trim() && !isUntouched)) continue
    const parent = path
      .slice(0, -1)
      .reduce((inner, key) => (inner[key] = isGroup(inner[key]) ? inner[key] : Object.create(null)), record)
    parent[path.at(-1)!] = isUntouched ? old : typed(field.trim(), value.trim())
  }
  return record
}
