import { answerKey, runKey } from '../../domain/study'
import { execute, sql } from '../db/database'
import { twinSetRow } from '../store/item-rows'
import { moveAnswers } from '../store/move-answers'
import { retire, retireRuns } from '../store/retire'
import { insertRows, reserveIds, updateRows } from '../store/rows'
import type { Scope } from '../store/scope'
import { forgetCounts, settle } from '../store/settle'
import type { StoredSet, StoredStudy } from '../store/stored-study'
import type { PlannedSet } from '../store/twin-planner'
import { followClusters } from '../store/waves'
import { unsettledByPairs, writePairs } from '../store/write-pairs'
import type { ImportPlan } from './plan-import'
import { writeHistory, writeHumanRows, writeNames, type CarriedHistory, type Names } from './write-people'

async function writeQuestions(
  { tx, study }: Scope,
  stored: StoredStudy,
  { added, changed }: ImportPlan['questions'],
  ids: number[],
): Promise<Map<string, number>> {
  const rows = added.map((question, at) => ({
    id: ids[at]!,
    studyId: study.id,
    name: question.id,
    row: JSON.stringify(question),
  }))
  await insertRows(tx, 'Question', rows)
  if (changed.length > 0) {
    const which = sql`ANY(${changed.map(({ id }) => id)}::int[])`
    await execute(
      tx,
      sql`UPDATE "Question" SET earlier = CASE earlier WHEN '[]' THEN '[' ELSE left(earlier, -1) || ',' END || row || ']' WHERE id = ${which}`,
    )
    // What is a marker, and so no sentence, depends on the evidence.
    await execute(tx, sql`UPDATE "TwinSet" SET sentences = NULL WHERE "questionId" = ${which}`)
  }
  await updateRows(
    tx,
    'Question',
    changed.map(({ id, question }) => ({ id, row: JSON.stringify(question) })),
  )
  return new Map([
    ...stored.questions.map(({ id, question }) => [question.id, id] as const),
    ...rows.map(({ id, name }) => [name, id] as const),
  ])
}

const movedIn = (plan: ImportPlan): ImportPlan['answers'] =>
  plan.answers.filter((answer) => answer.stored && answer.stored.set !== answer.set.stored)

/** The stored twin sets whose answers, pairs or labels are written to. */
export function rewrittenBy(stored: StoredStudy, plan: ImportPlan): number[] {
  const changedQuestions = new Set(plan.questions.changed.map(({ id }) => id))
  return [
    ...unsettledByPairs(stored, plan.pairs),
    ...movedIn(plan).map((answer) => answer.stored!.set.id),
    ...plan.sets.flatMap(({ stored: set, reviews, adjudications }) =>
      set && (reviews.length + adjudications.length > 0 || changedQuestions.has(set.questionId)) ? set.id : [],
    ),
  ]
}

/** The stored twin sets that had lost their answers, and get another. */
export function revivedBy(stored: StoredStudy, plan: ImportPlan): StoredSet[] {
  const live = new Set(stored.answers.map(({ set }) => set))
  return plan.answers.flatMap(({ set: { stored: set } }) => (set && !live.has(set) ? set : []))
}

/** The stored twin sets that will need something other than they did. */
export const unsettledBy = (stored: StoredStudy, plan: ImportPlan): number[] => [
  ...rewrittenBy(stored, plan),
  ...plan.retirements.map(({ answer }) => answer.set.id),
  ...revivedBy(stored, plan).map(({ id }) => id),
]

export async function writeRuns(
  scope: Scope,
  { retiredRuns, added }: Pick<ImportPlan['runs'], 'retiredRuns' | 'added'>,
): Promise<void> {
  await retireRuns(scope, retiredRuns)
  await insertRows(
    scope.tx,
    'Run',
    added.map((run) => ({ studyId: scope.study.id, name: runKey(run), row: JSON.stringify(run) })),
  )
}

/** The plan's questions, under ids that are reserved for them, and all that belongs to them. Gives each twin set's id. */
export async function writeContent(
  scope: Scope,
  stored: StoredStudy,
  plan: ImportPlan,
  names: Names,
  reserved: number[],
): Promise<(set: PlannedSet) => number> {
  const { tx, study } = scope
  const studyId = study.id
  const questionIds = await writeQuestions(scope, stored, plan.questions, reserved)

  const created = plan.sets.filter((set) => !set.stored)
  const setIds = await reserveIds(tx, 'TwinSet', created.length)
  const newIds = new Map(created.map((set, at) => [set, setIds[at]!]))
  const idOf = (set: PlannedSet): number => set.stored?.id ?? newIds.get(set)!
  await insertRows(tx, 'TwinSet', created, (set) =>
    twinSetRow(study, { id: idOf(set), questionId: questionIds.get(set.content.question.id)! }, set.content, {
      humans: set.reviews,
      rulings: set.adjudications,
    }),
  )

  const arriving = plan.answers.filter((answer) => !answer.stored)
  const isJudged = arriving.some(({ judges }) => judges.length > 0)
  const answerIds = isJudged ? await reserveIds(tx, 'Answer', arriving.length) : []
  const ids = new Map(answerIds.map((id, at) => [arriving[at]!, id]))
  await insertRows(tx, 'Answer', arriving, ({ raw, set }, at) => ({
    ...(isJudged && { id: answerIds[at] }),
    studyId,
    name: answerKey(raw),
    system: raw.system,
    row: JSON.stringify(raw),
    twinSetId: idOf(set),
  }))
  await moveAnswers(
    scope,
    movedIn(plan).map(({ stored: answer, set }) => ({ id: answer!.id, from: answer!.set.id, to: idOf(set) })),
  )
  await insertRows(
    tx,
    'JudgeReview',
    plan.answers.flatMap((answer) =>
      answer.judges.map((review) => ({
        studyId,
        answerId: answer.stored?.id ?? ids.get(answer),
        judge: review.reviewer,
        row: JSON.stringify(review),
      })),
    ),
  )

  await writePairs(scope, stored, plan.pairs, idOf)
  await writeHumanRows(scope, plan, idOf, names, stored)
  return idOf
}

/** All but the runs and what is retired. The caller settles the twin sets. */
export async function writeRows(
  scope: Scope,
  stored: StoredStudy,
  plan: ImportPlan,
  history: CarriedHistory,
): Promise<void> {
  const labels = {
    reviews: [
      ...plan.sets.flatMap(({ reviews }) => reviews),
      ...plan.answers.flatMap(({ judges }) => judges),
      ...plan.pairs.pairs.flatMap(({ judges }) => judges),
    ],
    adjudications: plan.sets.flatMap(({ adjudications }) => adjudications),
  }
  const names = await writeNames(scope, stored, labels, history, plan.origin)
  await followClusters(scope, stored, plan.questions)
  await writeContent(scope, stored, plan, names, await reserveIds(scope.tx, 'Question', plan.questions.added.length))
  await writeHistory(scope, history, names)
}

export async function writePlan(
  scope: Scope,
  stored: StoredStudy,
  plan: ImportPlan,
  history: CarriedHistory,
): Promise<void> {
  await writeRuns(scope, plan.runs)
  await retire(scope, stored, plan.retirements)
  await writeRows(scope, stored, plan, history)
  await settle(scope, unsettledBy(stored, plan))
  await forgetCounts(scope)
}
