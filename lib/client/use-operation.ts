import { useMutation, type UseMutationResult } from '@tanstack/react-query'
import { useRouter } from 'next/navigation'
import { useTransition } from 'react'
import type { RouteName } from '../contracts/paths'
import type { Reply, Sent } from '../contracts/routes'
import { call, download, type ApiError } from './api'

const DOWNLOADS: RouteName[] = ['export', 'exportLabels', 'exportResults', 'exportPeople', 'downloadRelease']

type Operation<R extends RouteName> = UseMutationResult<Reply<R>, ApiError, Sent<R>> & { isRedrawing: boolean }

/** Calls a route, then has the server draw the page again. `destination` is where to go instead. */
export function useOperation<R extends RouteName>(route: R, destination?: string): Operation<R> {
  const router = useRouter()
  const [isRedrawing, redraw] = useTransition()
  const operation = useMutation<Reply<R>, ApiError, Sent<R>>({
    networkMode: 'always',
    mutationFn: (input) => (DOWNLOADS.includes(route) ? (download(route, input) as never) : call(route, input)),
    onSuccess: () => {
      if (destination) router.push(destination)
      redraw(router.refresh)
    },
    onError: ({ code }) => code === 'stale' && redraw(router.refresh),
  })
  return { ...operation, isRedrawing }
}
