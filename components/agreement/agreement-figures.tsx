import clsx from 'clsx'
import type { ReactNode } from 'react'
import { NotedTable } from '@/components/results/breakdowns'
import type { AgreementView } from '@/lib/contracts/studies'
import type { Agreement } from '@/lib/domain/report-schema'
import { agreementTables } from '@/lib/present/agreement-tables'
import { groupName } from '@/lib/present/results-table'
import { count, decimal, listOf, optionName, percent } from '@/lib/present/wording'
import { Card, Empty } from '../ui/layout'
import { DataTable, TextTable } from '../ui/table'

const MOST_PAIRS = 30

function Confusion({ group }: { group: Agreement }): ReactNode {
  return (
    <DataTable
      label={`${groupName(group.id)}: which labels were given together`}
      head={['One said', ...group.options.map(({ id }) => optionName(id)), 'Agreement']}
    >
      {group.options.map((option, row) => (
        <tr key={option.id}>
          <th scope="row" className="font-normal!">
            {optionName(option.id)}
          </th>
          {group.confusion[row]!.map((pairs, column) => (
            <td key={column}>
              {column <= row && (
                <span
                  className={clsx(
                    '-ml-2 rounded px-2 py-0.5',
                    column === row ? 'bg-accent-soft' : pairs > 0 ? 'bg-warn-soft font-semibold' : 'text-muted',
                  )}
                >
                  {count(pairs)}
                </span>
              )}
            </td>
          ))}
          <td>{percent(option.agreement)}</td>
        </tr>
      ))}
    </DataTable>
  )
}

function Disputed({ title, rows }: { title: string; rows: AgreementView['facts'] }): ReactNode {
  if (rows.length === 0) return null
  const cells = rows.map(({ question, fact, disagreements, units }) => [
    <div key="what" dir="auto">
      <p className="line-clamp-2">{fact ?? question}</p>
      {fact && <p className="line-clamp-1 text-[13px] text-muted">{question}</p>}
    </div>,
    <span key="count" className="whitespace-nowrap">
      {count(disagreements)} of {count(units)}
    </span>,
  ])
  return (
    <Card title={title}>
      <TextTable label={title} head={[rows[0]!.fact ? 'Fact' : 'Question', 'Labels differ']} rows={cells} />
    </Card>
  )
}

interface Props {
  view: AgreementView
  /** By pseudonym. */
  names: Record<string, string>
  /** Set for someone who may open its answers. */
  study?: string
}

export function AgreementFigures({ view: { groups, facts, questions }, names, study }: Props): ReactNode {
  if (groups.length === 0)
    return (
      <Card>
        <Empty title="Nothing to compare yet">Agreement appears once two people have reviewed the same answer.</Empty>
      </Card>
    )
  return (
    <>
      {agreementTables(groups).map(({ rows, ...table }) => (
        <Card key={table.title}>
          <NotedTable
            {...table}
            study={study}
            rows={rows.map((cells) =>
              cells.map((cell, at) =>
                at < 2 ? (
                  <b key={at} className="font-semibold">
                    {cell}
                  </b>
                ) : (
                  cell
                ),
              ),
            )}
          />
        </Card>
      ))}
      {groups.map((group) => (
        <Card key={group.id} title={groupName(group.id)} aside="Pairs of labels on one check, and pairs of reviewers">
          <div className="grid gap-x-14 gap-y-5 lg:grid-cols-2 lg:items-start [&>*]:min-w-0">
            <Confusion group={group} />
            <div>
              <TextTable
                label={`${groupName(group.id)}: pairs of reviewers`}
                head={['Reviewers', 'Compared', 'Agreement', 'Cohen’s kappa']}
                rows={group.pairs
                  .toSorted((a, b) => b.units - a.units)
                  .slice(0, MOST_PAIRS)
                  .map((pair) => [
                    listOf(pair.id.split('+').map((one) => names[one] ?? one)),
                    count(pair.units),
                    percent(pair.percent),
                    decimal(pair.cohen),
                  ])}
              />
              {group.pairs.length > MOST_PAIRS && (
                <p className="text-[13px] text-muted">
                  These {MOST_PAIRS} of {count(group.pairs.length)} pairs share the most. The report has them all.
                </p>
              )}
            </div>
          </div>
        </Card>
      ))}
      <div className="grid items-start gap-4 lg:grid-cols-2">
        <Disputed title="Facts where labels differ most" rows={facts} />
        <Disputed title="Questions where labels differ most" rows={questions} />
      </div>
    </>
  )
}
