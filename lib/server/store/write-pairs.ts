import { hasPairs } from '../../domain/checks'
import { indexBy, unique } from '../../domain/collections'
import { answersIn } from '../../domain/preferences/sides'
import { answerKey } from '../../domain/study'
import { Faults } from '../../folder/faults'
import { execute, sql } from '../db/database'
import { twinSetRow } from './item-rows'
import { loadSetsWhere } from './load-study'
import { shareExposure } from './pair-exposure'
import { planPairs, type PairPlan, type PlannedPair, type Target } from './plan-pairs'
import { retiredRows, saveRetired } from './retire'
import { openRound } from './rounds'
import { insertRows, reserveIds, updateRows } from './rows'
import type { Scope } from './scope'
import { forgetCounts, settle } from './settle'
import { preferenceRows, type StoredStudy } from './stored-study'
import { TwinPlanner, type PlannedSet } from './twin-planner'

export const isChanged = ({ stored, set, judges }: PlannedPair): boolean =>
  !!stored && (stored.set !== set.stored || stored.judges !== judges)

/** The stored twin sets that lose a pair, or get their first. */
export function unsettledByPairs(stored: StoredStudy, { pairs, retired }: PairPlan): number[] {
  const live = new Set(stored.pairs.map(({ set }) => set))
  return [
    ...[...retired, ...pairs.filter(isChanged).map((one) => one.stored!)].map(({ set }) => set.id),
    ...pairs.flatMap(({ set: { stored: set } }) => (set && !live.has(set) ? set.id : [])),
  ]
}

/** The caller has stored the twin sets, and settles them. */
export async function writePairs(
  scope: Scope,
  stored: StoredStudy,
  { pairs, retired }: PairPlan,
  idOf: (set: PlannedSet) => number,
): Promise<void> {
  const { tx, study } = scope
  // An amendment that took the last prompt away has retired them already, and left them no label.
  const rows = retired
    .flatMap((one) => [...preferenceRows(stored, one), ...one.judges])
    .filter(({ labels }) => Object.keys(labels).length > 0)
  await saveRetired(scope, retiredRows('preferences', rows))
  if (retired.length > 0)
    await execute(tx, sql`DELETE FROM "Pair" WHERE id = ANY(${retired.map(({ id }) => id)}::int[])`)
  const rowOf = ({ pair, set, judges }: PlannedPair): object => {
    const [first, second] = answersIn(pair).map(answerKey)
    return { studyId: study.id, first, second, judges: JSON.stringify(judges), twinSetId: idOf(set) }
  }
  await updateRows(
    tx,
    'Pair',
    pairs.filter(isChanged).map((one) => ({ id: one.stored!.id, ...rowOf(one) })),
  )
  await insertRows(
    tx,
    'Pair',
    pairs.filter((one) => !one.stored),
    rowOf,
  )
}

/** Brings these questions' pairs in line with answers or settings that have just been written. */
export async function followWithPairs(
  scope: Scope,
  questionIds: number[],
  options: Pick<Target, 'isGone' | 'fillsAll' | 'isReshown'>,
): Promise<void> {
  const { tx, study } = scope
  if (!hasPairs(study.settings.rubric) && !(await tx.pair.findFirst({ where: { studyId: study.id } }))) return
  const which = sql`t."questionId" = ANY(${questionIds}::int[])`
  const stored = await loadSetsWhere(scope, which)
  const questions = indexBy(stored.questions, ({ question }) => question.id)
  const faults = new Faults()
  const plain = new Map(Array.from(questions, ([id, { question }]) => [id, question]))
  const plan = planPairs(stored, new TwinPlanner(stored, faults, plain), {
    ...{ settings: study.settings, secret: study.secret, questions: plain, ...options },
    answers: stored.answers.map(({ raw, set }) => ({ raw, reading: set.reading })),
    given: { pairs: [], preferences: [], faults },
  })
  const created = unique(plan.pairs.map(({ set }) => set)).filter((set) => !set.stored)
  const reserved = await reserveIds(tx, 'TwinSet', created.length)
  const ids = new Map(created.map((set, at) => [set, reserved[at]!]))
  const idOf = (set: PlannedSet): number => set.stored?.id ?? ids.get(set)!
  await insertRows(tx, 'TwinSet', created, (set) =>
    twinSetRow(study, { id: idOf(set), questionId: questions.get(set.content.question.id)!.id }, set.content, {
      humans: [],
      rulings: [],
    }),
  )
  await writePairs(scope, stored, plan, idOf)
  await shareExposure(scope, which)
  await settle(scope, unsettledByPairs(stored, plan))
  if (created.length > 0) await openRound(scope)
  await forgetCounts(scope)
}
