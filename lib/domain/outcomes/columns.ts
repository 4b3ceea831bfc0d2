type Column = Int32Array | Float64Array | Uint16Array | Uint8Array

const sized = <C extends Column>(like: C, length: number): C =>
  new (like.constructor as new (length: number) => C)(length)

/** The column itself, or a longer copy whose new cells hold `blank`. */
export function withRoom<C extends Column>(column: C, length: number, blank = 0): C {
  if (length <= column.length) return column
  const longer = sized(column, Math.ceil(length * 1.5))
  longer.fill(blank).set(column)
  return longer
}

/** The cells at these places, in that order. */
export function picked<C extends Column>(column: C, places: Int32Array, blank = 0): C {
  const cells = sized(column, places.length)
  for (let at = 0; at < places.length; at++) cells[at] = column[places[at]!] ?? blank
  return cells
}

export const eachColumn = <Columns extends Record<keyof Columns, Column>>(
  columns: Columns,
  change: (column: Column) => Column,
): Columns => Object.fromEntries(Object.entries<Column>(columns).map(([name, one]) => [name, change(one)])) as Columns
