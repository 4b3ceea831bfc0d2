// A study as it stood at some marks. Labels are only ever added, so this needs no transaction.
import { runAhead } from '../db/ahead'
import { query, sql } from '../db/database'
import type { Member } from '../db/generated/client'
import type { Marks } from '../db/staging'
import { joinRows, questionsByPart, readRowsOfQuestions, type StudyRows } from './load-study'
import type { Scope } from './scope'
import type { StoredStudy } from './stored-study'

export type Moment = Scope & { asOf: Marks; members: Member[] }

/** A review that an amendment reopened may have been sent again since the marks. It did not count at them. */
export async function joinAsOf({ tx, study, asOf, members }: Moment, rows: StudyRows): Promise<StoredStudy> {
  const stored = joinRows(study.settings, rows, members)
  const amended = stored.sets.filter(({ reviews }) => reviews.some(({ body }) => body.amended))
  if (amended.length === 0) return stored
  const events = await query<{ twinSetId: number; by: string; data: string }>(
    tx,
    sql`SELECT "twinSetId", by, data FROM "Event" WHERE "studyId" = ${study.id} AND id > ${asOf.Event} AND type = 'reviewed'`,
  )
  const firsts = new Set(
    events.filter(({ data }) => JSON.parse(data).version === 1).map(({ twinSetId, by }) => `${twinSetId} ${by}`),
  )
  for (const set of amended) {
    const since = set.reviews.filter(({ memberId }) =>
      firsts.has(`${set.id} ${stored.members.get(memberId)!.pseudonym}`),
    )
    set.reviews = set.reviews.filter((review) => !since.includes(review))
    set.uncounted.push(...since.map(({ memberId }) => memberId))
  }
  return stored
}

/** Without runs. Questions come as they were added, or by name. */
export async function* loadParts(moment: Moment, order?: 'id' | 'name'): AsyncGenerator<StoredStudy> {
  yield* runAhead(await questionsByPart(moment, order), async (ids) =>
    joinAsOf(moment, await readRowsOfQuestions(moment, ids)),
  )
}
