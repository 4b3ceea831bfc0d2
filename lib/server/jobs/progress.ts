import { AsyncLocalStorage } from 'node:async_hooks'
import { setImmediate } from 'node:timers/promises'

export type ProgressListener = (step: string) => void

const listeners = new AsyncLocalStorage<ProgressListener>()

export const withProgress = <T>(listener: ProgressListener, work: () => Promise<T>): Promise<T> =>
  listeners.run(listener, work)

export const progressListener = (): ProgressListener | undefined => listeners.getStore()

/** Tells whoever is waiting on this operation what it is doing, and gives the message a turn to leave before the work goes on. */
export async function reportProgress(step: string): Promise<void> {
  const listener = listeners.getStore()
  if (!listener) return
  listener(step)
  await setImmediate()
  await setImmediate()
}
