import clsx from 'clsx'
import type { ReactNode } from 'react'
import { NotedTable } from '@/components/results/breakdowns'
import { Opens } from '@/components/results/opens'
import { PairsTable } from '@/components/results/preferences'
import type { AgreementFigures } from '@/lib/contracts/agreement'
import type { Agreement } from '@/lib/domain/report-schema'
import { agreementTables, reviewersTable } from '@/lib/present/agreement-tables'
import { pairAgreementTable } from '@/lib/present/preferences'
import { groupName } from '@/lib/present/results-table'
import { count, optionName, percent } from '@/lib/present/wording'
import { Card, Empty } from '../ui/layout'
import { DataTable, TextTable } from '../ui/table'

function Confusion({ study, group }: { study?: string; group: Agreement }): ReactNode {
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
                    '-ml-2 inline-block min-w-10 rounded px-2',
                    column === row ? 'bg-accent-soft' : pairs > 0 ? 'bg-warn-soft font-semibold' : 'text-muted',
                  )}
                >
                  <Opens
                    study={pairs ? study : undefined}
                    opening={{ group: group.id, truth: option.id, label: group.options[column]!.id }}
                  >
                    {count(pairs)}
                  </Opens>
                </span>
              )}
            </td>
          ))}
          <td>
            <Opens study={option.labels ? study : undefined} opening={{ group: group.id, truth: option.id }}>
              {percent(option.agreement)}
            </Opens>
          </td>
        </tr>
      ))}
    </DataTable>
  )
}

function Disputed({
  study,
  title,
  rows,
}: {
  study?: string
  title: string
  rows: AgreementFigures['facts']
}): ReactNode {
  if (rows.length === 0) return null
  const cells = rows.map(({ question, fact, disagreements, units, opening }) => [
    <div key="what" dir="auto">
      <p className="line-clamp-2">{fact ?? question}</p>
      {fact && <p className="line-clamp-1 text-[13px] text-muted">{question}</p>}
    </div>,
    <span key="count" className="whitespace-nowrap">
      <Opens study={study} opening={opening}>
        {count(disagreements)} of {count(units)}
      </Opens>
    </span>,
  ])
  return (
    <Card title={title}>
      <TextTable label={title} head={[rows[0]!.fact ? 'Fact' : 'Question', 'Disagreements']} rows={cells} />
    </Card>
  )
}

interface Props {
  view: AgreementFigures
  /** By pseudonym. */
  names: Record<string, string>
  /** Set for someone who may open its answers. */
  study?: string
}

export function AgreementCards({ view: { groups, preferences, facts, questions }, names, study }: Props): ReactNode {
  if (groups.length + preferences.length === 0)
    return (
      <Card>
        <Empty title="Nothing to compare yet">
          Agreement appears once two people have reviewed the same answer or pair.
        </Empty>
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
      {preferences.length > 0 && (
        <Card>
          <PairsTable study={study} label="Side by side" {...pairAgreementTable(preferences)} />
          <p className="border-t pt-3 text-[13px] text-muted">
            How often two people name the same winner, or both a tie. Preferences that differ are counted, and are no
            dispute.
          </p>
        </Card>
      )}
      {groups.map((group) => (
        <Card key={group.id} title={groupName(group.id)} aside="Pairs of labels on one check, and pairs of reviewers">
          <div className="grid gap-x-14 gap-y-5 lg:grid-cols-2 lg:items-start [&>*]:min-w-0">
            <Confusion study={study} group={group} />
            <NotedTable study={study} {...reviewersTable(group, names)} />
          </div>
        </Card>
      ))}
      <div className="grid items-start gap-4 lg:grid-cols-2">
        <Disputed study={study} title="Facts where reviewers disagree most" rows={facts} />
        <Disputed study={study} title="Questions where reviewers disagree most" rows={questions} />
      </div>
    </>
  )
}
