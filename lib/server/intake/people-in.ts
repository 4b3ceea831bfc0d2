/** A review, preference, adjudication or amendment, whether or not it still counts. */
export interface ByPeople {
  reviewer?: unknown
  by?: unknown
  kind?: unknown
}

export const peopleIn = (row: ByPeople): string[] =>
  [row.kind === 'model' ? [] : row.reviewer, row.by].flat().filter((name) => typeof name === 'string')

/** Changes the row itself. */
export function renamePeople<Row extends ByPeople>(row: Row, newName: (name: string) => string | undefined): Row {
  const rename = (name: unknown): unknown =>
    Array.isArray(name) ? name.map(rename) : (newName(name as string) ?? name)
  if (row.reviewer && row.kind !== 'model') row.reviewer = rename(row.reviewer)
  if (row.by) row.by = rename(row.by)
  return row
}
