import type { Input } from '../../contracts/routes'
import { hasPairs } from '../../domain/checks'
import { sameValue } from '../../domain/collections'
import { runKeepsOutcomes } from '../../domain/outcomes/restate'
import { Problem } from '../../domain/problem'
import { describeRun, runKey, type Run } from '../../domain/study'
import { runSchema } from '../../folder/schemas'
import { runsChange } from '../../present/amendments'
import { requireValid } from '../../present/validation'
import type { Actor } from '../access/actor'
import { NOTHING, planChange } from '../access/plan-change'
import { readAll, sql } from '../db/database'
import { heavy } from '../jobs/heavy'
import { recordEvent } from '../store/events'
import { beginFollowing } from '../store/follow'
import { listRuns } from '../store/list-runs'
import { hasLoneSystem } from '../store/lone-system'
import { amend, recordChange } from '../store/protocol'
import { questionsToReshow } from '../store/reshow'
import { retireRuns, saveRetired } from '../store/retire'
import { refuseStale } from '../store/stale'

export const saveRun = heavy(
  'saveRun',
  (actor: Actor, { name, run: given, was, all_seeds, reason }: Input<'saveRun'>): Promise<void> => {
    return planChange(actor, name, async (early) => {
      const { tx, study } = early
      const run: Run = requireValid(runSchema, given, 'The run’s details are not valid.')
      const runs = await listRuns(early)
      const before = runs.find((other) => runKey(other) === runKey(run))
      if (!before) throw new Problem('not_found', `The study has no run of ${describeRun(run)}.`)
      refuseStale(was, before, run)
      const fields = Object.keys({ ...before, ...run }).filter((field) => !sameValue(before[field], run[field]))
      if (fields.length === 0) return NOTHING
      const questions = await tx.question.findMany({
        where: { excluded: false, studyId: study.id, name: { in: run.exposed_questions ?? [] } },
        select: { name: true },
      })
      const unknown = run.exposed_questions?.find((id) => !questions.some((question) => question.name === id))
      if (unknown) throw new Problem('invalid', `exposed_questions: there is no question "${unknown}".`)

      const edits = Object.fromEntries(fields.map((field) => [field, run[field]]))
      const chosen = all_seeds ? runs.filter(({ system }) => system === run.system) : [before]
      const edited = new Map(chosen.map((old) => [old, old === before ? run : { ...old, ...edits }]))
      const after = runs.map((old) => edited.get(old) ?? old)
      const shownAnew = fields.includes('aliases') ? await questionsToReshow(early, study.settings, after) : []
      const keepsRows = shownAnew.length === 0
      const keepsOutcomes = keepsRows && [...edited].every(([old, now]) => runKeepsOutcomes(old, now))
      const change = runsChange(edits, chosen.length > 1 ? `${run.system} at every seed` : describeRun(run))

      return async (scope) => {
        for (const [old, now] of edited) {
          const [key, row] = [{ studyId: study.id, name: runKey(now) }, JSON.stringify(now)]
          await scope.tx.run.upsert({ where: { studyId_name: key }, create: { ...key, row }, update: { row } })
          if (fields.some((field) => old[field] !== undefined && !sameValue(old[field], now[field])))
            await saveRetired(scope, [{ kind: 'runs', row: { ...old, retired_at: new Date().toISOString() } }])
        }
        await recordChange({ ...scope, keepsOutcomes, keepsRows }, change, reason, '', study.protocol)
        await beginFollowing(scope, { reshows: after }, { questions: shownAnew })
      }
    })
  },
)

export const withdrawSystem = heavy(
  'withdrawSystem',
  (actor: Actor, { name, system, reason }: Input<'withdrawSystem'>): Promise<void> => {
    return planChange(actor, name, async (early) => {
      const { tx, study } = early
      const runs = (await listRuns(early, [])).filter((run) => run.system === system)
      const leaving = await readAll<{ id: number; questionId: number }>(
        tx,
        sql`SELECT id, (SELECT "questionId" FROM "TwinSet" WHERE id = t."twinSetId") FROM "Answer" t WHERE "studyId" = ${study.id} AND system = ${system}
          ${study.staging ? sql`AND id <= ${study.staging.marks.Answer}` : sql``}`,
      )
      if (runs.length + leaving.length === 0)
        throw new Problem('not_found', `The study has no system called "${system}".`)
      return async (scope) => {
        await retireRuns(scope, runs)
        await amend({ ...scope, keepsRows: true }, `Withdrew the system ${system}.`, reason, scope.study.protocol)
        if (await hasLoneSystem(scope, system)) await recordEvent(scope, { type: 'lone_system' })
        // A vote from elsewhere can name it on a question that it has no answer to.
        const isPaired = hasPairs(study.settings.rubric)
        await beginFollowing(scope, isPaired ? { pairs: { without: system } } : {}, {
          questions: isPaired ? undefined : [],
          leaving,
        })
      }
    })
  },
)
