import { createBirpc } from 'birpc'
import type { MessagePort } from 'node:worker_threads'
import type { Download } from '../../contracts/routes'
import { installClient } from '../db/client'
import type { About } from '../db/database'
import { runJob, type Job, type Signals } from './heavy'
import { borrow, type Loan } from './lent-database'
import { outcomeOf, type Outcome } from './outcome'
import { withProgress } from './progress'

type Server = Loan & Signals

let server: Server
const about: About = process.__tinypool_state__.workerData
installClient(
  borrow(() => server, about.schema),
  about,
)

const isDownload = (value: unknown): value is Download => value instanceof Object && 'filename' in value

async function run(job: Job): Promise<unknown> {
  const value = await runJob(job)
  if (!isDownload(value)) return value
  await server.startDownload(value.filename)
  // A view would take all the buffer behind it across.
  for await (const part of value.body) await server.sendPart(new Uint8Array(part))
}

export default function work({ job, port }: { job: Job; port: MessagePort }): Promise<Outcome> {
  server = createBirpc<Server>(
    {},
    {
      post: (data) => port.postMessage(data),
      on: (listener) => port.on('message', listener),
      eventNames: ['report'],
      timeout: -1,
    },
  )
  return outcomeOf(() => withProgress(server.report, () => run(job)))
}
