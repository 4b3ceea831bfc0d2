import type { Input } from '../../contracts/routes'
import { indexBy } from '../../domain/collections'
import { Problem } from '../../domain/problem'
import { without } from '../../domain/reopening'
import { givenLabels } from '../../domain/study'
import { labelsHash } from '../../folder/files'
import { listOf, plural } from '../../present/wording'
import type { Actor } from '../access/actor'
import { manageStudy } from '../access/scope'
import { execute, query, sql, type Sql } from '../db/database'
import { heavy } from '../jobs/heavy'
import { notFound } from '../not-found'
import { recordEvent } from '../store/events'
import { loadSetsWhere } from '../store/load-study'
import { withdrawCopies } from '../store/practice-answers'
import { amend } from '../store/protocol'
import { markReopened } from '../store/reopen'
import { retiredRows, saveRetired } from '../store/retire'
import type { Scope } from '../store/scope'
import { unseat } from '../store/seats'
import { forgetCounts, settle } from '../store/settle'
import { humanRows, preferenceRows, type StoredSet, type StoredStudy } from '../store/stored-study'

/** Whether they reviewed or resolved the twin set `t`, under their own name or an imported one that is linked to them. */
function workedOnBy({ study }: Scope, pseudonym: string): Sql {
  const own = sql`(SELECT id FROM "Member" WHERE "studyId" = ${study.id} AND pseudonym = ${pseudonym})`
  return sql`t.id IN (SELECT "twinSetId" FROM "Assignment" WHERE "memberId" = ${own}
    UNION SELECT "twinSetId" FROM "Resolution" WHERE by && array(SELECT id FROM "Member" WHERE ${own} IN (id, "linkedToId")))`
}

/** Takes back each check whose resolution the member had a part in. Gives those twin sets. */
async function voidResolutions(scope: Scope, stored: StoredStudy, member: number): Promise<number[]> {
  const voided = new Map<StoredSet, string[]>()
  for (const set of stored.sets) {
    // Sending a check back chooses no label, and cancelling it would bring the last resolution back.
    const authors = new Map(
      set.resolutions.flatMap(({ by, body }) => Object.keys(givenLabels(body.labels)).map((id) => [id, by] as const)),
    )
    const checks = [...authors.keys()].filter((id) => authors.get(id)!.includes(member))
    if (checks.length > 0) voided.set(set, checks)
  }
  const rows = stored.answers
    .filter(({ set }) => voided.has(set))
    .flatMap((answer) => humanRows(stored, answer, false).adjudications)
  const { pseudonym } = stored.members.get(member)!
  await saveRetired(
    scope,
    retiredRows(
      'adjudications',
      rows.filter(({ by }) => by.includes(pseudonym)),
    ),
  )
  await markReopened(
    scope,
    Array.from(voided, ([set, checks]) => [set.id, checks]),
  )
  const questions = indexBy(stored.questions, ({ id }) => id)
  for (const [set, checks] of voided) {
    const left = set.resolutions.map(({ body: { labels } }) => {
      const kept = without(labels, checks)
      const key = `${questions.get(set.questionId)!.question.id} ${labelsHash(labels)}`
      return [key, Object.keys(kept).length > 0 ? labelsHash(kept) : null]
    })
    await recordEvent(scope, { type: 'reopened', reviews: {}, resolutions: Object.fromEntries(left) }, set.id)
  }
  const ids = Array.from(voided.keys(), ({ id }) => id)
  await execute(
    scope.tx,
    sql`UPDATE "Assignment" SET state = CASE "memberId" WHEN ${member} THEN 'recused' ELSE 'released' END
        WHERE "twinSetId" = ANY(${ids}::int[]) AND kind = 'dispute' AND state = 'submitted'`,
  )
  return ids
}

/** The reviews go to `retired/`, with the resolutions that their author had a part in, and their answers to other people. */
export const setAsideReviews = heavy(
  'setAsideReviews',
  (actor: Actor, { name, member: pseudonym, reason }: Input<'setAside'>): Promise<void> => {
    return manageStudy(actor, name, async (scope) => {
      const stored = await loadSetsWhere(scope, workedOnBy(scope, pseudonym))
      const member = [...stored.members.values()].find((one) => one.pseudonym === pseudonym)
      if (!member) throw notFound()
      const reviews = stored.answers
        .flatMap((answer) => humanRows(stored, answer, false).reviews)
        .filter(({ reviewer }) => reviewer === pseudonym)
      const preferences = stored.pairs
        .flatMap((pair) => preferenceRows(stored, pair))
        .filter(({ reviewer }) => reviewer === pseudonym)
      const isSeatFreed = member.seat !== null && member.seat !== 'set_aside'
      if (isSeatFreed) await unseat(scope, [member.id], 'set_aside')
      if (reviews.length + preferences.length === 0) {
        if (isSeatFreed) return recordEvent(scope, { type: 'set_aside', member: pseudonym })
        throw new Problem('invalid', `${pseudonym} has no reviews that count.`)
      }
      await saveRetired(scope, [...retiredRows('reviews', reviews), ...retiredRows('preferences', preferences)])
      const turns = await query<{ twinSetId: number }>(
        scope.tx,
        sql`UPDATE "Assignment" SET state = 'recused', locked = true
          WHERE "memberId" = ${member.id} AND kind = 'review' AND version > 0 AND state <> 'late' RETURNING "twinSetId"`,
      )
      await markReopened(
        scope,
        turns.map(({ twinSetId }) => [twinSetId, []]),
      )
      const resolved = await voidResolutions(scope, stored, member.id)
      const undecided = [...turns.map(({ twinSetId }) => twinSetId), ...resolved]
      await settle(scope, undecided)
      await withdrawCopies(scope, undecided)
      await recountReviews(scope)
      await forgetCounts(scope)
      await recordEvent(scope, { type: 'set_aside', member: pseudonym })
      const items = [
        ...(reviews.length ? [plural(reviews.length, 'answer')] : []),
        ...(preferences.length ? [plural(preferences.length, 'pair')] : []),
      ]
      // Their number would tell an owner who is reviewing of disputes.
      await amend(
        scope,
        `Set aside the reviews by ${pseudonym}, of ${listOf(items)}, with any resolution that they had a part in.`,
        reason,
        scope.study.protocol,
      )
    })
  },
)

async function recountReviews({ tx, study }: Scope): Promise<void> {
  await execute(
    tx,
    sql`UPDATE "Member" m SET reviewed = (SELECT count(*) FROM "Assignment" WHERE "memberId" = m.id AND kind = 'review' AND state = 'submitted')
        WHERE m."studyId" = ${study.id} AND m."userId" IS NOT NULL`,
  )
}
