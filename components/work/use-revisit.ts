import { useEffect, useState } from 'react'
import type { Desk } from '@/lib/client/desk'
import type { Letter } from '@/lib/client/outbox'
import type { Item, Past } from '@/lib/client/work-routes'

export interface Revisit<T extends Item> {
  /** What is on screen in place of the queue's first. */
  past?: Past<T> & { isRefused?: boolean }
  note?: string
  back: () => void
  open: (id: string) => void
  reopen: (letter: Letter<T>) => void
  leave: () => void
}

const NOTE_MS = 4000

export function useRevisit<T extends Item>(desk: Desk<T>, first: string | undefined): Revisit<T> {
  const [past, setPast] = useState<Revisit<T>['past']>()
  const [note, setNote] = useState<string>()
  const explain = (error: Error): void => setNote(error.message)

  useEffect(() => {
    if (!first) return
    desk.open(first).then(setPast, explain)
    history.replaceState(history.state, '', location.pathname)
  }, [desk, first])
  useEffect(() => {
    const timer = setTimeout(() => setNote(undefined), NOTE_MS)
    return () => clearTimeout(timer)
  }, [note])

  return {
    past,
    note,
    back: () =>
      void desk
        .before(past?.item.id)
        .then((found) => (found ? setPast(found) : setNote('You have submitted nothing before this.')), explain),
    open: (id) => void desk.open(id).then(setPast, explain),
    reopen({ item, draft, action }) {
      if (action === 'submit') return setPast({ item, draft, revisable: true, isUnsent: true, isRefused: true })
      desk.open(item.id).then((now) => setPast(now.revisable ? { ...now, draft, isRefused: true } : now), explain)
    },
    leave: () => setPast(undefined),
  }
}
