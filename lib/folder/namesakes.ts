// Format 1 kept any field, so its rows may have a conversation's names with something else in them.
import { bareTurns, imagesOf, isImagePath } from '../domain/conversation'
import { CONVERSATION_FIELDS } from './schemas'

const namesNoFile = ({ images }: { images?: unknown }): boolean => Array.isArray(images) && !images.every(isImagePath)

const FIELDS = {
  questions: Object.entries(CONVERSATION_FIELDS.questions),
  answers: Object.entries(CONVERSATION_FIELDS.answers),
}

/** The row as format 2 can hold it: what reviewers are shown of such a field, and the whole under another name. */
export function withoutNamesakes<Row extends object>(kind: keyof typeof CONVERSATION_FIELDS, given: Row): Row {
  let row = given as Record<string, unknown>
  for (const [field, schema] of FIELDS[kind]) {
    const value = row[field]
    if (value === undefined || value === null) continue
    const turns = field.endsWith('turns') ? bareTurns(value) : undefined
    const holders = field === 'images' ? [row] : turns ? (value as object[]) : []
    if (schema.safeParse(value).success && !holders.some(namesNoFile)) continue
    const shown = schema.safeParse(field === 'images' ? imagesOf(row) : turns).data
    row = { ...row, [field]: shown?.length ? shown : undefined, [`format_1_${field}`]: value }
  }
  return row as Row
}
