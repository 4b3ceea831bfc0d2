import { use, useEffect, useState, useSyncExternalStore } from 'react'
import { Desk } from '@/lib/client/desk'
import type { Item, WorkRoutes } from '@/lib/client/work-routes'
import { SeatContext } from '../work/seat'

/** How many changes this browser has, from any of its tabs, that the server does not. */
export function useUnsaved<T extends Item>(routes: WorkRoutes<T>): number {
  const seat = use(SeatContext)!
  const [desk] = useState(() => new Desk(routes, seat, false))
  useEffect(() => desk.connect(), [desk])
  const { revisions, unsent } = useSyncExternalStore(desk.subscribe, desk.getState)
  return revisions.length + unsent
}
