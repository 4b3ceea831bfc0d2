import { groupBy } from '../../domain/collections'
import { NOISE, sum } from '../../domain/numbers'
import type { Attempt } from '../db/generated/client'
import { practiceAnswers, type PracticeAnswer } from './practice-answers'
import type { Scope } from './scope'

export type PracticeBar = 'due' | 'failed'

export const scoreOf = (attempts: Attempt[]): number =>
  sum(attempts.map(({ right }) => right)) / (sum(attempts.map(({ asked }) => asked)) || 1)

export const fallsShort = (attempts: Attempt[], mark: number): boolean =>
  attempts.length > 0 && scoreOf(attempts) < mark - NOISE

export const dueAmong = (answers: PracticeAnswer[], attempts: Attempt[]): PracticeAnswer[] =>
  answers.filter(({ id, keyed }) => keyed.length > 0 && !attempts.some(({ practiceId }) => practiceId === id))

/** What keeps each new member from their first answer, where anything does. */
export async function practiceBars(scope: Scope, only?: number): Promise<Map<number, PracticeBar>> {
  const { tx, study } = scope
  const members = await tx.member.findMany({
    where: { id: only, studyId: study.id, admitted: false, userId: { not: null } },
    select: { id: true },
  })
  if (members.length === 0) return new Map()
  const answers = await practiceAnswers(scope)
  const attempts = groupBy(
    await tx.attempt.findMany({ where: { memberId: { in: members.map(({ id }) => id) } } }),
    ({ memberId }) => memberId,
  )
  return new Map(
    members.flatMap(({ id }): [number, PracticeBar][] => {
      const own = attempts.get(id) ?? []
      if (dueAmong(answers, own).length > 0) return [[id, 'due']]
      return fallsShort(own, study.settings.review.pass_mark) ? [[id, 'failed']] : []
    }),
  )
}
