import { useCallback, useSyncExternalStore } from 'react'

/** Below Tailwind's `lg`, where the page is one column. */
export const NARROW = '(width < 64rem)'
export const TOUCH = `${NARROW}, (pointer: coarse)`

/** For components that are drawn only in the browser. */
export function useMedia(query: string): boolean {
  const subscribe = useCallback(
    (listener: () => void) => {
      const list = matchMedia(query)
      list.addEventListener('change', listener)
      return () => list.removeEventListener('change', listener)
    },
    [query],
  )
  return useSyncExternalStore(subscribe, () => matchMedia(query).matches)
}
