import type { ReactNode } from 'react'
import type { Mapping, TableView } from '@/lib/contracts/mapping'
import { FIELDS, fieldsOf, isRating, REPEATABLE, type FactSplit, type TableKind } from '@/lib/domain/table-fields'
import { KIND_NAMES } from '@/lib/present/table-kinds'
import { optionName, plural } from '@/lib/present/wording'
import { Select } from '../ui/fields'
import { Card } from '../ui/layout'
import { DataTable } from '../ui/table'
import { RunFields } from './run-fields'
import { SettledInput } from './settled-input'

type Choice = Mapping[string]

const NAMES: Record<string, string> = {
  keep: 'Publish, unseen by reviewers',
  ignore: 'Leave out',
  answers_of_system: 'Answers of this system',
  label_for_check: 'Label for this check',
  messages: 'Conversation',
  images: 'Image, as a path under media/',
  winner_reordered: 'Winner, in the other order',
  instructions: 'System message',
  ttft_ms: 'First token, ms',
  decode_tok_s: 'Decode, tokens a second',
  prefill_tok_s: 'Prefill, tokens a second',
  energy_j: 'Energy, J',
  cost_usd: 'Cost, USD',
}

const SPLITS: Record<FactSplit, string> = {
  auto: 'Lines, or else | or ;',
  lines: 'Lines only',
  bars: 'Lines and |',
  semicolons: 'Lines and ;',
  none: 'Nothing: a cell is one fact',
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
  const { kind, columns, header, guessed } = table
  const fields = kind === 'skip' ? ['ignore'] : fieldsOf(kind, table.checks)
  const fieldName = (field: string): string =>
    field === 'text' && kind === 'answers'
      ? 'Answer'
      : isRating(field)
        ? `Label for “${field.slice('custom:'.length)}”`
        : (NAMES[field] ?? optionName(field))
  const has = (...any: string[]): boolean => columns.some(({ field }) => any.includes(field))
  const lacks = (field: string): boolean => field in FIELDS[kind] && !has(field)
  const isUnknown = kind === 'skip' && !choice.kind
  const choose = (name: string, field: string): void => {
    // A field that only one column can be goes to the latest choice. Naming one system ends the guess, so its others are named too.
    const others = Object.entries(choice.columns ?? {}).filter(
      ([, other]) => other !== field || REPEATABLE.includes(field),
    )
    const systems = columns.flatMap((one) => (field === 'answers_of_system' && one.system ? [[one.name, field]] : []))
    onChange({ ...choice, kind, columns: Object.fromEntries([...systems, ...others, [name, field]]) })
  }
  return (
    <Card
      title={<span className="tracking-normal normal-case">{table.name}</span>}
      aside={plural(table.rows, 'row')}
      className="space-y-3"
    >
      <div className="grid gap-4 sm:grid-cols-2 lg:grid-cols-3">
        <Select
          label="It holds"
          hint={
            isUnknown
              ? 'Its name and columns do not say. Choose, and then say what each column is.'
              : table.is_remembered && 'Read as the last sheet with these columns was.'
          }
          value={kind}
          options={Object.entries(KIND_NAMES)}
          onChange={({ target }) => onChange({ header: choice.header, kind: target.value as TableKind })}
        />
        {header && header.choices.length > 1 && (
          <Select
            label="The columns are named in"
            value={header.line}
            options={header.choices.map(({ line, text }) => [String(line), `Line ${line}: ${text}`])}
            onChange={({ target }) => onChange({ ...choice, columns: undefined, header: Number(target.value) })}
          />
        )}
        {has('facts', 'critical_facts') && (
          <Select
            label="Facts in a cell are split at"
            value={table.split ?? 'auto'}
            options={Object.entries(SPLITS)}
            onChange={({ target }) => onChange({ ...choice, split: target.value as FactSplit })}
          />
        )}
        {table.raters && (
          <Select
            label="Its labels were given by"
            value={table.raters}
            options={[
              ['human', 'People'],
              ['model', 'A model, as a judge'],
            ]}
            onChange={({ target }) => onChange({ ...choice, raters: target.value as Choice['raters'] })}
          />
        )}
        <RunFields
          key={kind}
          choice={choice}
          onChange={onChange}
          hints={{
            system: lacks('system') ? 'For all its rows, where no column says.' : undefined,
            seed: lacks('seed') ? 'For all its rows. Left empty, it is 0.' : undefined,
          }}
        />
      </div>
      {choice.kind !== 'skip' && (
        <DataTable label={`Columns of ${table.name}`} head={['Column', 'Is read as', 'First rows']}>
          {columns.map(({ name, field, system, samples }) => (
            <tr key={name}>
              <th scope="row" className="max-w-44 pt-4!">
                {name}
              </th>
              <td className="w-60 min-w-52">
                <select
                  aria-label={`${name} is read as`}
                  value={field}
                  disabled={isUnknown}
                  onChange={({ target }) => choose(name, target.value)}
                  className="control"
                >
                  {fields.map((one) => (
                    <option key={one} value={one}>
                      {fieldName(one)}
                    </option>
                  ))}
                </select>
                {system && (
                  <SettledInput
                    key={system}
                    label="Its name"
                    aria-label={`Its name, for ${name}`}
                    className="mt-2"
                    defaultValue={system}
                    onSettle={(typed) => onChange({ ...choice, names: { ...choice.names, [name]: typed || name } })}
                  />
                )}
                {guessed.includes(name) && <p className="mt-1 text-[13px] text-warn">A guess: check it.</p>}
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
