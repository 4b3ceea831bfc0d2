import { useSyncExternalStore } from 'react'

const never = (): (() => void) => () => undefined

/** False on the server and while hydrating, which know neither the reader's time zone nor their storage. */
export const useIsInBrowser = (): boolean =>
  useSyncExternalStore(
    never,
    () => true,
    () => false,
  )
