// A change to a large study is published at once, and its questions then follow it a few at a time, so that reviewers
// get their turns in between. What is left to do is in the database, so anyone can take it up after a crash.
import { groupBy, unique } from '../../domain/collections'
import type { Review } from '../../domain/study'
import { countOf, execute, idsOf, query, sql } from '../db/database'
import { STEP } from './due'
import { loadSets, loadSetsWhere } from './load-study'
import { planReopening } from './plan-reopening'
import { reopen } from './reopen'
import { planReshowing, writeReshowing, type Reshowing } from './reshow'
import { retire } from './retire'
import type { BegunChange, Change, Following, Scope } from './scope'
import { forgetCounts, settle } from './settle'
import { followWithPairs } from './write-pairs'

/** An answer to retire. If its successor is its twin, `overruled` lists the judges' reviews that do not pass on. */
export interface Leaving {
  id: number
  overruled?: Review[]
}

async function follow(scope: Scope, change: BegunChange, questions: number[], leaving: Leaving[]): Promise<void> {
  const { tx, study } = scope
  const { settings } = study
  const ofLeaving = sql`t.id = ANY(array(SELECT "twinSetId" FROM "Answer" WHERE id = ANY(${leaving.map(({ id }) => id)}::int[])))`
  const touched = change.onlyRetires ? ofLeaving : sql`"questionId" = ANY(${questions}::int[])`
  const sets = await idsOf(tx, sql`SELECT id FROM "TwinSet" t WHERE ${touched} ORDER BY "questionId"`)
  let reshowing: Reshowing = []
  if (change.rubric || change.reshows || leaving.length > 0) {
    const stored = await (change.rubric || change.reshows ? loadSets(scope, sets) : loadSetsWhere(scope, ofLeaving))
    const answers = new Map(stored.answers.map((answer) => [answer.id, answer]))
    const retirements = leaving.map(({ id, overruled }) => {
      const answer = answers.get(id)!
      answers.delete(id)
      return { answer, isInherited: !!overruled, judges: overruled ?? answer.judges }
    })
    await retire(scope, stored, retirements)
    stored.answers = [...answers.values()]
    if (change.rubric)
      await reopen(scope, planReopening({ ...stored, settings: { ...settings, rubric: change.rubric } }, settings, []))
    if (change.reshows) reshowing = planReshowing(stored, settings, change.reshows)
  }
  if (change.pairs) {
    const { fillsAll, without } = change.pairs
    await followWithPairs(scope, questions, { fillsAll, isGone: ({ a, b }) => a === without || b === without })
  }
  // After the pairs: it takes any whose texts differ to differ only by their masks.
  if (reshowing.length > 0) await writeReshowing(scope, reshowing)
  await settle(scope, sets)
}

/** Call it last in the transaction that publishes the change. With no `questions`, it touches them all. */
export async function beginFollowing(
  scope: Scope,
  asked: Change,
  only: { questions?: number[]; leaving?: (Leaving & { questionId: number })[] } = {},
): Promise<void> {
  const { tx, study, member, via } = scope
  if (only.questions?.length === 0 && !only.leaving?.length) return
  const onlyRetires = only.questions?.length === 0 && !(asked.rubric ?? asked.reshows ?? asked.pairs)
  const change = { ...asked, onlyRetires }
  const all = await idsOf(tx, sql`SELECT id FROM "Question" WHERE "studyId" = ${study.id} AND NOT excluded`)
  const leaving = groupBy(only.leaving ?? [], (one) => one.questionId)
  const questions = unique([...(only.questions ?? all), ...leaving.keys()])
  const sets = await countOf(tx, sql`FROM "TwinSet" WHERE "studyId" = ${study.id}`)
  const setsPerQuestion = onlyRetires ? only.leaving!.length / questions.length : Math.max(1, sets) / all.length
  const step = Math.ceil(STEP / setsPerQuestion)
  if (questions.length <= step) {
    await follow(scope, change, questions, only.leaving ?? [])
    return forgetCounts(scope)
  }
  const payloads = questions.map((id) => (leaving.has(id) ? JSON.stringify(leaving.get(id)) : null))
  await execute(
    tx,
    sql`INSERT INTO "Due" SELECT ${study.id}::int, * FROM unnest(${questions}::int[], ${payloads}::text[])`,
  )
  await forgetCounts(scope)
  await noteFollowing(scope, { ...change, by: member?.id ?? null, via, step })
}

async function noteFollowing({ tx, study }: Scope, following: Following | null): Promise<void> {
  study.following = following
  const data = { following: following && JSON.stringify(following), stagedAt: following && new Date() }
  await tx.study.update({ where: { id: study.id }, data, select: { id: true } })
}

/** One step, under the study's lock: these questions, or else the next few. */
export async function followNext(entered: Scope, questions?: number[]): Promise<void> {
  const { tx, study } = entered
  const { following } = study
  if (!following) return
  const member = following.by === null ? null : await tx.member.findUnique({ where: { id: following.by } })
  const scope = { ...entered, member, via: following.via }
  const next = sql`array(SELECT "questionId" FROM "Due" WHERE "studyId" = ${study.id} ORDER BY "questionId" LIMIT ${following.step})`
  const due = await query<{ questionId: number; leaving: string | null }>(
    tx,
    sql`DELETE FROM "Due" WHERE "studyId" = ${study.id} AND "questionId" = ANY(${questions ? sql`${questions}::int[]` : next})
        RETURNING "questionId", leaving`,
  )
  await follow(
    scope,
    following,
    due.map((row) => row.questionId),
    due.flatMap((row): Leaving[] => JSON.parse(row.leaving ?? '[]')),
  )
  if (questions) return
  await noteFollowing(scope, due.length < following.step ? null : following)
  await forgetCounts(scope)
}
