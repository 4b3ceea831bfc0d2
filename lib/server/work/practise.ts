import type { Input, Reply } from '../../contracts/routes'
import { labelErrors } from '../../domain/checks'
import { notFound, Problem } from '../../domain/problem'
import type { Reading } from '../../domain/study'
import type { Person } from '../access/actor'
import { requireOpen, writeStudy } from '../access/scope'
import type { Attempt } from '../db/generated/client'
import { bar } from '../sight/stage'
import { recordEvent } from '../store/events'
import { practiceAnswers, type PracticeAnswer } from '../store/practice-answers'
import { dueAmong, practiceBars } from '../store/practice-bars'
import { readingView } from '../store/reading-views'
import type { MemberScope } from '../store/scope'

async function roundOf(scope: MemberScope): Promise<{ due: PracticeAnswer[]; attempts: Attempt[] }> {
  const attempts = await scope.tx.attempt.findMany({ where: { memberId: scope.member.id } })
  const answers = scope.member.admitted ? [] : await practiceAnswers(scope)
  return { due: dueAmong(answers, attempts), attempts }
}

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
  const { due, attempts } = await roundOf(scope)
  const next = due[0] ? { ...readingView({ ...due[0], checks: due[0].keyed }), id: String(due[0].id) } : null
  return { next, done: attempts.length, left: due.length }
}

export const takePractice = (actor: Person, { name }: Input<'practice'>): Promise<Reply<'practice'>> =>
  writeStudy(actor, name, 'review', roundView)

/** The first attempt counts. Sending another only shows the right labels again. */
export function attemptPractice(actor: Person, { name, id, labels }: Input<'attempt'>): Promise<Reply<'attempt'>> {
  return writeStudy(actor, name, 'review', async (scope) => {
    const { tx, member } = scope
    requireOpen(scope)
    const answer = (await practiceAnswers(scope)).find((one) => String(one.id) === id && one.keyed.length > 0)
    if (!answer || member.admitted) throw notFound()
    const { keyed: checks, key } = answer
    const faults = labelErrors(labels, checks, checks)
    if (faults.length > 0) throw new Problem('invalid', 'The labels are not complete.', faults)
    const right = checks.filter((check) => labels[check.id] === key!.labels[check.id]).length
    const { count } = await tx.attempt.createMany({
      data: [{ memberId: member.id, practiceId: answer.id, right, asked: checks.length }],
      skipDuplicates: true,
    })
    if (count > 0) await recordEvent(scope, { type: 'practised', right, asked: checks.length })
    // The study's own copy of an answer whose labels they were shown is never theirs to review or resolve.
    const sets = await tx.twinSet.findMany({ where: { questionId: answer.questionId } })
    const same = sets.filter(({ reading }) => (JSON.parse(reading) as Reading).shown === answer.reading.shown)
    await bar(
      scope,
      same.map((set) => set.id),
    )
    return { labels: key!.labels, remarks: key!.remarks, round: await roundView(scope) }
  })
}
