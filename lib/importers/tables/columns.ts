import { Problem } from '../../domain/problem'
import type { CustomCheck } from '../../domain/settings'
import {
  FIELDS,
  fieldsOf,
  isRating,
  REPEATABLE,
  TABLE_KINDS,
  type FactSplit,
  type TableKind,
} from '../../domain/table-fields'
import { listOf } from '../../present/wording'
import { isImageFile } from '../calls/messages'
import type { Row } from '../intake'

export interface Choice {
  kind?: TableKind
  columns?: Record<string, string>
  /** The system of a column, where that is not its heading. */
  names?: Record<string, string>
  /** The headings of the study's earlier tables, by which a header is known. */
  familiar?: string[]
  /** Each column's field in an earlier table like this one. */
  remembered?: Map<string, string>
  /** The line that names the columns. */
  header?: number
  split?: FactSplit
  system?: string
  seed?: number
  judge?: string
  raters?: 'human' | 'model'
}

/** "Question ID", "questionId" and "question_id" are one name. */
const keyOf = (name: string): string =>
  name
    .normalize()
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '')

/** MT-bench names its judge with its prompt: "gpt4_pair", or a list of "gpt-4" and "pair-v2". */
export const MODEL_JUDGE = /_pair$|,(?:pair|single)-/
const CHECK_ID = /^(?:(?:fact|citation|custom)\s*:.+|safety)$/i
/** What people keep beside their systems' answers. */
const NOT_A_SYSTEM =
  /^(?:|unnamed\d*|index|idx|n[or]?|num(?:ber)?|row.*|.*notes?|.*comments?|remarks?|reference.*|gold.*|expected.*|ideal.*|target|groundtruth|correct.*|answer|difficulty|author|date|status|url|language|type|meta(?:data)?|.*score|.*rating|reviewer|rater|annotator|winner|(?:must|should).*)$/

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

/** The check that a heading or a cell names, by its short name or by what it asks. */
export function checkCalled(name: string, checks: CustomCheck[]): string | undefined {
  const key = keyOf(name)
  const found = checks.filter(({ id, prompt }) =>
    [id, `${id} rating`, `${id} score`, prompt].some((one) => keyOf(one) === key),
  )
  return key && found.length === 1 ? `custom:${found[0]!.id}` : undefined
}

/** How many of these cells name a field, or a column that the person has named. */
export function knownColumns(cells: string[], choice: Choice): number {
  const chosen = new Set(['id', ...[...Object.keys(choice.columns ?? {}), ...(choice.familiar ?? [])].map(keyOf)])
  const isKnown = (cell: string): boolean =>
    (keyOf(cell) !== '' && chosen.has(keyOf(cell))) ||
    (cell.length < 40 && keyOf(cell).length > 1 && TABLE_KINDS.some((kind) => namedField(kind, cell)))
  return cells.filter(isKnown).length
}

/** "Fact 2" holds one fact. "Must mention v2" is only a name. */
export const isNumbered = (column: string): boolean => /\d$/.test(column) && !!namedField('questions', column)

