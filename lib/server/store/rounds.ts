import { sql, type Sql } from '../db/database'
import { recordEvent } from './events'
import type { MemberScope, Scope } from './scope'

/** The members who may never be handed the twin set `t`, since they have seen its system or labels. */
export const UNBLINDED = sql`(t.unblinded || array(SELECT id FROM "Member" WHERE "studyId" = t."studyId" AND "unblindedThrough" > 0 AND "unblindedThrough" >= t.id AND "unblindedBelow" > t.draw))`

/** A member's columns in a query: those of the row `m`, or the values of one who is at hand. */
export type Who = Record<'id' | 'through' | 'below', Sql>

export const MEMBER_M: Who = { id: sql`m.id`, through: sql`m."unblindedThrough"`, below: sql`m."unblindedBelow"` }

export const whoIs = (member: MemberScope['member']): Who => ({
  id: sql`${member.id}::int`,
  through: sql`${member.unblindedThrough}::int`,
  below: sql`${member.unblindedBelow}::float8`,
})

/** The converse of `UNBLINDED`, for one member. */
export const isBlindTo = ({ id, through, below }: Who): Sql =>
  sql`(t.id > ${through} OR t.draw >= ${below}) AND NOT ${id} = ANY(t.unblinded)`

/** Whether the twin set `t` has a human label. */
export const isLabelled = ({ id }: Scope['study']): Sql =>
  sql`(t.id IN (SELECT "twinSetId" FROM "Assignment" WHERE "studyId" = ${id} AND version > 0)
    OR t.id IN (SELECT "twinSetId" FROM "Resolution" WHERE stage = 'final'))`

/** Call it when the study asks for more labels. Everyone is reviewing again. What was locked stays so, and resolutions join it. */
export async function openRound(scope: Scope): Promise<void> {
  const { count } = await scope.tx.member.updateMany({
    where: { studyId: scope.study.id, stage: { not: 'reviewing' } },
    data: { stage: 'reviewing', freeCountedAt: null },
  })
  if (scope.member) scope.member.stage = 'reviewing'
  if (count === 0) return
  await scope.tx.assignment.updateMany({
    where: {
      member: { studyId: scope.study.id, userId: { not: null } },
      kind: 'dispute',
      state: 'submitted',
      locked: false,
    },
    data: { locked: true },
  })
  await recordEvent(scope, { type: 'round_opened' })
}
