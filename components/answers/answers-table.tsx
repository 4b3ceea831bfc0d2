import { clsx } from 'clsx'
import type { ReactNode } from 'react'
import type { AnswerList, AnswerStatus } from '@/lib/contracts/pages'
import type { Opening } from '@/lib/domain/behind'
import { partHead } from '@/lib/present/behind/names'
import { fallsShort, partText } from '@/lib/present/behind/working'
import { listOf } from '@/lib/present/wording'
import { PageLink } from '../ui/button'
import { Badge } from '../ui/marks'
import { ListTable, withQuery } from '../ui/table'

export const STATUS_NAMES: Record<AnswerStatus, string> = {
  waiting: 'In review',
  disputed: 'Disputed',
  decided: 'Decided',
  failed: 'Failed',
  unsampled: 'Not in the sample',
}
const TONES = { waiting: 'plain', disputed: 'warn', decided: 'good', failed: 'warn', unsampled: 'plain' } as const

const HIDDEN = <span className="text-muted">Hidden</span>

export function AnswersTable({
  name,
  list: { rows, figure },
  opening,
}: {
  name: string
  list: AnswerList
  opening: Opening
}): ReactNode {
  const head = figure && partHead(figure.kind, opening)

  return (
    <ListTable
      label="Answers"
      head={['Question and answer', ...(head ? [head] : []), 'Status', 'System']}
      rows={rows.map(({ key, question, excerpt, status, runs, part }, at) => [
        at,
        <PageLink
          key="open"
          href={withQuery(`/studies/${name}/answers/${key}`, {
            system: part || opening.system ? runs?.[0]?.system : undefined,
          })}
          className="group block rounded"
        >
          <span dir="auto" className="line-clamp-1 font-semibold group-hover:underline">
            {question}
          </span>
          <span dir="auto" className="line-clamp-2 text-muted">
            {excerpt || 'No text.'}
          </span>
        </PageLink>,
        ...(head
          ? [
              <span
                key="part"
                className={clsx(
                  'inline-block whitespace-pre sm:min-w-32',
                  fallsShort(figure.kind, opening, part!) && 'font-semibold text-warn',
                )}
              >
                {partText(figure.kind, opening, part!, figure)}
              </span>,
            ]
          : []),
        status ? (
          <Badge key="status" tone={TONES[status]}>
            {STATUS_NAMES[status]}
          </Badge>
        ) : (
          HIDDEN
        ),
        runs ? (
          <span key="runs" className="inline-block sm:min-w-40">
            {listOf(
              runs.map((run) => (run.seed ? `${run.system} (seed ${run.seed})` : run.system)),
              3,
            )}
          </span>
        ) : (
          HIDDEN
        ),
      ])}
    />
  )
}
