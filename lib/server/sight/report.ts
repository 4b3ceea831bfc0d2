import type { Input } from '../../contracts/routes'
import type { Results } from '../../domain/report-schema'
import { FULL_SIGHT, withoutOpenCounts, type Sight } from '../../domain/stages'
import { worded, type Worded } from '../../present/report'
import { hasResults } from '../../present/results-table'
import type { Actor } from '../access/actor'
import { writeStudy } from '../access/scope'
import { rareEvents, recordEvent } from '../store/events'
import type { MemberScope } from '../store/scope'
import { figuresFor, type Figures } from './figures'
import { readGates } from './gates'
import { sightOf, unblindIfDone, unseenSince } from './stage'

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

/** Human labels count only on the answers that the caller is unblinded to. */
export async function figuresInSight(actor: Actor, name: string): Promise<{ figures: Figures; sight: Sight }> {
  let sight = FULL_SIGHT
  const figures = await figuresFor(actor, name, 'see_results', async (scope) => {
    const { isBlind, through } = (sight = await sightOf(scope))
    if (!isBlind || through === 0) return isBlind ? 'none' : 'all'
    const unseen = new Map((await unseenSince(scope as MemberScope)).map(({ id, isSampled }) => [id, isSampled]))
    return { has: (item) => item <= through && !unseen.has(item), isNewToSample: (item) => !!unseen.get(item) }
  })
  return { figures, sight }
}

export async function lookAtResults(actor: Actor, name: string): Promise<{ figures: Figures; report: Results }> {
  const { figures, sight } = await figuresInSight(actor, name)
  const { agreement: _agreement, ...results } = figures.report
  if (hasResults(results)) await noteLook(actor, name)
  if (!sight.isBlind) return { figures, report: results }
  const report = { ...results, gates: await readGates(actor, name) }
  return { figures, report: figures.settings.rubric.citations ? withoutOpenCounts(report) : report }
}

/** A page asks before it moves anyone, so only a script that `mayUnblind` is moved. */
export async function readReport(actor: Actor, { name }: Input<'report'>, mayUnblind = true): Promise<Worded<Results>> {
  if (mayUnblind) await writeStudy(actor, name, 'see_results', unblindIfDone)
  return worded((await lookAtResults(actor, name)).report)
}
