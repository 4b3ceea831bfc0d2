import type { ReactNode } from 'react'
import { MISSING, optionName, percent, points } from '../../lib/domain/number-text'
import { winsIn } from '../../lib/domain/preferences/matrix'
import type { PreferenceReport } from '../../lib/domain/preferences/report-schema'
import type { Results } from '../../lib/domain/report-schema'
import { pairAuditTable, type PairTable } from '../../lib/present/preferences'
import { plural } from '../../lib/present/wording'
import { Card } from '../ui/layout'
import { TextTable } from '../ui/table'
import { FigureLink, pairsAt } from './opens'

/** With more systems, columns go by number and cells give the share alone. */
const MOST_NAMED = 8

const shade = (share: number | null): string | undefined =>
  share === null
    ? undefined
    : `color-mix(in srgb, var(--color-${share > 0.5 ? 'accent' : 'warn'}) ${Math.abs(share - 0.5) * 50}%, transparent)`

function Matrix({ report, preference }: { report: Results; preference: PreferenceReport }): ReactNode {
  const [systems, cellOf] = [report.systems.map(({ id }) => id), winsIn(preference)]
  const isNamed = systems.length <= MOST_NAMED
  const cell = (system: string, other: string): ReactNode => {
    const met = cellOf(system, other)
    if (!met) return system === other ? null : <span className="sr-only">Never met</span>
    const pairs = plural(met.pairs, 'pair')
    return (
      <a
        href={pairsAt(report.study, { prompt: preference.id, system, other })}
        title={`${system} against ${other}: ${percent(met.share)} of ${pairs}`}
        style={{ background: shade(met.share) }}
        className={`block rounded tabular-nums hover:underline ${isNamed ? 'min-w-20 px-3 py-2' : 'min-w-7 py-1 text-xs'}`}
      >
        {met.share === null ? (
          MISSING
        ) : isNamed ? (
          <b className="font-semibold">{percent(met.share)}</b>
        ) : (
          points(met.share, 0)
        )}
        {isNamed && <span className="block text-xs">{pairs}</span>}
      </a>
    )
  }
  return (
    <div role="group" aria-label={`Wins, ${preference.id}`} tabIndex={0} className="relative overflow-x-auto">
      <table className="border-separate border-spacing-0.5 text-center">
        <thead>
          <tr>
            <td />
            {systems.map((other, at) => (
              <th
                key={other}
                scope="col"
                title={other}
                className="max-w-32 px-1 pb-1 text-[13px] font-medium text-muted"
              >
                {isNamed ? other : at + 1}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {systems.map((system, at) => (
            <tr key={system}>
              <th
                scope="row"
                className="sticky start-0 max-w-32 truncate bg-surface pe-3 text-start font-medium sm:max-w-64"
              >
                {!isNamed && <span className="text-muted">{at + 1} </span>}
                {system}
              </th>
              {systems.map((other) => (
                <td key={other} className="p-0">
                  {cell(system, other)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  )
}

export function WinMatrices({ report }: { report: Results }): ReactNode {
  return report.preferences
    ?.filter(({ decided }) => decided.humans + decided.judges > 0)
    .map((preference) => (
      <Card key={preference.id} title={`Who beats whom: ${optionName(preference.id)}`} className="space-y-3">
        <Matrix report={report} preference={preference} />
        <p className="text-[13px] text-muted">
          How often the row’s system was preferred to the column’s, a tie counting half.{' '}
          {preference.decided.open > 0 && 'Shares leave out the pairs that are not decided yet. '}Each cell opens its
          pairs.
        </p>
        {preference.votes > 0 && (
          <p className="text-[13px] text-muted">
            Open the pairs behind{' '}
            <FigureLink href={pairsAt(report.study, { prompt: preference.id, which: 'tied' })}>
              the share of ties
            </FigureLink>
            , or{' '}
            <FigureLink href={pairsAt(report.study, { prompt: preference.id, which: 'sided' })}>
              the first and the longer answer’s wins
            </FigureLink>
            .
          </p>
        )}
      </Card>
    ))
}

/** With no `study`, the reader may not open its pairs. */
export function PairsTable({
  study,
  label,
  head,
  rows,
  opens,
}: PairTable & { study?: string; label: string }): ReactNode {
  const linked = rows.map((cells, row) =>
    cells.map((cell, column) => {
      const filter = cell !== MISSING && cell !== '0' && opens(row, column)
      return study && filter ? (
        <FigureLink key={column} href={pairsAt(study, filter)}>
          {cell}
        </FigureLink>
      ) : (
        cell
      )
    }),
  )
  return <TextTable label={label} head={head} rows={linked} />
}

export function PairAudits({ report }: { report: Results }): ReactNode {
  return report.preferences
    ?.filter(({ judges }) => judges.length > 0)
    .map((preference) => (
      <Card key={preference.id} title={`Side by side: ${optionName(preference.id)}`} className="space-y-3">
        <PairsTable
          study={report.study}
          label={`Judges’ preferences, ${preference.id}`}
          {...pairAuditTable(preference)}
        />
        {preference.judges.some(({ pairs }) => pairs > 0) && (
          <p className="text-[13px] text-muted">
            Agreement is the share of people’s preferences that name the judge’s winner, a tie included.
            {preference.percent !== null && ` Two people agree ${percent(preference.percent)} of the time.`}
          </p>
        )}
      </Card>
    ))
}
