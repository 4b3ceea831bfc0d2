import type { QuestionView } from '../../contracts/pages'
import type { Input } from '../../contracts/routes'
import { askedChecksOf } from '../../domain/checks'
import { notFound } from '../../domain/problem'

import type { Question } from '../../domain/study'
import { requireValid } from '../../domain/validation'
import { emptyFolder } from '../../folder/parse'
import { questionSchema } from '../../folder/schemas'
import type { Actor, Person } from '../access/actor'
import { manageStudy, readStudy, type Scope } from '../access/scope'
import { readingView } from '../allocation/views'
import { planImport } from '../imports/plan-import'
import { labelledQuestions } from '../imports/plan-questions'
import { writePlan } from '../imports/write-plan'
import { recordChange } from './protocol'
import { planReopening, requireConsent } from './plan-reopening'
import { reopen } from './reopen'
import { reshowAnswers } from './reshow'
import { loadStudy } from './load-study'
import { outlineOf } from './outline'
import type { StoredStudy } from './stored-study'

const PAGE = 50

export interface QuestionList {
  rows: { id: string; question: string; facts: number; passages: number }[]
  total: number
  withoutFacts: number
  more: boolean
}

const included = ({ study }: Scope, more: object = {}): { where: object; orderBy: { id: 'asc' } } => ({
  where: { studyId: study.id, excluded: false, ...more },
  orderBy: { id: 'asc' },
})

export const listQuestions = (actor: Person, name: string, page: number): Promise<QuestionList> =>
  readStudy(actor, name, 'manage', async (scope) => {
    const { questions: total, withoutFacts } = await outlineOf(scope)
    const rows = await scope.tx.question.findMany({ ...included(scope), skip: (page - 1) * PAGE, take: PAGE })
    return {
      rows: rows
        .map(({ row }): Question => JSON.parse(row))
        .map(({ id, question, facts, evidence }) => ({ id, question, facts: facts.length, passages: evidence.length })),
      total,
      withoutFacts,
      more: total > page * PAGE,
    }
  })

/** The study as if it had only this question, or only its first. */
async function loadQuestion(scope: Scope, name: string | undefined): Promise<StoredStudy> {
  const found = await scope.tx.question.findFirst(included(scope, { name }))
  if (!found) throw notFound()
  return loadStudy(scope, found.id)
}

/** The answers come as a reviewer would read them, in an order that says nothing of their systems. */
export function readQuestion(actor: Person, name: string, id: string | undefined): Promise<QuestionView> {
  return readStudy(actor, name, 'manage', async (scope) => {
    const stored = await loadQuestion(scope, id)
    const found = stored.questions[0]!
    const sets = [...new Set(stored.answers.map(({ set }) => set))].filter((set) => set.reading.shown)
    return {
      question: found.question,
      previews: sets
        .sort((a, b) => a.key.localeCompare(b.key))
        .slice(0, 5)
        .map((set) =>
          readingView({
            ...found,
            reading: set.reading,
            checks: askedChecksOf(stored.settings.rubric, found.question, set.reading),
          }),
        ),
      next: (await scope.tx.question.findFirst(included(scope, { id: { gt: found.id } })))?.name ?? null,
      isAmending: scope.study.protocol !== null,
      isLabelled: labelledQuestions(stored).has(found.id),
    }
  })
}

/** An edit is an import of one question, under the same rules. */
export function saveQuestion(
  actor: Actor,
  { name, question: given, reason, reopen: consents }: Input<'saveQuestion'>,
): Promise<void> {
  return manageStudy(actor, name, async (scope) => {
    const question: Question = requireValid(questionSchema, given, 'The question is not valid.')
    const stored = await loadQuestion(scope, question.id)
    // Its cluster may have other questions, whose panel it has to share.
    const all = await scope.tx.question.findMany(included(scope))
    stored.questions = all.map(({ id, row }) => ({ id, question: JSON.parse(row) }))
    const folder = { ...emptyFolder(), questions: [question] }
    folder.faults.locate(question, `question ${question.id}`)
    const plan = planImport(stored, folder, scope.study.settings, false)
    if (plan.questions.changed.length === 0) return
    const reopening = planReopening(stored, scope.study.settings, plan.questions.changed)
    requireConsent(reopening, consents)
    await writePlan(scope, stored, plan, { retired: [], amendments: [] })
    await recordChange(scope, plan.questions.changes.join(' '), reason, reopening.summary)
    await reopen(scope, reopening)
    await reshowAnswers(scope, plan.questions.changed[0]!.id)
  })
}
