import { useState, type ReactNode } from 'react'
import { Button, RemoveButton } from '../ui/button'
import type { Row } from './field-values'

interface Props {
  legend: string
  hint?: string
  name: string
  initial: Row[]
  /** What an empty value should say, by field. */
  examples?: Record<string, string>
  add: string
}

export function readRows(form: FormData, name: string): Row[] {
  const values = form.getAll(`${name}.value`)
  return form.getAll(`${name}.field`).map((field, at) => ({ field: String(field), value: String(values[at]) }))
}

/** A list of fields and their values, which can grow and shrink. */
export function RowEditor({ legend, hint, name, initial, examples, add }: Props): ReactNode {
  const [rows, setRows] = useState<(Partial<Row> & { key: number })[]>(initial.map((row, key) => ({ ...row, key })))
  return (
    <fieldset className="min-w-0 space-y-2">
      <legend className="mb-1 font-medium">{legend}</legend>
      {hint && <p className="text-[13px] text-muted">{hint}</p>}
      {rows.map(({ key, field, value }, at) => (
        <div
          key={key}
          className="grid grid-cols-[1fr_auto] items-center gap-x-2 gap-y-1 max-sm:pb-2 sm:grid-cols-[2fr_3fr_auto]"
        >
          <input
            name={`${name}.field`}
            aria-label={`Field ${at + 1}`}
            placeholder="Field"
            defaultValue={field}
            autoFocus={!field}
            className="control"
          />
          <input
            name={`${name}.value`}
            aria-label={`Value ${at + 1}`}
            placeholder={(field && examples?.[field]) || 'Value'}
            defaultValue={value}
            data-first
            className="control max-sm:order-last"
          />
          <RemoveButton label={`Remove row ${at + 1}`} onClick={() => setRows(rows.filter((row) => row.key !== key))} />
        </div>
      ))}
      <Button tone="link" onClick={() => setRows([...rows, { key: (rows.at(-1)?.key ?? 0) + 1 }])}>
        {add}
      </Button>
    </fieldset>
  )
}
