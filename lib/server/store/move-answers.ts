import { execute, sql } from '../db/database'
import { releaseBarred } from './holds'
import { UNBLINDED } from './rounds'
import { updateRows } from './rows'
import type { Scope } from './scope'

/** Moves answers to other twin sets. Whoever was unblinded to an answer stays so. The caller settles both sides. */
export async function moveAnswers(scope: Scope, moves: { id: number; from: number; to: number }[]): Promise<void> {
  if (moves.length === 0) return
  const [from, to] = [moves.map((move) => move.from), moves.map((move) => move.to)]
  await updateRows(
    scope.tx,
    'Answer',
    moves.map((move) => ({ id: move.id, twinSetId: move.to })),
  )
  await execute(
    scope.tx,
    sql`UPDATE "TwinSet" t SET unblinded = array(SELECT DISTINCT unnest(t.unblinded || carried.members))
        FROM (SELECT move.target, array_agg(member) AS members
        FROM unnest(${from}::int[], ${to}::int[]) move(origin, target) JOIN "TwinSet" t ON t.id = move.origin, unnest(${UNBLINDED}) member
              GROUP BY move.target) carried
        WHERE t.id = carried.target`,
  )
  await releaseBarred(scope)
}
