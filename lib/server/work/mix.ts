// Answers whose labels are known go into a queue as assignments with no twin set. So no score, dispute or export can
// find their new labels, and a reviewer's routes treat them as any other.
import { randomInt, randomUUID } from 'node:crypto'
import { checksFor, matchOf, mirrored } from '../../domain/mixing'
import { can } from '../../domain/permissions'
import { often, query, sql } from '../db/database'
import { recordEvent } from '../store/events'
import type { OwnTurn } from '../store/mixed-turn'
import { answersWithLabels } from '../store/practice-answers'
import type { ReviewBody, Turn } from '../store/read-items'
import { isBlindTo, whoIs } from '../store/rounds'
import type { MemberScope } from '../store/scope'

interface Candidate {
  id: number
  questionId: number
  twinSetId: number | null
  use: string
  /** Their turn at it, if it was handed to them before and went back. */
  turn: string | null
  isSeen: boolean
}

/** What the member has not been handed. Never an answer whose system or other people's labels they have seen. */
function candidatesFor({ tx, study, member }: MemberScope): Promise<Candidate[]> {
  const own = sql`SELECT FROM "Assignment" WHERE "twinSetId" = t.id AND "memberId" = ${member.id}`
  return query(
    tx,
    sql`SELECT p.id, p."questionId", p."twinSetId", p.use, a.id AS turn,
          EXISTS (${own}) OR EXISTS (SELECT FROM "Attempt" WHERE "memberId" = ${member.id} AND "practiceId" = p.id) AS "isSeen"
        FROM "Practice" p JOIN "Question" q ON q.id = p."questionId" LEFT JOIN "TwinSet" t ON t.id = p."twinSetId"
        LEFT JOIN "Assignment" a ON a."practiceId" = p.id AND a."memberId" = ${member.id}
        WHERE q."studyId" = ${study.id} AND NOT q.excluded AND p.use <> 'practice' AND NOT p.removed AND coalesce(a.state, 'released') = 'released'
          AND (${member.tags.length === 0} OR q.tags && ${member.tags}::text[])
          AND (t.id IS NULL OR (${isBlindTo(whoIs(member))} AND NOT EXISTS (${own} AND (kind = 'dispute' OR state IN ('held', 'recused')))))
        ORDER BY random()`,
  )
}

const isMixing = async ({ tx, study }: MemberScope): Promise<boolean> =>
  (
    await query(
      tx,
      often(sql`SELECT 1 AS one FROM "Practice" p WHERE p.use <> 'practice' AND NOT p.removed
        AND (SELECT "studyId" FROM "Question" WHERE id = p."questionId") = ${study.id} LIMIT 1`),
    )
  ).length > 0

/**
 * Mixes known answers among the holds past the position `after`. A decided answer comes with its question, and attention
 * checks by the number of `answers` that the member has had.
 */
export async function mixIn(scope: MemberScope, after: number, answers: number): Promise<void> {
  const { tx, study, member } = scope
  if (!(await isMixing(scope))) return
  const where = { memberId: member.id, kind: 'review', state: 'held', position: { gt: after } }
  const fresh = await tx.assignment.findMany({ where, include: { twinSet: { select: { questionId: true } } } })
  // "Answer 2 of 4 for this question" would mark whatever was not counted in.
  await tx.assignment.updateMany({ where, data: { ordinal: 1, outOf: 1 } })
  const beside = ({ questionId }: Candidate): typeof fresh =>
    fresh.filter(({ twinSet }) => twinSet!.questionId === questionId)

  const candidates = await candidatesFor(scope)
  const cover = candidates.filter((one) => one.use === 'cover' && beside(one).length > 0)
  const checks = candidates
    .filter(({ use, isSeen }) => use === 'attention' && !isSeen && !can(member.roles, 'manage'))
    .sort((a, b) => Math.sign(beside(b).length) - Math.sign(beside(a).length))
  const had = await tx.assignment.count({
    where: { memberId: member.id, kind: 'mixed', state: { not: 'released' }, practice: { use: 'attention' } },
  })
  const due = Math.max(0, checksFor(answers) - had)
  const ids = [...cover, ...(due ? checks : [])].map(({ id }) => id)
  if (ids.length === 0) return
  const labelled = (await answersWithLabels(scope, { id: { in: ids } })).filter(({ keyed }) => keyed.length > 0)
  const hasLabels = ({ id }: Candidate): boolean => labelled.some((one) => one.id === id)

  for (const one of [...cover.filter(hasLabels), ...checks.filter(hasLabels).slice(0, due)]) {
    const near = beside(one).length > 0 ? beside(one) : fresh
    const held = { state: 'held', later: false, position: near[randomInt(near.length)]!.position }
    if (one.turn) await tx.assignment.update({ where: { id: one.turn }, data: held })
    else
      await tx.assignment.create({
        data: { id: randomUUID(), studyId: study.id, memberId: member.id, practiceId: one.id, kind: 'mixed', ...held },
      })
    // Being handed their own answer again tells them that it is decided.
    if (one.isSeen && one.twinSetId)
      await tx.assignment.updateMany({
        where: { twinSetId: one.twinSetId, memberId: member.id, kind: 'review', version: { gt: 0 } },
        data: { locked: true },
      })
  }
}

/** Saves a review of a mixed-in answer, with how well it matches the labels that are known now. */
export async function appendMixed(
  scope: MemberScope,
  turn: Turn,
  mixed: NonNullable<OwnTurn['mixed']>,
  review: ReviewBody,
  submission?: string,
): Promise<void> {
  const { tx, member } = scope
  const match = matchOf(mixed.keyed, review.swapped ? mirrored(review.labels) : review.labels, mixed.key?.labels ?? {})
  const [isFirst, version] = [turn.version === 0, turn.version + 1]
  const body = JSON.stringify({ ...review, [mixed.as]: match })
  await tx.review.create({ data: { assignmentId: turn.id, version, body, submission } })
  await tx.assignment.update({
    where: { id: turn.id },
    data: { state: 'submitted', version, later: false, submittedAt: isFirst ? new Date() : undefined },
  })
  if (isFirst) await tx.member.update({ where: { id: member.id }, data: { mixed: ++member.mixed } })
  await recordEvent(scope, { type: 'reviewed_mixed', as: mixed.as, item: mixed.id, version, ...match })
}
