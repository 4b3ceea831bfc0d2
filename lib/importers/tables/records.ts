import { optionFor } from '../../domain/option-for'
import type { CustomCheck } from '../../domain/settings'
import { isRating, MEASURED } from '../../domain/table-fields'
import type { Intake, Row } from '../intake'
import {
  booleanIn,
  CellError,
  decimalMarkOf,
  factsIn,
  idIn,
  jsonIn,
  namesIn,
  numbered,
  numberIn,
  passagesIn,
} from './cells'
import { isNumbered, type Choice, type Layout } from './columns'
import type { Table } from './table'

/** One row of a table, with its cells typed and filed under their fields. */
export interface TypedRow {
  place: string
  fields: Row
  extras: Row
  /** In a table with a column per system. */
  answers: [system: string, text: string][]
}

const NUMBERS = [...MEASURED, 'seed', 'turn', 'weight', 'memory_bytes']
const isWhole = (field: string): boolean => /_tokens$|^seed$|_bytes$/.test(field)
const LISTS = ['images', 'tags', 'aliases', 'exposed_questions', 'by']
const BOOLEANS = ['critical', 'required', 'blind', 'copied', 'a_won', 'b_won', 'tied']
const NESTED = ['citations', 'labels', 'probabilities', 'remarks', 'scores']
const SYSTEMS = ['system', 'system_a', 'system_b']
const IDS = ['question_id', 'id', 'criterion', 'cluster', 'panel']

export const checkIn = (text: string): string =>
  text.replace(/^(\w+)\s*(:?)\s*/, (_, kind: string, colon: string) => kind.toLowerCase() + colon)

/** A custom check's options are the study's own, case and all, but a scale's may be written in other ways. */
export function labelIn(id: string, label: unknown, checks: CustomCheck[]): string | undefined {
  if (!isRating(id)) return String(label).toLowerCase()
  const check = checks.find((one) => `custom:${one.id}` === id)
  const option = check && optionFor(check, String(label))
  // What R and pandas write for an empty cell.
  return option ?? (check?.values && /^(?:NA|NaN|nan)$/.test(String(label)) ? undefined : String(label))
}

/** A run's extra fields are compared with the official rules, so "TRUE" and "4" have to be what they look like. */
function detailIn(cell: unknown, decimalMark: string | undefined, column: string, exact: unknown): unknown {
  if (typeof cell !== 'string') return cell
  if (exact !== undefined) return /revision|version/i.test(column) ? cell : exact
  if (/^(?:true|false)$/i.test(cell)) return booleanIn(cell)
  return /^-?(?:0|[1-9]\d{0,14})(?:[.,]\d+)?$/.test(cell) && !/revision|version/i.test(column)
    ? numberIn(cell, decimalMark, false)
    : jsonIn(cell)
}

/** "settings.threads" is a field inside "settings". */
function setNested(row: Row, path: string[], value: unknown): void {
  const [key, ...rest] = path as [string, ...string[]]
  if (key === '__proto__') return
  if (rest.length === 0) row[key] = value
  else
    setNested((row[key] = Object.hasOwn(row, key) && typeof row[key] === 'object' ? row[key] : {}) as Row, rest, value)
}

