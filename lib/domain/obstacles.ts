import { figureOf, figuresOf } from './figures'
import type { Figure } from './metrics'
import type { Results } from './report-schema'

export type Obstacle =
  { code: 'uncited' } | { code: 'no_figure' } | { code: 'unrankable'; figure: Figure; systems: string[] }

/** Why a study cannot be frozen officially even once its gates pass. No further label would mend these. */
export function obstaclesOf(report: Results): Obstacle[] {
  const { systems, rank_by, status } = report
  // Such a study gives shares and never asked for a ranking, so it hears of this only once nothing else is in the way.
  if (systems.length > 0 && figuresOf(report).length === 0) return status === 'official' ? [{ code: 'no_figure' }] : []
  const lacking = (figure: Figure): string[] =>
    systems.filter((system) => figureOf(system, figure).missing?.code === 'nothing').map(({ id }) => id)
  // Citation recall applies exactly where the rubric asks for citations, and support only where an answer has one.
  const isUncited =
    lacking('citation_support').length === systems.length && lacking('citation_recall').length < systems.length
  const unranked =
    status === 'official'
      ? systems.filter((system) => figureOf(system, rank_by).value === null).map(({ id }) => id)
      : lacking(rank_by)
  return [
    ...(isUncited ? [{ code: 'uncited' as const }] : []),
    ...(unranked.length ? [{ code: 'unrankable' as const, figure: rank_by, systems: unranked }] : []),
  ]
}
