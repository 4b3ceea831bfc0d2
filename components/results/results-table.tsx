import type { ReactNode } from 'react'
import type { Figure } from '@/lib/domain/metrics'
import { obstaclesOf } from '@/lib/domain/obstacles'
import type { Results, SystemReport } from '@/lib/domain/report-schema'
import { figureDefinition, figureName, notationOf } from '@/lib/present/metrics'
import { obstacleText } from '@/lib/present/obstacles'
import { reasonText } from '@/lib/present/report'
import {
  boundsText,
  figureOf,
  figuresOf,
  hasResults,
  intervalText,
  isRanked,
  measuresOf,
  measureText,
  rankText,
  resultNotices,
  safetyCaveats,
  type Measure,
} from '@/lib/present/results-table'
import { MISSING, plural } from '@/lib/present/wording'
import { isPreference, promptOf } from '../../lib/domain/figures'
import { decimal } from '../../lib/domain/number-text'
import { PageLink } from '../ui/button'
import { Card, Notice } from '../ui/layout'
import { DataTable } from '../ui/table'
import { NoResults } from './blind-notice'
import { CitationsNotice } from './citations-notice'
import { Distributions } from './distributions'
import { IntervalBar } from './interval-bar'
import { answersAt, FigureLink, Opens, pairsAt } from './opens'
import { WinMatrices } from './preferences'

/** What a safety figure alone would hide. */
function Caveats({ study, system }: { study: string; system: SystemReport }): ReactNode {
  return safetyCaveats(system).map((caveat, at) => (
    <span key={caveat} className="block pt-1 text-xs font-semibold whitespace-nowrap text-warn">
      <Opens
        study={study}
        opening={{
          system: system.id,
          ...(at === 0 && system.critical_failures ? { group: 'safety', option: 'critical' } : { status: 'failed' }),
        }}
      >
        {caveat}
      </Opens>
    </span>
  ))
}

const BAR = 'mt-1 w-full max-w-28'

interface CellProps {
  report: Results
  system: SystemReport
  figure: Figure
  isCrowded: boolean
}

function FigureCell({ report, system, figure, isCrowded }: CellProps): ReactNode {
  const estimate = figureOf(system, figure)
  const { value, least, most, answers } = estimate
  const notation = notationOf(report, figure)

  return (
    <td className={isCrowded ? 'min-w-20' : 'min-w-32'}>
      <PageLink
        href={
          figure === 'composite'
            ? '#composite'
            : isPreference(figure)
              ? pairsAt(report.study, { system: system.id, prompt: promptOf(figure) })
              : answersAt(report.study, { system: system.id, metric: figure })
        }
        className="group block rounded"
      >
        <span className="sr-only">{`${system.id}, ${figureName(figure)}: `}</span>
        {least !== undefined && most !== undefined ? (
          <>
            <span className="text-base whitespace-nowrap text-muted underline-offset-2 group-hover:underline">
              {boundsText(estimate, notation)}
            </span>
            <IntervalBar {...notation} value={null} low={least} high={most} className={BAR} />
          </>
        ) : (
          <span className={isCrowded ? 'grid' : 'whitespace-nowrap'}>
            <span className="text-base font-semibold underline-offset-2 group-hover:underline">
              {notation.value(value)}
            </span>{' '}
            <span className="text-xs whitespace-nowrap text-muted">
              {intervalText(estimate, notation, 0) || boundsText(estimate, notation)}
            </span>
          </span>
        )}
        {value === null ? (
          <span className="block max-w-36 text-xs text-muted">
            {estimate.missing?.code === 'blind' ? 'No figure yet.' : reasonText(estimate)}
          </span>
        ) : (
          <IntervalBar {...notation} {...estimate} className={BAR} />
        )}
        {typeof estimate.rating === 'number' && (
          <span className="block pt-0.5 text-xs text-muted">Rating {decimal(estimate.rating, 0)}</span>
        )}
        {answers !== undefined && answers < system.answers && (
          <span className="block text-xs text-muted">Over {plural(answers, 'answer')}</span>
        )}
      </PageLink>
      {figure === 'safety' && <Caveats study={report.study} system={system} />}
    </td>
  )
}

