import { ensure, indexBy, sameValue, unique } from '../../domain/collections'
import { createReader } from '../../domain/readings'
import type { Settings } from '../../domain/settings'
import type { Citation, Run } from '../../domain/study'
import { query, sql } from '../db/database'
import { shareDoubts, twinContent, twinSetRow, type TwinContent } from './item-rows'
import { listRuns } from './list-runs'
import { loadSetsWhere, loadStudy } from './load-study'
import { moveAnswers } from './move-answers'
import { wasSeen } from './plan-reopening'
import { insertRows, reserveIds, updateRows } from './rows'
import type { Scope } from './scope'
import { settle } from './settle'
import type { StoredSet, StoredStudy } from './stored-study'
import { followWithPairs } from './write-pairs'

const sourcesOf = (citations: Citation[]): string[] => citations.map(({ id, source }) => `${id}\t${source}`)

/** The answers that nobody has seen yet whose shown text, or whose doubtful words, would now be different. */
export type Reshowing = { id: number; set: StoredSet; content: TwinContent }[]

export function planReshowing(stored: StoredStudy, settings: Settings, runs: Run[]): Reshowing {
  const reader = createReader(settings, runs)
  const questions = indexBy(stored.questions, ({ id }) => id)
  const twins = new Map<string, TwinContent>()
  const plan = stored.answers.flatMap(({ id, raw, set, judges }) => {
    if (wasSeen(set)) return []
    const { question } = questions.get(set.questionId)!
    let reading = reader.read(question, raw)
    // A judge's labels name citations by id, so those have to stay the same citations.
    if (judges.length > 0 && !sameValue(sourcesOf(reading.citations), sourcesOf(set.reading.citations)))
      reading = reader.read(question, { ...raw, citations: set.reading.citations })
    if (!reading.citations.every(({ claim }) => reading.shown.includes(claim))) return []
    const own = twinContent(question, reading)
    const content = ensure(twins, own.hash, () => own)
    shareDoubts(content, own)
    return { id, set, content }
  })
  return plan.filter(({ set, content }) => content.hash !== set.hash || !sameValue(content.doubtful, set.doubtful))
}

/** The plan may be older than the scope. An answer that has been handed out since stays as it was seen. */
export async function writeReshowing(scope: Scope, plan: Reshowing): Promise<void> {
  const { tx, study } = scope
  const others = await query<{ id: number; hash: string; handedOut: boolean }>(
    tx,
    sql`SELECT id, hash, "handedOut" FROM "TwinSet" WHERE "questionId" = ANY(${unique(plan.map(({ set }) => set.questionId))}::int[]) ORDER BY id DESC`,
  )
  const seen = new Set(others.filter(({ handedOut }) => handedOut).map(({ id }) => id))
  const unseen = plan.filter(({ set }) => !seen.has(set.id))
  const moves = unseen.filter(({ set, content }) => content.hash !== set.hash)
  const doubts = indexBy(
    unseen.filter(({ set, content }) => content.hash === set.hash),
    ({ set }) => set.id,
  )
  const ids = new Map(others.map(({ hash, id }) => [hash, id]))
  const created = indexBy(
    moves.filter(({ content }) => !ids.has(content.hash)),
    ({ content }) => content.hash,
  )

  const reserved = await reserveIds(tx, 'TwinSet', created.size)
  const rows = [...created.values()].map(({ content, set }, at) => {
    ids.set(content.hash, reserved[at]!)
    return twinSetRow(study, { id: reserved[at]!, questionId: set.questionId }, content, { humans: [], rulings: [] })
  })
  await insertRows(tx, 'TwinSet', rows)
  await updateRows(
    tx,
    'TwinSet',
    Array.from(doubts, ([id, { content }]) => ({ id, doubtful: content.doubtful })),
  )
  const moved = moves.map(({ id, set, content }) => ({ id, from: set.id, to: ids.get(content.hash)! }))
  await moveAnswers(scope, moved)
  await settle(
    scope,
    moved.flatMap(({ from, to }) => [from, to]),
  )
  if (moved.length > 0)
    await followWithPairs(scope, unique(moves.map(({ set }) => set.questionId)), { isReshown: true })
}

export const MAY_BE_UNSEEN = sql`NOT t."handedOut" AND NOT EXISTS (SELECT FROM "Assignment" WHERE "twinSetId" = t.id AND kind = 'review' AND state = 'submitted' OFFSET 0)`

/** The questions with an answer that other settings or names would show differently. */
export async function questionsToReshow(scope: Scope, settings: Settings, runs: Run[]): Promise<number[]> {
  const plan = planReshowing(await loadSetsWhere(scope, MAY_BE_UNSEEN), settings, runs)
  return unique(plan.map(({ set }) => set.questionId))
}

/** Makes the shown text again, after a change of names, masks or one question, for every answer that nobody has seen yet. */
export async function reshowAnswers(scope: Scope, questionId?: number): Promise<void> {
  const stored = await (questionId ? loadStudy(scope, questionId) : loadSetsWhere(scope, MAY_BE_UNSEEN))
  await writeReshowing(scope, planReshowing(stored, scope.study.settings, await listRuns(scope)))
}
