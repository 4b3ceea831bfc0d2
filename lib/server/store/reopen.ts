import { chunks, unique } from '../../domain/collections'
import type { EventData } from '../../domain/events'
import { byCheck, byPrompt } from '../../domain/preferences/sides'
import { without } from '../../domain/reopening'
import type { Labels, Review, RuledLabels } from '../../domain/study'
import { labelsHash } from '../../folder/files'
import { execute, query, sql } from '../db/database'
import { recordEvent } from './events'
import { loadItems, type Item } from './items'
import { mayGoOn, wasSeen, type ReopenedSet, type Reopening } from './plan-reopening'
import { tellReviewers } from './protocol'
import type { Turn } from './read-items'
import { retiredRows, saveRetired } from './retire'
import { insertRows, updateRows } from './rows'
import type { Scope } from './scope'
import { forgetCounts, settle } from './settle'
import { humanRows, preferenceRows } from './stored-study'

async function stripJudges({ tx, study }: Scope, { sets }: Reopening): Promise<void> {
  const rows = await query<{ id: number; row: string; twinSetId: number }>(
    tx,
    sql`SELECT j.id, j.row, a."twinSetId" FROM "JudgeReview" j JOIN "Answer" a ON a.id = j."answerId"
        WHERE j."studyId" = ${study.id} AND a."twinSetId" = ANY(${[...sets.keys()]}::int[])`,
  )
  const stripped = rows.map(({ id, row, twinSetId }) => {
    const review: Review = JSON.parse(row)
    for (const field of ['labels', 'probabilities', 'remarks'] as const)
      if (review[field])
        Object.assign(review, { [field]: without<unknown>(review[field], sets.get(twinSetId)!.affected) })
    review.unasked = unique([...(review.unasked ?? []), ...sets.get(twinSetId)!.affected])
    return { id, row: JSON.stringify(review) }
  })
  await updateRows(tx, 'JudgeReview', stripped)
}

async function reopenPairs(scope: Scope, { stored, sets }: Reopening): Promise<void> {
  const pairs = stored.pairs.filter(({ set }) => sets.has(set.id))
  await saveRetired(
    scope,
    retiredRows(
      'preferences',
      pairs.flatMap((one) => [...preferenceRows(stored, one), ...one.judges]),
    ),
  )
  const stripped = pairs.map(({ id, set, judges }) => {
    const left = judges.map((one) => ({
      ...one,
      labels: byPrompt(without(byCheck(one.labels), sets.get(set.id)!.affected)),
    }))
    return { id, judges: JSON.stringify(left.filter(({ labels }) => Object.keys(labels).length > 0)) }
  })
  await updateRows(scope.tx, 'Pair', stripped)
}

/** The next version of a review, with only the labels that stand. */
function keptReview(turn: Turn, { set, affected, asked, relabelling }: ReopenedSet): object {
  const { review, notes } = turn
  const body = {
    ...review,
    labels: without(review!.labels, affected),
    remarks: review!.remarks && without(review!.remarks, affected),
    amended: true,
    after_consensus: relabelling.includes(turn.memberId)
      ? unique([...(review!.after_consensus ?? []), ...asked])
      : review!.after_consensus,
  }
  return {
    assignmentId: turn.id,
    version: turn.version + 1,
    body: JSON.stringify(body),
    answerName: set.reviews.find(({ memberId }) => memberId === turn.memberId)?.answerName ?? null,
    shownNotes: notes === review ? null : JSON.stringify({ ...notes, remarks: without(notes?.remarks, affected) }),
  }
}

/** Voids these twin sets' proposals, and what their resolutions say of the given checks. */
export async function markReopened({ tx, study }: Scope, sets: [id: number, checks: string[]][]): Promise<void> {
  const bodyOf = (checks: string[]): string =>
    JSON.stringify({ labels: Object.fromEntries(checks.map((check) => [check, ''])), protocol: study.protocolVersion })
  await insertRows(
    tx,
    'Resolution',
    sets.map(([twinSetId, checks]) => ({ twinSetId, stage: 'reopened', by: [], body: bodyOf(checks) })),
  )
}

/** A reopened review that a later amendment has left with nothing to ask. */
interface Completed {
  memberId: number
  twinSetId: number
  labels: Labels
}

