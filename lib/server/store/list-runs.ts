import { runsOf, type Run, type RunName } from '../../domain/study'
import { answeredRuns } from './outline'
import type { Scope } from './scope'

/** Every published run that has a row or an answer. */
export async function listRuns(scope: Scope, answered?: RunName[]): Promise<Run[]> {
  const where = { studyId: scope.study.id, id: { lte: scope.study.staging?.marks.Run } }
  const runs = await scope.tx.run.findMany({ where, orderBy: { id: 'asc' } })
  return runsOf({ runs: runs.map(({ row }) => JSON.parse(row)), answers: answered ?? (await answeredRuns(scope)) })
}