export function typedRows(
  table: Table,
  { kind, fields: layout, systems, checks }: Layout,
  choice: Choice,
  intake: Intake,
): TypedRow[] {
  const numeric = [...layout].filter(([, field]) => NUMBERS.includes(field)).map(([column]) => column)
  const written = table.rows
    .flatMap(({ cells, numbers }) => numeric.map((column) => numbers?.[column] ?? cells[column]))
    .filter((cell) => typeof cell === 'string')
  const mark = decimalMarkOf(written, table.delimiter)

  const single = new Set(table.columns.filter(isNumbered))

  /** `exact` is the number behind what a workbook's cell shows. */
  function read(row: TypedRow, column: string, field: string, cell: unknown, exact: unknown): unknown {
    const { fields } = row
    const append = (name: string, items: unknown[]): unknown =>
      (fields[name] = [...((fields[name] as unknown[]) ?? []), ...items])
    const isSingle = single.has(column)
    const split = isSingle && (choice.split ?? 'auto') === 'auto' ? 'none' : (choice.split ?? 'auto')
    const lacksImages = field === 'images' && !intake.folder.images.hasFiles
    if (lacksImages)
      intake.note(
        `Reviewers will not see the images that "${column}" names. To show them, import the sheet in a folder, with the images under media/`,
      )
    if (field === 'keep' || lacksImages)
      return kind === 'runs'
        ? setNested(row.extras, column.split('.'), detailIn(cell, mark, column, exact))
        : setNested(row.extras, [column], cell)
    if (field === 'answers_of_system' && typeof cell === 'object')
      throw new CellError('holds an object or list, not text')
    if (field === 'answers_of_system') return row.answers.push([intake.systems.of(systems.get(column)!), String(cell)])
    if (field === 'label_for_check' || isRating(field)) {
      const id = isRating(field) ? field : checkIn(column)
      // A cell that shows 4 may hold 3.6, which is no rating.
      const isScale = checks.some((check) => check.values && `custom:${check.id}` === id)
      const label = labelIn(id, (isScale ? exact : undefined) ?? cell, checks)
      return label !== undefined && (fields.labels = { ...(fields.labels as Row), [id]: label })
    }
    if (field === 'facts') return append('facts', factsIn(cell, split))
    if (field === 'critical_facts') return append('critical_facts', factsIn(cell, split))
    if (field === 'evidence') return append('evidence', passagesIn(cell, isSingle))
    if (LISTS.includes(field)) return append(field, namesIn(cell))
    if (NUMBERS.includes(field))
      return (fields[field] = /^(?:n\/?a|nan|null|none|-)$/i.test(String(cell))
        ? undefined
        : numberIn(exact ?? cell, mark, isWhole(field)))
    if (BOOLEANS.includes(field)) return (fields[field] = booleanIn(cell))
    if (NESTED.includes(field)) return (fields[field] = jsonIn(cell))
    // Version 0.1.0 read the id that shows as 007 as 7.
    if (field === 'question_id' && intake.known.isOld && intake.knows(exact)) return (fields[field] = String(exact))
    if (SYSTEMS.includes(field)) return (fields[field] = intake.systems.of(idIn(cell)))
    if (field === 'reviewer') return (fields[field] = intake.people.of(idIn(cell)))
    if (IDS.includes(field)) return (fields[field] = idIn(cell))
    if (field === 'kind' || field === 'variant') return (fields[field] = String(cell).toLowerCase())
    return (fields[field] = cell === null || typeof cell === 'object' ? cell : String(cell))
  }

  return table.rows.flatMap(({ place, cells, numbers, faults }) => {
    const row: TypedRow = { place, fields: {}, extras: {}, answers: [] }
    let isSound = true
    for (const [column, cell] of Object.entries(cells))
      try {
        const field = layout.get(column)!
        if (faults?.[column] && field !== 'keep' && field !== 'ignore') throw new CellError(String(faults[column]))
        if (field !== 'ignore') read(row, column, field, cell, numbers?.[column])
      } catch (error) {
        if (!(error instanceof CellError)) throw error
        intake.fault(place, `column "${column}": ${error.message}`)
        isSound = false
      }
    const { facts, critical_facts, evidence, ...rest } = row.fields as Row &
      Partial<Record<'facts' | 'critical_facts' | 'evidence', Row[]>>
    const critical = (critical_facts ?? []).map(({ text }) => text)
    const all = [
      ...(facts ?? []),
      ...(critical_facts ?? []).filter(({ text }) => !facts?.some((fact) => fact?.text === text)),
    ]
    if (all.length > 0)
      rest.facts = numbered(
        all.map((fact) => (critical.includes(fact?.text) ? { ...fact, critical: true } : fact)),
        'f',
      )
    if (evidence) rest.evidence = numbered(evidence, 'S')
    return isSound ? [{ ...row, fields: rest }] : []
  })
}