async function reopenSets(
  scope: Scope,
  plan: Reopening,
  records: Item[],
  log: EventData['reopened'],
): Promise<Completed[]> {
  const completed: Completed[] = []
  const { tx } = scope
  const reviews: object[] = []
  const turns: Pick<Turn, 'id' | 'state' | 'version'>[] = []
  const gained = new Map<number, number>()
  for (const record of records) {
    const change = plan.sets.get(record.id)!
    const isReopened = change.asked.length > 0
    const note = (kind: keyof typeof log, labels: RuledLabels, isVoid: boolean): void => {
      const kept = without(labels, change.affected)
      const isGone = isVoid || (kind === 'resolutions' && Object.keys(kept).length === 0)
      log[kind][`${record.question.id} ${labelsHash(labels)}`] = isGone ? null : labelsHash(kept)
    }
    for (const { stage, body } of record.resolutions) if (stage === 'final') note('resolutions', body.labels, false)
    for (const turn of record.turns) {
      const { id, kind, state, version, review, memberId } = turn
      if (kind === 'dispute' && isReopened && state === 'submitted') turns.push({ id, version, state: 'released' })
      if (!review || !['submitted', 'held', 'released'].includes(state)) continue
      reviews.push(keptReview(turn, change))
      const labels = without(review.labels, change.affected)
      const isWhole = record.checks.every((check) => check.id in labels)
      const reopened = change.replaced.includes(memberId)
        ? 'recused'
        : mayGoOn(plan.stored, change.set, memberId)
          ? 'held'
          : 'released'
      const next = state === 'released' ? state : isWhole ? 'submitted' : reopened
      turns.push({ id, version: version + 1, state: next })
      gained.set(memberId, (gained.get(memberId) ?? 0) + +(next === 'submitted') - +(state === 'submitted'))
      if (state === 'held' && isWhole) completed.push({ memberId, twinSetId: record.id, labels })
      if (state === 'submitted') note('reviews', review.labels, isReopened)
    }
  }
  await insertRows(tx, 'Review', reviews)
  await execute(
    tx,
    sql`UPDATE "Assignment" a SET state = given.state, version = given.version
        FROM json_populate_recordset(NULL::"Assignment", ${JSON.stringify(turns)}::text::json) given WHERE a.id = given.id`,
  )
  await execute(
    tx,
    sql`UPDATE "Member" m SET reviewed = reviewed + given.more FROM unnest(${[...gained.keys()]}::int[], ${[...gained.values()]}::int[]) given(id, more)
        WHERE m.id = given.id AND given.more <> 0 AND m."userId" IS NOT NULL`,
  )
  await markReopened(
    scope,
    records.map(({ id }) => [id, plan.sets.get(id)!.affected]),
  )
  return completed
}

/** Call it once the change is written and recorded. Each row that it alters goes to `retired/` as it was. */
export async function reopen(scope: Scope, plan: Reopening): Promise<void> {
  const { stored, sets } = plan
  await tellReviewers(scope, plan.notices)
  if (sets.size === 0) return
  const answers = stored.answers.filter(({ set }) => sets.has(set.id))
  await saveRetired(
    scope,
    answers.flatMap((answer) => {
      const { reviews, adjudications } = humanRows(stored, answer, false)
      return [...retiredRows('reviews', [...reviews, ...answer.judges]), ...retiredRows('adjudications', adjudications)]
    }),
  )
  await stripJudges(scope, plan)
  await reopenPairs(scope, plan)
  const seen = [...sets.values()].filter(({ set }) => wasSeen(set))
  const log = { reviews: {}, resolutions: {} }
  const completed: Completed[] = []
  for (const some of chunks(seen, 2000)) {
    const records = await loadItems(scope, sql`t.id = ANY(${some.map(({ set }) => set.id)}::int[])`)
    completed.push(...(await reopenSets(scope, plan, records, log)))
  }
  await settle(scope, [...sets.keys()])
  await forgetCounts(scope)
  if (plan.summary) await recordEvent(scope, { type: 'reopened', ...log })
  for (const { memberId, twinSetId, labels } of completed)
    await recordEvent(
      { ...scope, member: stored.members.get(memberId)! },
      { type: 'reviewed', version: 1, counted: true, labels: labelsHash(labels) },
      twinSetId,
    )
}
