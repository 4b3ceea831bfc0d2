import { groupBy } from '../../domain/collections'
import { practiceStanding, type PracticeStanding } from '../../domain/practice'
import { practiceAnswers, type PracticeAnswer } from './practice-answers'
import type { Scope } from './scope'

export type PracticeBar = NonNullable<PracticeStanding['bar']>

/** An answer is in the round once it has right labels. */
export const inRound = (answers: PracticeAnswer[]): number[] =>
  answers.filter(({ keyed }) => keyed.length > 0).map(({ id }) => id)

/** What keeps each new member from their first answer, where anything does. */
export async function practiceBars(scope: Scope, only?: number): Promise<Map<number, PracticeBar>> {
  const { tx, study } = scope
  const members = await tx.member.findMany({
    where: { id: only, studyId: study.id, admitted: false, userId: { not: null } },
    select: { id: true },
  })
  if (members.length === 0) return new Map()
  const answers = inRound(await practiceAnswers(scope))
  const attempts = groupBy(
    await tx.attempt.findMany({ where: { memberId: { in: members.map(({ id }) => id) } } }),
    ({ memberId }) => memberId,
  )
  return new Map(
    members.flatMap(({ id }): [number, PracticeBar][] => {
      const { bar } = practiceStanding(answers, attempts.get(id) ?? [], study.settings.review.pass_mark)
      return bar ? [[id, bar]] : []
    }),
  )
}
