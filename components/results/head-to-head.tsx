import type { ReactNode } from 'react'
import type { ResultsView } from '@/lib/contracts/pages'
import { isPreference, promptOf } from '@/lib/domain/figures'
import { OUTCOMES } from '@/lib/domain/scoring/head-to-head'
import { figureName, notationOf } from '@/lib/present/metrics'
import { isRanked } from '@/lib/present/results-table'
import { capitalise, count, MISSING, plural, pValue } from '@/lib/present/wording'
import { FilterForm } from '../forms/filter-form'
import { Select } from '../ui/fields'
import { Card } from '../ui/layout'
import { DataTable } from '../ui/table'
import { IntervalBar } from './interval-bar'
import { answersAt, FigureLink, Opens, pairsAt } from './opens'

function verdictOf({ report, headToHead }: ResultsView): string {
  if (!isRanked(report))
    return 'These differences are descriptive. Only an official, ranked study says that one system beats another.'
  const pair = [headToHead!.a, headToHead!.b]
  const { ahead, behind, beats, p } = report.comparisons.find(
    (one) => pair.includes(one.ahead) && pair.includes(one.behind),
  )!
  const test = `on ${figureName(report.rank_by).toLowerCase()} (p ${p < 0.001 ? '' : '= '}${pValue(p)}; ${beats ? 'below' : 'not below'} its threshold in Holm’s correction for ${plural(report.comparisons.length, 'pair')}).`
  return beats ? `${ahead} beats ${behind} ${test}` : `The labels do not separate ${ahead} and ${behind} ${test}`
}

export function HeadToHead(view: ResultsView): ReactNode {
  if (!view.headToHead) return null
  const { a, b, differences } = view.headToHead
  const { study } = view.report
  const outcomes = differences.some(({ questions }) => questions) ? OUTCOMES : []

  const options = (without?: string): [string, string][] =>
    view.report.systems.filter(({ id }) => id !== without).map(({ id }) => [id, id])
  return (
    <Card id="head-to-head" title="Head to head">
      <FilterForm key={`${a} ${b}`} className="mb-4 grid grid-cols-2 gap-3">
        <Select label="System" name="a" defaultValue={a} options={options()} />
        <Select label="Against" name="b" defaultValue={b} options={options(a)} />
      </FilterForm>
      {differences.length === 0 ? (
        <p className="text-muted">No figure is complete for both yet.</p>
      ) : (
        <>
          <DataTable
            label="Paired differences"
            head={['Figure', 'Difference, points', '95% interval', ...outcomes.map(capitalise)]}
          >
            {differences.map(({ figure, value, low, high, questions }) => {
              const { difference, min, max } = notationOf(view.report, figure)
              const opening = { system: a, against: b, metric: figure }
              const href =
                figure === 'composite'
                  ? '#composite'
                  : isPreference(figure)
                    ? pairsAt(study, { system: a, other: b, prompt: promptOf(figure) })
                    : answersAt(study, opening)
              return (
                <tr key={figure}>
                  <th scope="row" className="font-normal! whitespace-nowrap">
                    {figureName(figure)}
                  </th>
                  <td>
                    <span className="flex items-center gap-3">
                      <b className="w-11 text-right font-semibold">
                        <FigureLink href={href}>{difference(value)}</FigureLink>
                      </b>
                      <IntervalBar
                        isSigned
                        min={min - max}
                        max={max - min}
                        value={value}
                        low={low}
                        high={high}
                        className="w-20"
                      />
                    </span>
                  </td>
                  <td className="whitespace-nowrap text-muted">
                    {low === null || high === null ? 'None' : `${difference(low)} to ${difference(high)}`}
                  </td>
                  {outcomes.map((outcome) => (
                    <td key={outcome} className="text-muted">
                      <Opens study={questions?.[outcome] ? study : undefined} opening={{ ...opening, outcome }}>
                        {questions ? count(questions[outcome]) : MISSING}
                      </Opens>
                    </td>
                  ))}
                </tr>
              )
            })}
          </DataTable>
          <p className="border-t pt-3 text-[13px] text-muted">
            <span className="font-medium text-ink">{verdictOf(view)}</span> Both are compared on the same questions
            {outcomes.length > 0 && '; won, tied and lost count those questions'}.
          </p>
        </>
      )}
    </Card>
  )
}
