import type { LastRanking } from '../../contracts/pages'
import type { Report } from '../../domain/report-schema'
import { rankingTable } from '../../present/ranking'
import { isRanked } from '../../present/results-table'
import type { Person } from '../access/actor'
import { readStudy } from '../access/scope'
import { wouldUnblind } from '../sight/downloads'
import { outlineOf } from '../store/outline'

/** The newest official ranking that still stands and that the caller has been unblinded to, with the systems that came since. */
export const readLastRanking = (actor: Person, name: string): Promise<LastRanking | null> =>
  readStudy(actor, name, 'see_results', async (scope) => {
    const releases = await scope.tx.release.findMany({
      where: { studyId: scope.study.id, withdrawnAt: null },
      orderBy: { id: 'desc' },
    })
    for (const { name: release, report: stored, createdAt } of releases) {
      const report: Report = JSON.parse(stored)
      if (
        releases.some(({ supersedes }) => supersedes === release) ||
        (await wouldUnblind(scope, createdAt)) ||
        !isRanked(report)
      )
        continue
      const systems = new Set((await outlineOf(scope)).runs.map(({ system }) => system))
      return {
        release,
        frozenAt: createdAt.toISOString(),
        table: rankingTable(report, [...systems]),
      }
    }
    return null
  })
