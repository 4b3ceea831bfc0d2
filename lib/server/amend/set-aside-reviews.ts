import type { Input } from '../../contracts/routes'
import { notFound, Problem } from '../../domain/problem'
import { plural } from '../../present/wording'
import type { Actor } from '../access/actor'
import { manageStudy } from '../access/scope'
import { query, sql } from '../db/database'
import { heavy } from '../jobs/heavy'
import { recordEvent } from '../store/events'
import { loadStudy } from '../store/load-study'
import { amend } from '../store/protocol'
import { markReopened, recountReviews } from '../store/reopen'
import { retiredRows, saveRetired } from '../store/retire'
import { forgetCounts, settle } from '../store/settle'
import { humanRows } from '../store/stored-study'

/** The reviews go to `retired/`, and their answers to other people. */
export const setAsideReviews = heavy(
  'setAsideReviews',
  (actor: Actor, { name, member: pseudonym, reason }: Input<'setAside'>): Promise<void> => {
    return manageStudy(actor, name, async (scope) => {
      const stored = await loadStudy(scope)
      const member = [...stored.members.values()].find((one) => one.pseudonym === pseudonym)
      if (!member) throw notFound()
      const reviews = stored.answers
        .flatMap((answer) => humanRows(stored, answer, false).reviews)
        .filter(({ reviewer }) => reviewer === pseudonym)
      if (reviews.length === 0) throw new Problem('invalid', `${pseudonym} has no reviews that count.`)
      await saveRetired(scope, retiredRows('reviews', reviews))
      const turns = await query<{ twinSetId: number }>(
        scope.tx,
        sql`UPDATE "Assignment" SET state = 'recused', locked = true
          WHERE "memberId" = ${member.id} AND kind = 'review' AND version > 0 AND state <> 'late' RETURNING "twinSetId"`,
      )
      await markReopened(
        scope,
        turns.map(({ twinSetId }) => [twinSetId, []]),
      )
      await settle(
        scope,
        turns.map(({ twinSetId }) => twinSetId),
      )
      await recountReviews(scope)
      await forgetCounts(scope)
      await recordEvent(scope, { type: 'set_aside', member: pseudonym })
      await amend(scope, `Set aside the reviews by ${pseudonym}, of ${plural(reviews.length, 'answer')}.`, reason)
    })
  },
)
