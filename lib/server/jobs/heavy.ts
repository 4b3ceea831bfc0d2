import { progressListener, type ProgressListener } from './progress'

export interface Job {
  name: string
  args: unknown[]
}

/** What a running job can tell the main thread. A download is sent as it is made. */
export interface Signals {
  report: ProgressListener
  startDownload: (filename: string) => void
  sendPart: (part: Uint8Array) => void
}

type JobRunner = (job: Job, onProgress: ProgressListener | undefined) => Promise<unknown>

// The launcher starts the threads, and Next's separately bundled pages and routes find them here.
const shared = globalThis as { secondreadRunner?: JobRunner }
const operations = new Map<string, (...args: never[]) => unknown>()

export function setJobRunner(runner: JobRunner | undefined): void {
  shared.secondreadRunner = runner
}

/**
 * Marks an operation whose work grows with the study. A server runs it on another thread, so that it goes on answering
 * reviewers, and gets the memory back afterwards. Arguments and result must be plain data or a download, and `lib/cli/worker.ts` must import
 * the operation's file.
 */
export function heavy<Args extends unknown[], T>(
  name: string,
  operation: (...args: Args) => T | Promise<T>,
): (...args: Args) => Promise<T> {
  operations.set(name, operation as (...args: never[]) => unknown)
  return async (...args) =>
    shared.secondreadRunner
      ? (shared.secondreadRunner({ name, args }, progressListener()) as Promise<T>)
      : operation(...args)
}

export const runJob = ({ name, args }: Job): unknown => operations.get(name)!(...(args as never[]))
