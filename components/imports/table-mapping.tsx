import type { ReactNode } from 'react'
import { isComposing } from '@/lib/client/composition'
import type { Mapping, TableView } from '@/lib/contracts/mapping'
import { FIELDS, KIND_NAMES, type TableKind } from '@/lib/domain/table-fields'
import { optionName, plural } from '@/lib/present/wording'
import { Input, Select } from '../ui/fields'
import { Card } from '../ui/layout'
import { DataTable } from '../ui/table'

type Choice = Mapping[string]

const NAMES: Record<string, string> = {
  keep: 'Keep, unseen by reviewers',
  ignore: 'Leave out',
  answers_of_system: 'Answers of this system',
  label_for_check: 'Label for this check',
  ttft_ms: 'First token, ms',
  decode_tok_s: 'Decode, tokens a second',
  prefill_tok_s: 'Prefill, tokens a second',
  energy_j: 'Energy, J',
  cost_usd: 'Cost, USD',
}

/** How one table's columns are read, with its first cells to judge by. */
export function TableMapping({
  table,
  choice,
  onChange,
}: {
  table: TableView
  choice: Choice
  onChange: (choice: Choice) => void
}): ReactNode {
  const { kind, columns } = table
  const fields = [...Object.keys(FIELDS[kind]), 'keep', 'ignore']
  const fieldName = (field: string): string =>
    field === 'text' && kind === 'answers' ? 'Answer' : (NAMES[field] ?? optionName(field))
  const lacksSystem = 'system' in FIELDS[kind] && !columns.some(({ field }) => field === 'system')
  const choose = (name: string, field: string): void => {
    // A field that only one column can be goes to the latest choice. Systems' columns are all named, once one is.
    const others = Object.entries(choice.columns ?? {}).filter(([, other]) => other !== field || field in NAMES)
    const systems = columns
      .filter((column) => column.field === 'answers_of_system')
      .map((column) => [column.name, column.field])
    onChange({ ...choice, kind, columns: Object.fromEntries([...systems, ...others, [name, field]]) })
  }
  return (
    <Card
      title={<span className="tracking-normal normal-case">{table.name}</span>}
      aside={plural(table.rows, 'row')}
      className="space-y-3"
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <Select
          label="It holds"
          value={kind}
          options={Object.entries(KIND_NAMES)}
          onChange={({ target }) => onChange({ kind: target.value as TableKind })}
        />
        {lacksSystem && (
          <Input
            label="The system, for all its rows"
            defaultValue={choice.system}
            onBlur={({ target }) => onChange({ ...choice, system: target.value.trim() || undefined })}
            onKeyDown={({ key, nativeEvent, currentTarget }) =>
              key === 'Enter' && !isComposing(nativeEvent) && currentTarget.blur()
            }
          />
        )}
      </div>
      {kind !== 'skip' && (
        <DataTable label={`Columns of ${table.name}`} head={['Column', 'Is read as', 'First rows']}>
          {columns.map(({ name, field, samples }) => (
            <tr key={name}>
              <th scope="row" className="max-w-44 pt-4!">
                {name}
              </th>
              <td className="w-60 min-w-52">
                <select
                  aria-label={`${name} is read as`}
                  value={field}
                  onChange={({ target }) => choose(name, target.value)}
                  className="control"
                >
                  {fields.map((one) => (
                    <option key={one} value={one}>
                      {fieldName(one)}
                    </option>
                  ))}
                </select>
              </td>
              <td className="min-w-64 text-[13px]/4 text-muted">
                {samples.map((sample, at) => (
                  <p key={at} dir="auto" className="line-clamp-1 wrap-anywhere">
                    {sample || '—'}
                  </p>
                ))}
              </td>
            </tr>
          ))}
        </DataTable>
      )}
    </Card>
  )
}