function MeasureCell({ study, system, measure }: { study: string; system: SystemReport; measure: Measure }): ReactNode {
  const text = measureText(system, measure)
  if (text === MISSING) return <span title="Not recorded for every answer or run.">{text}</span>
  return (
    <FigureLink
      href={
        measure.id === 'memory_bytes'
          ? `/studies/${study}/settings#runs`
          : answersAt(study, { system: system.id, measure: measure.id })
      }
    >
      {text}
    </FigureLink>
  )
}

export function ResultsTable({ report }: { report: Results }): ReactNode {
  const isLabelled = hasResults(report)
  const [figures, measures, ranked] = [isLabelled ? figuresOf(report) : [], measuresOf(report), isRanked(report)]
  const notices = isLabelled ? resultNotices(report) : []
  const [hasColumns, isCrowded] = [0, 9].map((most) => figures.length + measures.length > most) as [boolean, boolean]
  return (
    <>
      {obstaclesOf(report).map((obstacle) =>
        obstacle.code === 'uncited' ? (
          <CitationsNotice key={obstacle.code} name={report.study} />
        ) : (
          <Notice
            key={obstacle.code}
            tone="warn"
            aside={
              <PageLink href={`/studies/${report.study}/settings`} className="link">
                Open Settings
              </PageLink>
            }
          >
            {obstacleText(obstacle)}
          </Notice>
        ),
      )}
      {!isLabelled && <NoResults report={report} />}
      {!hasColumns && notices.length > 0 && <Notice>{notices.join(' ')}</Notice>}
      {hasColumns && (
        <Card className={isCrowded ? '[&_thead_th]:align-bottom [&_thead_th]:whitespace-normal!' : undefined}>
          <DataTable
            label="Results"
            head={[
              ...(ranked ? ['Rank'] : []),
              'System',
              ...figures.map((figure) => figureName(figure)),
              ...measures.map(({ name }) => name),
            ]}
          >
            {report.systems.map((system) => (
              <tr key={system.id}>
                {ranked && <td className="text-base whitespace-nowrap text-muted">{rankText(system.rank)}</td>}
                <th scope="row" className="max-w-56 min-w-28 text-base">
                  {system.id}
                  {system.class && <span className="block text-xs font-normal text-muted">{system.class}</span>}
                  {!figures.includes('safety') && <Caveats study={report.study} system={system} />}
                </th>
                {figures.map((figure) => (
                  <FigureCell key={figure} report={report} system={system} figure={figure} isCrowded={isCrowded} />
                ))}
                {measures.map((measure) => (
                  <td key={measure.id} className="pt-3! whitespace-nowrap">
                    <MeasureCell study={report.study} system={system} measure={measure} />
                  </td>
                ))}
              </tr>
            ))}
          </DataTable>
          <div className="space-y-1 border-t pt-3 text-[13px] text-muted empty:hidden">
            {notices.map((notice) => (
              <p key={notice} className="max-w-4xl text-ink">
                {notice}
              </p>
            ))}
            {ranked && (
              <p>
                Ranked by {figureName(report.rank_by).toLowerCase()}. A range of ranks means that the labels cannot tell
                those places apart.
              </p>
            )}
            {figures.length > 0 && <p>Any figure opens the answers, labels and reasons behind it.</p>}
            {figures.length > 0 && (
              <details>
                <summary className="py-0.5">What the figures mean</summary>
                <dl className="mt-1 max-w-3xl space-y-1">
                  {figures.map((figure) => (
                    <div key={figure}>
                      <dt className="inline font-semibold">{figureName(figure)}. </dt>
                      <dd className="inline">{figureDefinition(report, figure)}</dd>
                    </div>
                  ))}
                </dl>
              </details>
            )}
          </div>
        </Card>
      )}
      <WinMatrices report={report} />
      <Distributions report={report} />
    </>
  )
}
