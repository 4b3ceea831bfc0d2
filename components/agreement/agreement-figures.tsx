import clsx from 'clsx'
import type { ReactNode } from 'react'
import type { AgreementView } from '@/lib/contracts/studies'
import type { Agreement } from '@/lib/domain/report-schema'
import { groupName } from '@/lib/present/results-table'
import { count, decimal, optionName, percent } from '@/lib/present/wording'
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
      <TextTable label={title} head={[rows[0]!.fact ? 'Fact' : 'Question', 'Checks disputed']} rows={cells} />
    </Card>
  )
}

export function AgreementFigures({ view: { groups, facts, questions } }: { view: AgreementView }): ReactNode {
  if (groups.length === 0)
    return (
      <Card>
        <Empty title="Nothing to compare yet">Agreement appears once two people have reviewed the same answer.</Empty>
      </Card>
    )
  const rows = groups.map(({ id, units, disagreements, percent: share, ac1, alpha, fleiss }) => [
    <b key="name" className="font-semibold">
      {groupName(id)}
    </b>,
    <b key="share" className="font-semibold">
      {percent(share)}
    </b>,
    ...[ac1, alpha, fleiss].map((value) => decimal(value)),
    count(units),
    count(disagreements),
  ])
  return (
    <>
      <Card>
        <TextTable
          label="Agreement"
          head={[
            'Checks',
            'Agreement',
            'Gwet’s AC1',
            'Krippendorff’s alpha',
            'Fleiss’ kappa',
            'Compared',
            'Disagreements',
          ]}
          rows={rows}
        />
        <p className="border-t pt-3 text-[13px] text-muted">
          The three coefficients allow for chance: 1 is perfect, and 0 is what guessing would give. Where one label is
          far more common than the rest, as with safety, alpha and kappa run low, so read agreement and AC1 first. A
          dash means that everyone always chose one option, which leaves nothing to estimate.
        </p>
      </Card>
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
                    pair.id.replace('+', ' and '),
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
        <Disputed title="Most disputed facts" rows={facts} />
        <Disputed title="Most disputed questions" rows={questions} />
      </div>
    </>
  )
}
