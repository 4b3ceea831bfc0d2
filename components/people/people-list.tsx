import type { ReactNode } from 'react'
import { count } from '@/lib/present/wording'
import { FilterForm } from '../forms/filter-form'
import { Button } from '../ui/button'
import { Input } from '../ui/fields'
import { Pager } from '../ui/table'

export type PeopleQuery = Record<string, string | undefined>

const PAGE = 25

/** One box for all of a page's lists, once any of them has a second page. */
export function FindPerson({ query, lists }: { query: PeopleQuery; lists: unknown[][] }): ReactNode {
  if (!query.find && lists.every(({ length }) => length <= PAGE)) return null
  return (
    <FilterForm className="flex max-w-lg items-end gap-3">
      <Input label="Find a person" name="find" type="search" defaultValue={query.find} className="flex-1" />
      <Button type="submit" className="min-h-[38px]">
        Find
      </Button>
    </FilterForm>
  )
}

interface Props<T> {
  /** Its page's name in the address. */
  of: string
  query: PeopleQuery
  people: T[]
  /** What someone can be found by. */
  namesOf: (person: T) => (string | null)[]
  children: (people: T[]) => ReactNode
}

/** One page of those who match the search. */
export function PeopleList<T>({ of, query, people, namesOf, children }: Props<T>): ReactNode {
  const wanted = query.find?.trim().toLowerCase() ?? ''
  const found = people.filter((person) => namesOf(person).join('\n').toLowerCase().includes(wanted))
  const last = Math.ceil(found.length / PAGE)
  const page = Math.min(Math.max(1, Number.parseInt(query[of] ?? '') || 1), last)
  if (found.length === 0) return <p className="text-muted">Nobody here matches “{query.find}”.</p>
  return (
    <>
      {children(found.slice((page - 1) * PAGE, page * PAGE))}
      {last > 1 && (
        <div className="mt-3 flex flex-wrap items-center justify-between gap-3 text-muted">
          {count((page - 1) * PAGE + 1)}–{count(Math.min(page * PAGE, found.length))} of {count(found.length)}
          <Pager of={of} page={page} hasMore={page < last} query={query} />
        </div>
      )}
    </>
  )
}

export function PersonName({
  name,
  note,
  children,
}: {
  name: ReactNode
  note?: string
  children?: ReactNode
}): ReactNode {
  return (
    <>
      <bdi className="font-semibold">{name}</bdi> {note && <span className="text-muted">({note})</span>}
      {children && <span className="block text-[13px] text-muted">{children}</span>}
    </>
  )
}
