import type { Input } from '../../contracts/routes'
import { Problem } from '../../domain/problem'
import type { Actor } from '../access/actor'
import { manageStudy } from '../access/scope'
import { heavy } from '../jobs/heavy'
import { loadStudy } from '../store/load-study'
import { amend } from '../store/protocol'
import { retire, retiredRows, saveRetired, withoutExposure } from '../store/retire'
import { updateRows } from '../store/rows'
import { forgetCounts, settle } from '../store/settle'
import { followWithPairs } from '../store/write-pairs'

/** Takes a question out for every system alike. It goes to `retired/`, with its answers and their labels. */
export const excludeQuestion = heavy(
  'excludeQuestion',
  (actor: Actor, { name, question: id, reason }: Input<'excludeQuestion'>): Promise<void> => {
    return manageStudy(actor, name, async (scope) => {
      const { tx, study } = scope
      const stored = await loadStudy(scope)
      const found = stored.questions.find(({ question }) => question.id === id)
      if (!found) throw new Problem('not_found', `The study has no question "${id}".`)
      if (stored.questions.length === 1) throw new Problem('invalid', 'A study needs at least one question.')
      const answers = stored.answers.filter(({ raw }) => raw.question === id)
      await saveRetired(scope, retiredRows('questions', [found.question]))
      await retire(
        scope,
        stored,
        [],
        answers.map((answer) => ({ answer, isInherited: false, judges: answer.judges })),
      )
      await followWithPairs(scope, { questionId: found.id, isGone: () => true })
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
      await amend(scope, `Excluded question ${id}, for every system.`, reason)
    })
  },
)
