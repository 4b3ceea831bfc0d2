import type { Input } from '../../contracts/routes'
import { Problem } from '../../domain/problem'
import type { Actor } from '../access/actor'
import { planChange } from '../access/plan-change'
import { heavy } from '../jobs/heavy'
import { included } from '../store/load-question'
import { loadStudy } from '../store/load-study'
import { amend, protocolWith } from '../store/protocol'
import { retire, retiredRows, saveRetired, withoutExposure } from '../store/retire'
import { updateRows } from '../store/rows'
import type { Scope } from '../store/scope'
import { forgetCounts, settle } from '../store/settle'
import { followWithPairs } from '../store/write-pairs'

async function exclude(scope: Scope, id: string, reason: string, protocol: string | null): Promise<void> {
  const { tx, study } = scope
  const found = await tx.question.findFirst({ where: included(scope, { name: id }).where })
  if (!found) throw new Problem('not_found', `The study has no question "${id}".`)
  if (!(await tx.question.findFirst(included(scope, { id: { not: found.id } }))))
    throw new Problem('invalid', 'A study needs at least one question.')
  const stored = await loadStudy(scope, found.id)
  const { answers } = stored
  await saveRetired(scope, retiredRows('questions', [stored.questions[0]!.question]))
  await retire(
    scope,
    stored,
    answers.map((answer) => ({ answer, isInherited: false, judges: answer.judges })),
  )
  await followWithPairs(scope, [found.id], { isGone: () => true })
  await tx.question.update({ where: { id: found.id }, data: { excluded: true } })
  await tx.flag.updateMany({ where: { questionId: found.id }, data: { closed: true } })
  const runs = await tx.run.findMany({ where: { studyId: study.id } })
  await updateRows(
    tx,
    'Run',
    runs.map((run) => ({ id: run.id, row: JSON.stringify(withoutExposure(JSON.parse(run.row), [id])) })),
  )
  await settle(
    scope,
    answers.map(({ set }) => set.id),
  )
  await forgetCounts(scope)
  await amend({ ...scope, keepsRows: true }, `Excluded question ${id}, for every system.`, reason, protocol)
}

/** Takes a question out for every system alike. It goes to `retired/`, with its answers and their labels. */
export const excludeQuestion = heavy(
  'excludeQuestion',
  (actor: Actor, { name, question, reason }: Input<'excludeQuestion'>): Promise<void> =>
    planChange(actor, name, async (before) => {
      const protocol = await protocolWith(before, before.study.settings, (one) => (one.id === question ? [] : one))
      return (scope) => exclude(scope, question, reason, protocol)
    }),
)
