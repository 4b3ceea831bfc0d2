import type { Input } from '../../contracts/routes'
import { Problem } from '../../domain/problem'
import type { Gate } from '../../domain/report-schema'
import { failingGates, gatesInSight } from '../../domain/stages'
import { gateLine } from '../../present/gates'
import type { Actor } from '../access/actor'
import { readStudy, writeStudy } from '../access/scope'
import { standingFor } from './figures'
import { finish, sightOf } from './stage'

/** The gates give no system's score, so reading them is not a look at the results. */
export async function readGates(actor: Actor, name: string): Promise<Gate[]> {
  const { gates } = await standingFor(actor, name, 'see_agreement')
  return gatesInSight(gates, await readStudy(actor, name, 'see_results', sightOf))
}

/**
 * A freeze that succeeds or fails by the `adjudicated` gate alone says whether a dispute is open. So someone who is still
 * reviewing is finished first, or refused for a reason that no label decides.
 */
export async function finishToFreeze(actor: Actor, { name, official, preview }: Input<'freeze'>): Promise<void> {
  if ((await readStudy(actor, name, 'freeze', sightOf)).seesDisputes) return
  const failing = failingGates(await readGates(actor, name))
  if (failing.length > 0 && official)
    throw new Problem('gates_failed', 'The study is not official yet, so nothing was frozen.', failing.map(gateLine))
  if (failing.length === 0 && preview) throw mightBeOfficial()
  if (failing.length === 0) await writeStudy(actor, name, 'freeze', (scope) => finish(scope, 'freeze'))
}

export const mightBeOfficial = (): Problem =>
  new Problem(
    'too_late',
    'Every review is in, so this might not be a preview. Finish reviewing first, or leave the human labels out.',
  )
