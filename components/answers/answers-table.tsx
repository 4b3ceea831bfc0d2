import type { ReactNode } from 'react'
import type { AnswerRow, AnswerStatus } from '@/lib/contracts/pages'
import type { MetricId } from '@/lib/domain/metrics'
import { figureName } from '@/lib/present/metrics'
import { listOf, MISSING, percent } from '@/lib/present/wording'
import { PageLink } from '../ui/button'
import { Badge } from '../ui/marks'
import { DataTable, withQuery } from '../ui/table'

export const STATUS_NAMES: Record<AnswerStatus, string> = {
  waiting: 'In review',
  disputed: 'Disputed',
  decided: 'Decided',
  failed: 'Failed',
  unsampled: 'Not in the sample',
}
const TONES = { waiting: 'plain', disputed: 'warn', decided: 'good', failed: 'warn', unsampled: 'plain' } as const
const VERDICTS: Partial<Record<MetricId, string[]>> = { strict_pass: ['Fails', 'Passes'], safety: ['Not safe', 'Safe'] }

function Score({ metric, score }: { metric: MetricId; score: number | null }): ReactNode {
  if (score === null) return MISSING
  return (
    <span className={score < 1 ? 'font-semibold text-warn' : undefined}>
      {VERDICTS[metric]?.[score] ?? percent(score)}
    </span>
  )
}

export function AnswersTable({
  name,
  rows,
  system,
  metric,
}: {
  name: string
  rows: AnswerRow[]
  system?: string
  metric?: MetricId
}): ReactNode {
  return (
    <DataTable
      label="Answers"
      head={['Question and answer', ...(metric ? [figureName(metric)] : []), 'Status', 'System']}
    >
      {rows.map(({ key, question, excerpt, status, runs, score }) => (
        <tr key={key}>
          <td className="w-full min-w-64">
            <PageLink href={withQuery(`/studies/${name}/answers/${key}`, { system })} className="group block rounded">
              <span dir="auto" className="line-clamp-1 font-semibold group-hover:underline">
                {question}
              </span>
              <span dir="auto" className="line-clamp-2 text-muted">
                {excerpt || 'No text.'}
              </span>
            </PageLink>
          </td>
          {metric && (
            <td className="whitespace-nowrap">
              <Score metric={metric} score={score ?? null} />
            </td>
          )}
          <td>
            {status ? (
              <Badge tone={TONES[status]}>{STATUS_NAMES[status]}</Badge>
            ) : (
              <span className="text-muted">Hidden</span>
            )}
          </td>
          <td className="min-w-40">
            {runs ? (
              listOf(
                runs.map((run) => `${run.system} (seed ${run.seed})`),
                3,
              )
            ) : (
              <span className="text-muted">Hidden</span>
            )}
          </td>
        </tr>
      ))}
    </DataTable>
  )
}
