import { REPEATABLE, type KeptMapping } from '../../domain/table-fields'
import { columnCalled, knownColumns, type Choice, type Layout } from './columns'
import type { Table } from './table'

const isSystem = (field: string): boolean => field === 'answers_of_system'

/** A sheet with a column per system may have lost some, and gained others. Known headings beside none of them are another kind's. */
function fits({ kind, columns: earlier }: KeptMapping, columns: string[]): boolean {
  const found = Object.entries(earlier).map(([name, field]) => ({ column: columnCalled(name, columns), field }))
  const added = columns.filter((name) => !found.some(({ column }) => column === name))
  const hasSystem = found.some(({ column, field }) => column && isSystem(field))
  const mayDiffer = kind === 'wide' && (hasSystem || knownColumns(added, {}) === 0)
  return found.every(({ column, field }) => column || isSystem(field)) && (added.length === 0 || mayDiffer)
}

/** The person's choice, laid over the latest mapping of a table with these columns. */
export function withRemembered(choice: Choice, columns: string[], kept: KeptMapping[]): Choice {
  const earlier = kept.findLast((one) => (choice.kind ?? one.kind) === one.kind && fits(one, columns))
  if (!earlier) return choice
  const here = (byColumn: Record<string, string> = {}): [string, string][] =>
    Object.entries(byColumn).flatMap(([name, value]) => {
      const column = columnCalled(name, columns)
      return column ? [[column, value]] : []
    })
  const taken = Object.values(choice.columns ?? {}).filter((field) => !REPEATABLE.includes(field))
  return {
    ...choice,
    kind: earlier.kind,
    split: choice.split ?? earlier.split,
    names: Object.fromEntries([...here(earlier.names), ...here(choice.names)]),
    remembered: new Map(here(earlier.columns).filter(([, field]) => !taken.includes(field))),
  }
}

/** What to remember of a table, if the person said anything of its columns. */
export function keptMapping({ rows }: Table, choice: Choice, { kind, fields }: Layout): KeptMapping[] {
  const { columns, names, split } = choice
  const isSaid = choice.kind || split || Object.keys({ ...columns, ...names }).length > 0
  // An empty column may be waiting for a system's answers.
  const settled = [...fields].filter(
    ([column, field]) => kind !== 'wide' || field !== 'keep' || rows.some(({ cells }) => column in cells),
  )
  return isSaid && kind !== 'skip' ? [{ kind, columns: Object.fromEntries(settled), names, split }] : []
}