/** The column that a person means. "Command R" and "Command R+" differ only in what is otherwise passed over. */
export function columnCalled(name: string, columns: string[]): string | undefined {
  const alike = columns.filter((column) => keyOf(column) === keyOf(name))
  const exact = alike.find((column) => column === name) ?? alike.find((one) => one.toLowerCase() === name.toLowerCase())
  return exact ?? (alike.length === 1 && !/[+#]$/.test(name + alike[0]) ? alike[0] : undefined)
}

interface Columns {
  name: string
  titles: string[]
  columns: string[]
  rows: { cells: Row }[]
}

/** Whether a column could hold a system's answers: not by its name, nor where it holds objects or counts the rows. */
function couldBeSystem(column: string, { rows }: Columns): boolean {
  if (NOT_A_SYSTEM.test(keyOf(column)) || /(?:^|[\s_-])id$/i.test(column)) return false
  const cells = rows.map((row) => row.cells[column]).filter((cell) => cell !== undefined)
  const counts = cells.length > 2 && cells.every((cell, at) => Number(cell) === Number(cells[0]) + at)
  return cells.length > 0 && !counts && !cells.some((cell) => typeof cell === 'object')
}

function kindOf(table: Columns, chosen: Map<string, string>, mayGuess: boolean, checks: CustomCheck[]): TableKind {
  const { titles } = table
  const columns = table.columns.map((column) => chosen.get(column) ?? column)
  if (columns.includes('answers_of_system')) return 'wide'
  const has = (kind: TableKind, field: string): boolean => columns.some((column) => namedField(kind, column) === field)
  const hasSides = (of: string): boolean => has('votes', `${of}_a`) && has('votes', `${of}_b`)
  if (mayGuess && (hasSides('system') || hasSides('answer')) && (has('votes', 'winner') || has('votes', 'a_won')))
    return 'votes'
  const spare = table.columns.filter(
    (one) => !chosen.has(one) && !namedField('answers', one) && couldBeSystem(one, table),
  )
  const isWide = !has('answers', 'system') && !has('answers', 'text')
  const stems = titles.map((title) => title.slice(title.lastIndexOf('/') + 1).toLowerCase())
  const named = stems.map((stem) => TABLE_KINDS.find((kind) => kind !== 'skip' && stem.startsWith(kind))).find(Boolean)
  // Columns called A and B may hold two systems' answers, and not their names.
  const isName = (cell: unknown): boolean => /^.{0,99}[^.!?]$/.test(String(cell))
  const sides = table.columns.filter((column) => namedField('pairs', column)?.startsWith('system'))
  const namesPairs = hasSides('system') && table.rows.every(({ cells }) => sides.every((side) => isName(cells[side])))
  if (named === 'pairs' && !namesPairs) return kindOf({ ...table, titles: [] }, chosen, mayGuess, checks)
  if (named === 'facts' && !has('facts', 'text')) return 'questions'
  if (named) return named === 'answers' && isWide && spare.length > 0 ? 'wide' : named
  if (!mayGuess || !['question', 'question_id', 'messages'].some((field) => has('answers', field))) return 'skip'
  if (has('answers', 'text') || (has('answers', 'messages') && has('answers', 'system'))) return 'answers'
  const hasRatings =
    has('reviews', 'check') || columns.some((column) => isRating(column) || checkCalled(column, checks))
  if ((has('reviews', 'reviewer') && hasRatings) || stems.some((stem) => stem.startsWith('rating') && !isWide))
    return 'reviews'
  return isWide && spare.length > 1 ? 'wide' : 'skip'
}

export const isMessages = (cell: unknown): boolean =>
  Array.isArray(cell)
    ? !!(cell[0]?.role ?? cell[0]?.from)
    : /^\[[\s[]*\{.{0,200000}["'](?:role|from)["']/s.test(String(cell))

export interface Layout {
  kind: TableKind
  /** Each column's field. */
  fields: Map<string, string>
  /** The system of each column that holds one's answers. */
  systems: Map<string, string>
  /** The columns that are taken for systems though nobody said so. */
  guessed: string[]
  checks: CustomCheck[]
  /** Who gave its labels, where it has some and no column says. */
  raters?: Choice['raters']
}

/** `mayGuess` is false inside a study folder, where only a file's name says that it belongs. */
export function layoutOf(table: Columns, choice: Choice, mayGuess: boolean, checks: CustomCheck[]): Layout {
  const chosen = new Map(
    Object.entries(choice.columns ?? {}).map(([name, field]) => [columnCalled(name, table.columns) ?? '', field]),
  )
  const kind = choice.kind ?? kindOf(table, chosen, mayGuess, checks)
  const allowed = fieldsOf(
    kind,
    checks.map(({ id }) => id),
  )
  const fields = new Map<string, string>()
  const isTaken = (field: string): boolean => !REPEATABLE.includes(field) && [...fields.values()].includes(field)
  for (const column of kind === 'skip' ? [] : table.columns) {
    const field = chosen.get(column)
    if (field && !allowed.includes(field))
      throw new Problem(
        'invalid',
        `${table.name}: "${field}" is not a field of these rows. They have ${listOf(allowed, 40)}.`,
      )
    if (field && isTaken(field)) throw new Problem('invalid', `${table.name}: two columns are both given as "${field}"`)
    if (field) fields.set(column, field)
  }

  const namesSystems = [...fields.values()].includes('answers_of_system')
  // Someone who names the systems names all of them. A scale may have left the rubric since.
  for (const [column, field] of choice.remembered ?? [])
    if (!fields.has(column) && allowed.includes(field) && !(namesSystems && field === 'answers_of_system'))
      fields.set(column, field)

  // A field's own name goes before its synonyms: "model" is kept as an extra where there is a "system" too.
  const isExact = (column: string): boolean => keyOf(namedField(kind, column) ?? '') === keyOf(column)
  for (const column of table.columns.toSorted((a, b) => Number(isExact(b)) - Number(isExact(a)))) {
    const field = namedField(kind, column)
    // A column of that name may hold a count or a label, and "prompt" may hold the messages.
    const holdsList =
      (field === 'messages' || field === 'question') && table.rows.some(({ cells }) => isMessages(cells[column]))
    if (field === 'messages' && !holdsList) continue
    if (field === 'images' && !table.rows.some(({ cells }) => isImageFile(String(cells[column])))) continue
    // A review's remarks are notes by check, and not a line of text.
    if (
      field === 'remarks' &&
      !table.rows.some(({ cells }) => typeof cells[column] === 'object' || /^\{/.test(String(cells[column])))
    )
      continue
    if (field === 'question' && holdsList && 'messages' in FIELDS[kind] && !fields.has(column) && !isTaken('messages'))
      fields.set(column, 'messages')
    if (!fields.has(column) && field && !isTaken(field)) fields.set(column, field)
  }
  const spare = (): string[] => table.columns.filter((one) => !fields.has(one))
  const rater = spare().find((column) => namedField('reviews', column) === 'reviewer')
  // Beside answers, a number with no rater may be any tool's score.
  const isRated = kind !== 'answers' || !!rater || isTaken('reviewer')
  for (const column of isRated ? spare() : []) {
    const field = checkCalled(column, kind === 'answers' ? checks.filter(({ values }) => values) : checks)
    if (field && allowed.includes(field) && !isTaken(field)) fields.set(column, field)
  }
  const hasRatings = [...fields.values()].some(isRating)
  if (rater && hasRatings && allowed.includes('reviewer') && !isTaken('reviewer')) fields.set(rater, 'reviewer')
  // Arena calls its voters judges.
  const isJudge = (column: string): boolean =>
    kind === 'votes'
      ? table.rows.every(({ cells }) => MODEL_JUDGE.test(String(cells[column])))
      : keyOf(column) === 'judge'
  const isByJudge = [...fields].some(([column, field]) => field === 'reviewer' && isJudge(column))
  const lacksKind = (kind === 'reviews' || kind === 'votes' || (kind === 'answers' && hasRatings)) && !isTaken('kind')
  const raters = lacksKind ? (choice.raters ?? (isByJudge ? 'model' : 'human')) : undefined
  for (const column of spare()) {
    // In a sheet of answers, a plain "id" may number the rows. The rows decide, when they are read.
    const isId =
      keyOf(column) === 'id' &&
      'question_id' in FIELDS[kind] &&
      !isTaken('question_id') &&
      ['answers', 'wide', 'questions'].includes(kind)
    const isSystem = kind === 'wide' && !namesSystems && couldBeSystem(column, table)
    fields.set(
      column,
      isId ? 'question_id' : isSystem ? 'answers_of_system' : kind === 'votes' || kind === 'pairs' ? 'ignore' : 'keep',
    )
  }
  const systems = table.columns.filter((column) => fields.get(column) === 'answers_of_system')
  const named = new Map(Object.entries(choice.names ?? {}).map(([name, to]) => [columnCalled(name, systems), to]))
  const guessed = namesSystems ? [] : systems.filter((column) => !choice.remembered?.has(column) && !named.has(column))
  return {
    kind,
    systems: new Map(systems.map((column) => [column, named.get(column) ?? column])),
    guessed,
    checks,
    raters,
    fields: new Map(table.columns.map((column) => [column, fields.get(column)!])),
  }
}

export const quotedList = (names: string[]): string =>
  listOf(
    names.map((name) => `"${name}"`),
    30,
  )
