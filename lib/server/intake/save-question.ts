import type { Input } from '../../contracts/routes'
import type { Question } from '../../domain/study'
import { emptyFolder } from '../../folder/parse'
import { questionSchema } from '../../folder/schemas'
import { requireValid } from '../../present/validation'
import type { Actor } from '../access/actor'
import { manageStudy } from '../access/scope'
import { included, loadQuestion } from '../store/load-question'
import { planReopening, requireConsent } from '../store/plan-reopening'
import { recordChange } from '../store/protocol'
import { reopen } from '../store/reopen'
import { reshowAnswers } from '../store/reshow'
import { refuseStale } from '../store/stale'
import { planImport } from './plan-import'
import { isSampleKnown, refuseRedraw } from './sample-rules'
import { writePlan } from './write-plan'

/** An edit is an import of one question, under the same rules. */
export function saveQuestion(
  actor: Actor,
  { name, question: given, was, reason, reopen: consents }: Input<'saveQuestion'>,
): Promise<void> {
  return manageStudy(actor, name, async (scope) => {
    const question: Question = requireValid(questionSchema, given, 'The question is not valid.')
    const stored = await loadQuestion(scope, question.id)
    refuseStale(was, stored.questions[0]!.question, question)
    // Its cluster may have other questions, whose panel it has to share.
    const all = await scope.tx.question.findMany(included(scope))
    stored.questions = all.map(({ id, row }) => ({ id, question: JSON.parse(row) }))
    const folder = { ...emptyFolder(), questions: [question] }
    folder.faults.locate(question, `question ${question.id}`)
    const plan = planImport(stored, folder, scope.study, false)
    if (plan.questions.changed.length === 0) return
    if (await isSampleKnown(scope)) refuseRedraw(stored, plan.questions.changed)
    const reopening = planReopening(stored, scope.study.settings, plan.questions.changed)
    requireConsent(reopening, consents)
    await writePlan(scope, stored, plan, { retired: [], amendments: [] })
    await recordChange(scope, plan.questions.changes.join(' '), reason, reopening.summary)
    await reopen(scope, reopening)
    await reshowAnswers(scope, plan.questions.changed[0]!.id)
  })
}
