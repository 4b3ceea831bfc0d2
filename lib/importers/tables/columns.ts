import { Problem } from '../../domain/problem'
import { FIELDS, TABLE_KINDS, type TableKind } from '../../domain/table-fields'
import { listOf } from '../../present/wording'

export interface Choice {
  kind?: TableKind
  columns?: Record<string, string>
  system?: string
  seed?: number
  judge?: string
}

/** "Question ID", "questionId" and "question_id" are one name. */
const keyOf = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '')

const CHECK_ID = /^(?:(?:fact|citation|custom)\s*:.+|safety)$/i
/** What people keep beside their systems' answers. */
const NOT_A_SYSTEM =
  /^(?:unnamed\d*|index|no|row|notes?|comments?|reference.*|gold.*|expected.*|ideal.*|target|groundtruth|correct.*|answer|difficulty|author|date|status|url|language|type)$/
const REPEATABLE = [
  'facts',
  'critical_facts',
  'evidence',
  'tags',
  'answers_of_system',
  'label_for_check',
  'keep',
  'ignore',
]

function namedField(kind: TableKind, column: string): string | undefined {
  const fields = Object.entries(FIELDS[kind])
  const find = (key: string): string | undefined =>
    (fields.find(([field]) => keyOf(field) === key) ??
      fields.find(([, synonyms]) => synonyms.some((name) => keyOf(name) === key)))?.[0]
  // "Fact 1", "Fact 2"
  const numbered = find(keyOf(column).replace(/\d+$/, ''))
  if ('label_for_check' in FIELDS[kind] && CHECK_ID.test(column)) return 'label_for_check'
  return find(keyOf(column)) ?? (numbered && REPEATABLE.includes(numbered) ? numbered : undefined)
}

/** How much a row looks like a header. More cells break a tie. */
export const headerScore = (cells: string[]): number => {
  const known = cells.filter(
    (cell) => cell.length < 40 && (keyOf(cell) === 'id' || TABLE_KINDS.some((kind) => namedField(kind, cell))),
  ).length
  return (cells.length > 1 ? known : known / 2) + (known ? cells.length / 1e4 : Math.min(cells.length, 99) / 1e6)
}

function kindOf(titles: string[], columns: string[], mayGuess: boolean): TableKind {
  const has = (kind: TableKind, field: string): boolean => columns.some((column) => namedField(kind, column) === field)
  const spare = columns.filter(
    (column) => !namedField('answers', column) && keyOf(column) !== 'id' && !NOT_A_SYSTEM.test(keyOf(column)),
  )
  const isWide = !has('answers', 'system') && !has('answers', 'text')
  const stems = titles.map((title) => title.slice(title.lastIndexOf('/') + 1).toLowerCase())
  const named = stems.map((stem) => TABLE_KINDS.find((kind) => kind !== 'skip' && stem.startsWith(kind))).find(Boolean)
  if (named === 'facts' && !has('facts', 'text')) return 'questions'
  if (named) return named === 'answers' && isWide && spare.length > 0 ? 'wide' : named
  if (!mayGuess || !(has('answers', 'question') || has('answers', 'question_id'))) return 'skip'
  if (has('answers', 'text')) return 'answers'
  return isWide && spare.length > 1 ? 'wide' : 'skip'
}

export interface Layout {
  kind: TableKind
  /** Each column's field. */
  fields: Map<string, string>
}

/** `mayGuess` is false inside a study folder, where only a file's name says that it belongs. */
export function layoutOf(
  table: { name: string; titles: string[]; columns: string[] },
  choice: Choice,
  mayGuess: boolean,
): Layout {
  const chosen = new Map(Object.entries(choice.columns ?? {}).map(([column, field]) => [keyOf(column), field]))
  const renamed = table.columns.map((column) => chosen.get(keyOf(column)) ?? column)
  const kind = choice.kind ?? (renamed.includes('answers_of_system') ? 'wide' : kindOf(table.titles, renamed, mayGuess))
  const allowed = [...Object.keys(FIELDS[kind]), 'keep', 'ignore']
  const fields = new Map<string, string>()
  const isTaken = (field: string): boolean => !REPEATABLE.includes(field) && [...fields.values()].includes(field)
  for (const column of kind === 'skip' ? [] : table.columns) {
    const field = chosen.get(keyOf(column))
    if (field && !allowed.includes(field))
      throw new Problem(
        'invalid',
        `${table.name}: "${field}" is not a field of these rows. They have ${listOf(allowed, 40)}.`,
      )
    if (field && isTaken(field)) throw new Problem('invalid', `${table.name}: two columns are both given as "${field}"`)
    if (field) fields.set(column, field)
  }

  // A field's own name goes before its synonyms: "model" is kept as an extra where there is a "system" too.
  const isExact = (column: string): boolean => keyOf(namedField(kind, column) ?? '') === keyOf(column)
  const namesSystems = [...fields.values()].includes('answers_of_system')
  for (const column of table.columns.toSorted((a, b) => Number(isExact(b)) - Number(isExact(a)))) {
    const field = namedField(kind, column)
    if (!fields.has(column) && field && !isTaken(field)) fields.set(column, field)
  }
  for (const column of table.columns.filter((one) => !fields.has(one))) {
    // In a sheet of answers, a plain "id" may number the rows. The rows decide, when they are read.
    const isId =
      keyOf(column) === 'id' &&
      'question_id' in FIELDS[kind] &&
      !isTaken('question_id') &&
      ['answers', 'wide', 'questions'].includes(kind)
    const isSystem = kind === 'wide' && !namesSystems && !NOT_A_SYSTEM.test(keyOf(column)) && keyOf(column) !== 'id'
    fields.set(column, isId ? 'question_id' : isSystem ? 'answers_of_system' : 'keep')
  }
  return { kind, fields: new Map(table.columns.map((column) => [column, fields.get(column)!])) }
}
