import { setTimeout } from 'node:timers/promises'
import type { Reply } from '../../contracts/routes'
import { gateLine } from '../../present/gates'
import { count } from '../../present/wording'
import { print, printJson, warn } from '../output'
import { runOperation } from '../run-operation'

const POLL_MS = 2000

const progressOf = ({ reviews, disputes }: Reply<'status'>): string =>
  `${count(reviews.done)} of ${count(reviews.of)} reviews done, ${count(disputes!.resolved)} of ${count(disputes!.of)} disputes resolved`

const isDone = ({ reviews, disputes }: Reply<'status'>): boolean =>
  reviews.done === reviews.of && disputes!.resolved === disputes!.of

export async function status(name: string, { json, wait }: { json?: boolean; wait?: boolean }): Promise<void> {
  let now = await runOperation('readStatus', { name })
  for (let said = ''; wait && !isDone(now); now = await runOperation('readStatus', { name })) {
    if (said !== progressOf(now)) warn(`${(said = progressOf(now))}…`)
    await setTimeout(POLL_MS)
  }
  if (json) printJson(now)
  else
    print(
      `${name}: ${now.status}. ${progressOf(now)}.`,
      ...now.gates!.filter(({ passed }) => !passed).map((gate) => `  ${gateLine(gate)}`),
    )
  process.exitCode = now.status === 'official' ? 0 : 1
}
