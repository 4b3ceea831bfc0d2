import { hasPairs } from '../../domain/checks'
import { unique } from '../../domain/collections'
import { execute, query, readAll, sql, type Sql } from '../db/database'
import { releaseBarred } from './holds'
import { UNBLINDED } from './rounds'
import { updateRows } from './rows'
import type { MemberScope, Scope } from './scope'

/**
 * Whoever has seen an answer's system or labels is never handed a pair with it, however new the pair. And an answer whose
 * pair has preferences is fixed as it was read. `which` is a condition on the twin sets `t`.
 */
export async function shareExposure(scope: Scope, which?: Sql): Promise<void> {
  const { tx, study } = scope
  if (!hasPairs(study.settings.rubric)) return
  const among = which ? sql`AND "twinSetId" = ANY(array(SELECT id FROM "TwinSet" t WHERE ${which}))` : sql``
  const seen = await query<{ name: string; members: number[] }>(
    tx,
    sql`SELECT a.name, ${UNBLINDED} AS members FROM "Answer" a JOIN "TwinSet" t ON t.id = a."twinSetId"
        WHERE a."studyId" = ${study.id} ${among} AND (t.unblinded <> '{}'
          OR t.id <= (SELECT max("unblindedThrough") FROM "Member" WHERE "studyId" = ${study.id}))`,
  )
  const rows = await readAll<PairRow & { unblinded: number[]; isRead: boolean }>(
    tx,
    sql`SELECT t.id, first, second, "twinSetId", (SELECT unblinded FROM "TwinSet" WHERE id = "twinSetId"),
          EXISTS (SELECT FROM "Assignment" WHERE "twinSetId" = t."twinSetId") AS "isRead"
        FROM "Pair" t WHERE "studyId" = ${study.id} ${among}`,
  )
  const [membersOf, barred] = [new Map(seen.map(({ name, members }) => [name, members])), new Map<number, number[]>()]
  for (const { first, second, twinSetId, unblinded } of rows) {
    const known = barred.get(twinSetId) ?? unblinded
    const all = unique([...known, ...(membersOf.get(first) ?? []), ...(membersOf.get(second) ?? [])])
    if (all.length > known.length) barred.set(twinSetId, all)
  }
  await updateRows(
    tx,
    'TwinSet',
    Array.from(barred, ([id, unblinded]) => ({ id, unblinded })),
  )
  if (barred.size > 0) await releaseBarred(scope)
  const read = unique(rows.flatMap(({ first, second, isRead }) => (isRead ? [first, second] : [])))
  await fixAnswers(scope, sql`SELECT unnest(${read}::text[])`)
}

/** `names` selects answers' names. */
async function fixAnswers({ tx, study }: Scope, names: Sql): Promise<void> {
  await execute(
    tx,
    sql`UPDATE "TwinSet" SET "handedOut" = true WHERE NOT "handedOut"
        AND id = ANY(array(SELECT "twinSetId" FROM "Answer" WHERE "studyId" = ${study.id} AND name = ANY(array(${names}))))`,
  )
}

/** An answer's shown text is fixed once a pair with it is handed out. */
export const fixHeldPairs = (scope: MemberScope): Promise<void> =>
  fixAnswers(
    scope,
    sql`SELECT unnest(ARRAY[first, second]) FROM "Pair" WHERE "twinSetId" = ANY(array(
          SELECT "twinSetId" FROM "Assignment" WHERE "memberId" = ${scope.member.id} AND state = 'held'))`,
  )

export interface PairRow {
  id: number
  first: string
  second: string
  twinSetId: number
}
