import type { Input, Reply } from '../../contracts/routes'
import { isRight, practiceStanding, type Attempt, type PracticeStanding } from '../../domain/practice'
import { sidesOf } from '../../domain/preferences/sides'
import { Problem } from '../../domain/problem'
import { labelErrors } from '../../present/checks'
import type { Person } from '../access/actor'
import { requireOpen, writeStudy } from '../access/scope'
import { notFound } from '../not-found'
import { bar } from '../sight/stage'
import { recordEvent } from '../store/events'
import { practiceAnswers, type PracticeAnswer } from '../store/practice-answers'
import { inRound, practiceBars } from '../store/practice-bars'
import { readingView } from '../store/reading-views'
import type { MemberScope } from '../store/scope'
import { endingFor } from '../store/seats'
import { keepSeat } from './share'

async function roundOf(
  scope: MemberScope,
): Promise<PracticeStanding & { answers: PracticeAnswer[]; attempts: Attempt[] }> {
  const { tx, study, member } = scope
  const attempts = await tx.attempt.findMany({ where: { memberId: member.id } })
  const answers = await practiceAnswers(scope)
  const standing = practiceStanding(inRound(answers), attempts, study.settings.review.pass_mark)
  return { ...standing, ...(member.admitted && { due: [], bar: undefined }), answers, attempts }
}

/** It names the try, so that a request that is sent again does not use up the second. */
const idOf = (practiceId: number, inTry: number): string => (inTry === 1 ? `${practiceId}` : `${practiceId}-${inTry}`)

/** What keeps a new reviewer from their first answer, if anything. Once admitted, they are never asked again. */
export async function practiceBar(scope: MemberScope): Promise<'due' | 'failed' | undefined> {
  const { tx, member } = scope
  if (member.admitted) return undefined
  const barred = (await practiceBars(scope, member.id)).get(member.id)
  if (barred) return barred
  await tx.member.update({ where: { id: member.id }, data: { admitted: true } })
  member.admitted = true
}

async function roundView(scope: MemberScope): Promise<Reply<'practice'>> {
  const { due, answers, attempts: _, ...round } = await roundOf(scope)
  if (scope.member.seat) await keepSeat(scope, round.bar)
  const first = answers.find(({ id }) => id === due[0])
  const next = first ? { ...readingView({ ...first, checks: first.keyed }), id: idOf(first.id, round.try) } : null
  const ending = await endingFor(scope)
  return {
    ...round,
    ending,
    next: ending ? null : next,
    left: due.length,
    pass_mark: scope.study.settings.review.pass_mark,
  }
}

export const takePractice = (actor: Person, { name }: Input<'practice'>): Promise<Reply<'practice'>> =>
  writeStudy(actor, name, 'review', roundView)

/** In each try, the first attempt at an answer counts. Sending another only shows the right labels again. */
export function attemptPractice(actor: Person, { name, id, labels }: Input<'attempt'>): Promise<Reply<'attempt'>> {
  return writeStudy(actor, name, 'review', async (scope) => {
    const { tx, member } = scope
    requireOpen(scope)
    const round = await roundOf(scope)
    const open = [...round.attempts, ...round.due.map((practiceId) => ({ practiceId, try: round.try }))]
    const attempt = open.find((one) => idOf(one.practiceId, one.try) === id)
    const answer = round.answers.find((one) => one.id === attempt?.practiceId && one.keyed.length > 0)
    if (!attempt || !answer) throw notFound()
    const { keyed: checks, key } = answer
    const faults = labelErrors(labels, checks, checks)
    if (faults.length > 0) throw new Problem('invalid', 'The labels are not complete.', faults)
    const right = checks.filter((check) => isRight(check, labels, key!.labels)).length
    const { count } = await tx.attempt.createMany({
      data: [{ memberId: member.id, practiceId: answer.id, try: attempt.try, right, asked: checks.length }],
      skipDuplicates: true,
    })
    if (count > 0) await recordEvent(scope, { type: 'practised', right, asked: checks.length })
    // The study's own copy of an answer whose labels they were shown is never theirs to review or resolve, nor a pair with it.
    const sets = await tx.twinSet.findMany({ where: { questionId: answer.questionId } })
    const texts = sidesOf(answer.reading).map(({ shown }) => shown)
    const same = sets.filter(({ reading }) => sidesOf(JSON.parse(reading)).some(({ shown }) => texts.includes(shown)))
    await bar(
      scope,
      same.map((set) => set.id),
    )
    return { labels: key!.labels, remarks: key!.remarks, round: await roundView(scope) }
  })
}
