import { createBirpc } from 'birpc'
import v8 from 'node:v8'
import { MessageChannel } from 'node:worker_threads'
import Tinypool from 'tinypool'
import { Problem } from '../../domain/problem'
import { database } from '../db/database'
import { setJobRunner } from './heavy'
import { lend } from './lent-database'
import { valueIn } from './outcome'

/**
 * On a large machine V8 lets a heap grow to four times what is live before it collects. That is quicker for a heavy
 * operation, and a waste in between. The setting is one for all threads.
 */
const keepHeapSmall = (isOn: boolean): void => v8.setFlagsFromString(`--heap-growing-percent=${isOn ? 40 : 0}`)

/** Sends heavy operations to threads that run the bundled `worker.ts`. Gives the way to stop them. */
export async function startPool(workerFile: string): Promise<() => Promise<void>> {
  const { driver, isEmbedded } = database()
  const adapter = await driver.connect()
  const pool = new Tinypool({
    filename: workerFile,
    workerData: { isEmbedded },
    minThreads: 1,
    maxThreads: 4,
    idleTimeout: 5000,
    useAtomics: false,
    resourceLimits: { maxYoungGenerationSizeMb: 192 },
    // Ending a thread is the one sure way to get back the memory that a large study took.
    maxMemoryLimitBeforeRecycle: 100 * 2 ** 20,
  })
  let running = 0
  keepHeapSmall(true)
  setJobRunner(async (job, onProgress) => {
    const { port1, port2 } = new MessageChannel()
    const { loan, recall } = lend(adapter)
    createBirpc(
      { ...loan, report: (step: string) => onProgress?.(step) },
      { post: (data) => port1.postMessage(data), on: (listener) => port1.on('message', listener) },
    )
    keepHeapSmall(++running === 0)
    try {
      return valueIn(await pool.run({ job, port: port2 }, { transferList: [port2] }))
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error
      throw new Problem('too_large', 'The server ran out of memory for this. Raise its --max-old-space-size.')
    } finally {
      keepHeapSmall(--running === 0)
      port1.close()
      await recall()
    }
  })
  return () => {
    setJobRunner(undefined)
    return pool.destroy()
  }
}
