import type { Input } from '../../contracts/routes'
import type { Results } from '../../domain/report-schema'
import { withoutSmallSlices } from '../../domain/small-slices'
import { worded, type Worded } from '../../present/report'
import type { Actor } from '../access/actor'
import { writeStudy } from '../access/scope'
import { rareEvents, recordEvent } from '../store/events'
import { figuresFor, type Figures } from './figures'
import { withheldSets } from './withheld'

const SAME_VISIT_MS = 10 * 60_000

/** Looking at totals unblinds nobody, but is on the record. */
export function noteLook(actor: Actor, name: string): Promise<void> {
  return writeStudy(actor, name, 'see_results', async (scope) => {
    const last = (await rareEvents(scope, 'results_viewed')).findLast(
      ({ by }) => by === (scope.member?.pseudonym ?? null),
    )
    if (!last || Date.now() - last.createdAt.getTime() > SAME_VISIT_MS)
      await recordEvent(scope, { type: 'results_viewed' })
  })
}

export async function lookAtResults(actor: Actor, name: string): Promise<{ figures: Figures; withheld: number }> {
  await noteLook(actor, name)
  let withheld = new Set<number>()
  const figures = await figuresFor(actor, name, 'see_results', async (scope) => {
    withheld = await withheldSets(scope)
    return withheld.size ? { has: (set) => !withheld.has(set) } : 'all'
  })
  return { figures, withheld: withheld.size }
}

export const forOwners = ({ report: { agreement: _agreement, ...results }, settings }: Figures): Results =>
  withoutSmallSlices(results, settings.composite)

export const readReport = async (actor: Actor, { name }: Input<'report'>): Promise<Worded<Results>> =>
  worded(forOwners((await lookAtResults(actor, name)).figures))
