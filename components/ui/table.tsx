import clsx from 'clsx'
import type { ReactNode } from 'react'
import { MISSING } from '@/lib/present/wording'
import { ButtonLink } from './button'

/** Scrolls sideways on a phone, where a keyboard can reach it too. */
export function DataTable({
  label,
  head,
  className,
  children,
}: {
  label: string
  head: ReactNode[]
  className?: string
  children: ReactNode
}): ReactNode {
  return (
    <div role="group" aria-label={label} tabIndex={0} className="relative overflow-x-auto">
      <table className={clsx('data-table', className)}>
        <thead>
          <tr>
            {head.map((name, at) => (
              <th key={at} scope="col">
                {name || <span className="sr-only">Actions</span>}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  )
}

export type ListRow = [key: string | number, ...cells: ReactNode[]]

/** A table of people or things, each named by its first cell. On a phone, its other cells wrap below that. */
export function ListTable({ label, head, rows }: { label: string; head: string[]; rows: ListRow[] }): ReactNode {
  return (
    <DataTable label={label} head={head} className="list-table">
      {rows.map(([key, first, ...cells]) => (
        <tr key={key}>
          <th scope="row">{first}</th>
          {cells.map((cell, at) => (
            <td key={at} data-label={head[at + 1]} className={cell === MISSING ? 'max-sm:hidden' : undefined}>
              {head[at + 1] ? cell : cell && <div className="flex gap-x-4 sm:justify-end">{cell}</div>}
            </td>
          ))}
        </tr>
      ))}
    </DataTable>
  )
}

export function TextTable({ label, head, rows }: { label: string; head: string[]; rows: ReactNode[][] }): ReactNode {
  return (
    <DataTable label={label} head={head}>
      {rows.map((row, at) => (
        <tr key={at}>
          {row.map((cell, column) => (
            <td key={column}>{cell}</td>
          ))}
        </tr>
      ))}
    </DataTable>
  )
}

type Query = Record<string, string | number | undefined>

export const withQuery = (path: string, query: Query): string =>
  `${path}?${new URLSearchParams(Object.entries(query).flatMap(([name, value]) => (value ? [[name, String(value)]] : [])))}`

interface PagerProps {
  page: number
  hasMore: boolean
  query: Query
  /** Names the list, where a page has several. Turning it then leaves the others, and the scroll, where they are. */
  of?: string
}

export function Pager({ page, hasMore, query, of }: PagerProps): ReactNode {
  const to = (page: number, name: string): ReactNode => (
    <ButtonLink href={withQuery('', { ...query, [of ?? 'page']: page })} scroll={!of}>
      {name}
    </ButtonLink>
  )
  if (page === 1 && !hasMore) return null
  return (
    <nav aria-label={of ? `Pages of ${of}` : 'Pages'} className="flex items-center justify-center gap-4 text-muted">
      {page > 1 && to(page - 1, 'Previous')}
      Page {page}
      {hasMore && to(page + 1, 'Next')}
    </nav>
  )
}
