import { createBirpc } from 'birpc'
import type { MessagePort } from 'node:worker_threads'
import { installClient } from '../db/client'
import { withProgress } from '../progress'
import { runJob, type Job } from './heavy'
import { borrow, type Loan } from './lent-database'
import { outcomeOf, type Outcome } from './outcome'

// The files that define heavy operations.
import '../answers/search-answers'
import '../exports/export-labels'
import '../exports/export-study'
import '../imports/uploads'
import '../members/set-aside-reviews'
import '../releases/freeze-release'
import '../releases/frozen-release'
import '../results/read-results'
import '../studies/exclude-question'
import '../studies/runs'
import '../studies/settings'

type Server = Loan & { report: (step: string) => void }

let server: Server
installClient(
  borrow(() => server),
  process.__tinypool_state__.workerData.isEmbedded,
)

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
  return outcomeOf(() => withProgress(server.report, async () => runJob(job)))
}
