import { sql, type Sql } from '../db/database'
import { recordEvent } from './events'
import type { Scope } from './scope'

/** The members who may never be handed the twin set `t`, since they have seen its system or labels. */
export const UNBLINDED = sql`(t.unblinded || array(SELECT id FROM "Member" WHERE "studyId" = t."studyId" AND "unblindedThrough" > 0 AND "unblindedThrough" >= t.id))`

/** The converse, for one member whose `unblindedThrough` is at hand. */
export const isBlindTo = (member: Sql, through: Sql): Sql => sql`t.id > ${through} AND NOT ${member} = ANY(t.unblinded)`

/** Call it when the study asks for more labels. Everyone is reviewing again, and what was locked stays so. */
export async function openRound(scope: Scope): Promise<void> {
  const { count } = await scope.tx.member.updateMany({
    where: { studyId: scope.study.id, stage: { not: 'reviewing' } },
    data: { stage: 'reviewing', freeCountedAt: null },
  })
  if (scope.member) scope.member.stage = 'reviewing'
  if (count > 0) await recordEvent(scope, { type: 'round_opened' })
}
