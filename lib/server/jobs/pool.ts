import v8 from 'node:v8'
import Tinypool from 'tinypool'
import { createBirpc } from 'birpc'
import { PassThrough } from 'node:stream'
import { MessageChannel } from 'node:worker_threads'
import { Problem } from '../../domain/problem'
import { database } from '../db/database'
import { collectGarbage } from '../db/garbage'
import { setJobRunner, type Job, type Signals } from './heavy'
import { lend } from './lent-database'
import { valueIn } from './outcome'

/** On a large machine V8 lets a heap grow to four times what is live before it collects. The setting is one for all threads. */
const keepHeapSmall = (): void => v8.setFlagsFromString('--heap-growing-percent=100')

/** A thread that has worked is quicker than a new one, and larger. It is replaced after this long without work. */
const WARM_MS = 10_000
/** When the process has grown past this, it is replaced at once. */
const LARGE_BYTES = 2 ** 30

/** Sends heavy operations to threads that run the bundled `worker.ts`. Gives the way to stop them. */
export async function startPool(workerFile: string): Promise<() => Promise<void>> {
  const { driver, isEmbedded, schema, build } = database()
  const adapter = await driver.connect()
  const pool = new Tinypool({
    filename: workerFile,
    workerData: { isEmbedded, schema, build },
    minThreads: 1,
    maxThreads: 4,
    idleTimeout: 5000,
    useAtomics: false,
    resourceLimits: { maxYoungGenerationSizeMb: 144 },
    // Ending a thread is the one sure way to get back the memory that a large study took.
    maxMemoryLimitBeforeRecycle: 250 * 2 ** 20,
  })
  let running = 0
  let resting: NodeJS.Timeout | undefined
  function recycle(): void {
    if (running > 0) return
    void pool.recycleWorkers()
    // The main thread's heap grows during a job too, and V8 would leave it so until it was full.
    collectGarbage('all')
  }
  keepHeapSmall()

  async function run(job: Job, signals: Signals): Promise<unknown> {
    const { port1, port2 } = new MessageChannel()
    const { loan, recall } = lend(adapter)
    createBirpc(
      { ...loan, ...signals },
      { post: (data) => port1.postMessage(data), on: (listener) => port1.on('message', listener) },
    )
    running++
    try {
      return valueIn(await pool.run({ job, port: port2 }, { transferList: [port2] }))
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error
      throw new Problem('too_large', 'The server ran out of memory for this. Raise its --max-old-space-size.')
    } finally {
      running--
      clearTimeout(resting)
      resting = setTimeout(recycle, process.memoryUsage.rss() > LARGE_BYTES ? 0 : WARM_MS).unref()
      port1.close()
      await recall()
    }
  }

  setJobRunner(
    (job, onProgress) =>
      new Promise((resolve, reject) => {
        // It buffers for a slow reader, since the file is far smaller than the study that the thread holds meanwhile.
        let body: PassThrough | undefined
        run(job, {
          report: (step) => onProgress?.(step),
          startDownload: (filename) => resolve({ filename, body: (body = new PassThrough().on('error', reject)) }),
          sendPart: (part) => void body!.write(part),
        }).then(
          (value) => (body ? body.end() : resolve(value)),
          (error: Error) => (body ? body.destroy(error) : reject(error)),
        )
      }),
  )
  return () => {
    setJobRunner(undefined)
    clearTimeout(resting)
    return pool.destroy()
  }
}
