import type { Input } from '../../contracts/routes'
import type { Question } from '../../domain/study'
import { emptyFolder } from '../../folder/parse'
import { questionSchema } from '../../folder/schemas'
import { requireValid } from '../../present/validation'
import type { Actor } from '../access/actor'
import { planChange } from '../access/plan-change'
import { heavy } from '../jobs/heavy'
import { loadQuestion } from '../store/load-question'
import { readQuestions } from '../store/load-study'
import { planReopening, requireConsent } from '../store/plan-reopening'
import { protocolWith, recordChange } from '../store/protocol'
import { reopen } from '../store/reopen'
import { reshowAnswers } from '../store/reshow'
import type { Scope } from '../store/scope'
import { refuseStale } from '../store/stale'
import type { StoredStudy } from '../store/stored-study'
import { planImport } from './plan-import'
import { isSampleKnown, refuseRedraw } from './sample-rules'
import { writePlan } from './write-plan'

/** An edit is an import of one question, under the same rules. */
export const saveQuestion = heavy('saveQuestion', (actor: Actor, input: Input<'saveQuestion'>): Promise<void> =>
  planChange(actor, input.name, async (early) => {
    const question: Question = requireValid(questionSchema, input.question, 'The question is not valid.')
    // Its cluster may have other questions, whose panel it has to share.
    const all = (await readQuestions(early.tx, early.study.id)).map(([id, one]) => ({ id, question: one }))
    const protocol = await protocolWith(early, undefined, (one) => (one.id === question.id ? question : one))
    return (scope) => write(scope, input, question, all, protocol)
  }),
)

async function write(
  scope: Scope,
  { was, reason, reopen: consents }: Input<'saveQuestion'>,
  question: Question,
  all: StoredStudy['questions'],
  protocol: string | null,
): Promise<void> {
  const stored = await loadQuestion(scope, question.id)
  refuseStale(was, stored.questions[0]!.question, question)
  stored.questions = all
  const folder = { ...emptyFolder(), questions: [question] }
  folder.faults.locate(question, `question ${question.id}`)
  const plan = planImport(stored, folder, scope.study, false)
  if (plan.questions.changed.length === 0) return
  if (await isSampleKnown(scope)) refuseRedraw(stored, plan.questions.changed)
  const reopening = planReopening(stored, scope.study.settings, plan.questions.changed)
  requireConsent(reopening.summary, consents)
  await writePlan(scope, stored, plan, { retired: [], amendments: [] })
  await recordChange(scope, plan.questions.changes.join(' '), reason, reopening.summary, protocol)
  await reopen(scope, reopening)
  await reshowAnswers(scope, plan.questions.changed[0]!.id)
}
