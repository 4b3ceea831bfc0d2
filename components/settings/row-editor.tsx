import { useState, type ComponentProps, type ReactNode } from 'react'
import { Button } from '../ui/button'

interface Props<Column extends string> {
  legend: string
  hint?: string
  /** The form has a field "name.column" for each row. */
  name: string
  columns: Record<Column, string>
  initial: Record<Column, string>[]
  add: string
}

export function readRows<Column extends string>(
  form: FormData,
  name: string,
  columns: Column[],
): Record<Column, string>[] {
  const values = columns.map((column) => form.getAll(`${name}.${column}`))
  return values[0]!.map(
    (_, row) => Object.fromEntries(columns.map((column, at) => [column, values[at]![row]])) as Record<Column, string>,
  )
}

export function RemoveButton({ label, ...props }: ComponentProps<'button'> & { label: string }): ReactNode {
  return (
    <button
      type="button"
      aria-label={label}
      className="size-8 shrink-0 rounded-lg text-lg text-muted enabled:hover:bg-sunken disabled:invisible"
      {...props}
    >
      ×
    </button>
  )
}

/** A list of rows of text fields, which can grow and shrink. */
export function RowEditor<Column extends string>({
  legend,
  hint,
  name,
  columns,
  initial,
  add,
}: Props<Column>): ReactNode {
  const [rows, setRows] = useState<{ key: number; values?: Record<Column, string> }[]>(
    initial.map((values, key) => ({ key, values })),
  )
  return (
    <fieldset className="min-w-0 space-y-2">
      <legend className="mb-1 font-medium">{legend}</legend>
      {hint && <p className="text-[13px] text-muted">{hint}</p>}
      {rows.map(({ key, values }, at) => (
        <div key={key} className="flex items-center gap-2">
          {(Object.entries(columns) as [Column, string][]).map(([column, title]) => (
            <input
              key={column}
              name={`${name}.${column}`}
              aria-label={`${title} ${at + 1}`}
              placeholder={title}
              defaultValue={values?.[column]}
              className="control"
            />
          ))}
          <RemoveButton label={`Remove row ${at + 1}`} onClick={() => setRows(rows.filter((row) => row.key !== key))} />
        </div>
      ))}
      <Button tone="link" onClick={() => setRows([...rows, { key: (rows.at(-1)?.key ?? 0) + 1 }])}>
        {add}
      </Button>
    </fieldset>
  )
}
