'use client'

import { useRouter } from 'next/navigation'
import { useEffect, useState, useSyncExternalStore, type ReactNode } from 'react'
import { Desk, type Seat } from '@/lib/client/desk'
import { RESOLVING, REVIEWING, type Item, type WorkRoutes } from '@/lib/client/work-routes'
import { plural } from '@/lib/present/wording'
import { PageLink } from '../ui/button'
import { Notice } from '../ui/layout'
import { useIsInBrowser } from '../ui/use-is-in-browser'

function Sender<T extends Item>({
  seat,
  routes,
  page,
}: {
  seat: Seat
  routes: WorkRoutes<T>
  page: string
}): ReactNode {
  const router = useRouter()
  const [desk] = useState(() => new Desk(routes, seat, false))
  const { unsent, refused } = useSyncExternalStore(desk.subscribe, desk.getState)
  useEffect(() => desk.connect(), [desk])
  useEffect(() => {
    let before = desk.getState().unsent
    return desk.subscribe(() => {
      const now = desk.getState().unsent
      if (before > 0 && now === 0) router.refresh()
      before = now
    })
  }, [desk, router])

  const lost = refused.filter(({ refusal }) => !refusal!.isKept).length
  if (unsent + lost === 0) return null
  const link = (
    <PageLink className="link" href={`/studies/${seat.study}/${page}`}>
      {lost > 0 ? 'See why' : 'Carry on'}
    </PageLink>
  )
  return (
    <Notice tone="warn" aside={link}>
      {unsent > 0 &&
        `This browser has ${plural(unsent, 'submission')} that the server has not confirmed, and keeps trying. `}
      {lost > 0 && `The server did not accept ${plural(lost, 'submission')} from this browser.`}
    </Notice>
  )
}

/** Every page of a study sends what is still in this browser, and says so while the server's counts leave it out. */
export function UnsentNotice({ seat }: { seat: Seat }): ReactNode {
  return (
    useIsInBrowser() && (
      <>
        <Sender seat={seat} routes={REVIEWING} page="review" />
        <Sender seat={seat} routes={RESOLVING} page="adjudicate" />
      </>
    )
  )
}
