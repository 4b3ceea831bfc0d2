import { expect, test } from 'vitest'
import { COMMAND_LINE } from '@/lib/server/access/actor'
import { setAsideReviews } from '@/lib/server/amend/set-aside-reviews'
import { db } from '@/lib/server/db/database'
import { unblindSelf } from '@/lib/server/sight/moves'
import { readOverview } from '@/lib/server/views/overview'
import { flagQuestion } from '@/lib/server/work/flags'
import { listHistory } from '@/lib/server/work/list-own-work'
import { readReview } from '@/lib/server/work/read-review'
import { recuseReview, reviewLater, takeQueue } from '@/lib/server/work/review-queue'
import { mixDecided } from '@/lib/server/work/set-up-mixing'
import { addLabelled, peopleOf } from '../support/crowds'
import { failing, frozen, text } from '../support/releases'
import { GOOD, POOR, range, reviewed, rowsIn, sample } from '../support/studies'
import { createStudy, refusal, withDatabase } from '../support/team'

withDatabase()

const check = (n) => ({ question: `q${n}`, text: `Shake lantern ${n} [S1].`, labels: POOR, use: 'attention' })
const isCheck = ({ answer }) => answer.startsWith('Shake')
const newcomer = (questions) => {
  const { runs, answers } = sample({ questions, systems: ['Marlow 3B'] })
  return { runs, answers }
}

async function releaseText(study, release) {
  const exported = await study.exported()
  const { files } = frozen(exported, { name: release, events: rowsIn(exported, 'events.jsonl') })
  expect(failing(files)).toEqual([])
  return text(files, 'RELEASE.md')
}

test('an attention check looks and behaves like any answer, and counts in nothing', async () => {
  const study = await createStudy(sample({ questions: 2 }))
  await addLabelled(study, [check(1), check(2)])
  const [{ actor, ...ann }, owner] = [await study.join('reviewer'), await study.join('owner')]
  const { assignments, progress } = await takeQueue(actor, study)
  expect(progress).toMatchObject({ left: 6, practice: undefined })
  const shapes = assignments.map(({ id, question, answer, evidence, checks, ...rest }) =>
    JSON.stringify([rest, checks.map(Object.keys)]),
  )
  expect(new Set(shapes).size).toBe(1)
  expect((await owner.queue()).some(isCheck)).toBe(false)

  const [first, second] = assignments.filter(isCheck)
  expect((await reviewLater(actor, first)).assignments.filter(isCheck)).toEqual([second])
  await flagQuestion(actor, { id: first.id, reason: 'Odd.' })
  expect(await refusal(ann.review(first, { safety: 'safe' }))).toBe('invalid')
  expect((await ann.review(first)).progress).toMatchObject({ done: 1, left: 5 })
  expect((await peopleOf(study))[0]).toMatchObject({ checks_passed: 0, checks_given: 1, flags: ['failed_checks'] })
  expect((await ann.review(first, POOR, { version: 1 })).progress.done).toBe(1)
  expect(await refusal(ann.review(first, GOOD, { version: 1 }))).toBe('stale')
  expect(await readReview(actor, first)).toMatchObject({ review: { labels: POOR }, revisable: true })
  expect((await listHistory(actor, { ...study, kind: 'review', page: 1 })).entries).toMatchObject([
    { id: first.id, retired: false, versions: 2 },
  ])
  expect((await recuseReview(actor, { id: second.id, reason: 'No.' })).assignments.some(isCheck)).toBe(false)
  expect((await peopleOf(study))[0]).toMatchObject({ reviews: 0, checks_passed: 1, checks_given: 1, flags: [] })
  expect(await study.rows('reviews')).toEqual([])
})

test('there are two checks for anyone, and then one for each ten answers', async () => {
  const study = await createStudy(sample({ questions: 16 }))
  await addLabelled(study, range(9).map(check))
  expect((await (await study.join('reviewer')).reviewAll()).filter(isCheck)).toHaveLength(4)
})

test('a decided answer is a check only for someone who has not seen it', async () => {
  const study = await createStudy(sample({ study: { review: { reviewers: 1 } } }))
  const mix = { name: study.name, as: 'attention', count: 6 }
  expect(await refusal(mixDecided(COMMAND_LINE, mix))).toBe('invalid')
  const [ann, bob] = [await study.join('reviewer'), await study.join('reviewer')]
  await ann.reviewAll()
  await study.add(newcomer(3))
  await mixDecided(COMMAND_LINE, mix)
  expect(await ann.queue()).toHaveLength(3)
  await ann.goIdle()
  expect(await bob.reviewAll()).toHaveLength(5)
})

test('decided answers keep a lone system company, and change no score', async () => {
  const study = await createStudy(reviewed({ questions: 4 }))
  const { name } = study
  const before = (await study.report()).systems
  const [owner, ann, bob] = [await study.join('owner'), await study.join('reviewer'), await study.join('reviewer')]
  await study.add(newcomer(4))
  const offer = async () => (await readOverview(owner.actor, name)).progress.loneSystem
  expect(await offer()).toEqual({ mixed: 0, questions: 4 })
  expect(await releaseText(study, 'alone')).toContain('could have inferred')
  expect(await mixDecided(owner.actor, { name, as: 'cover', count: 4 })).toEqual({ answers: 4 })
  expect(await offer()).toEqual({ mixed: 4, questions: 4 })
  const isNew = ({ answer }) => newcomer(4).answers.some(({ text }) => text === answer)
  const seen = await ann.reviewAll((one) => (isNew(one) ? GOOD : POOR))
  for (const n of range(4))
    expect(
      seen
        .slice(2 * n - 2, 2 * n)
        .map(isNew)
        .sort(),
    ).toEqual([false, true])
  await bob.reviewAll()
  expect(await releaseText(study, 'mixed')).toMatch(/8 new reviews,\s+in no score, and 28 of 32 new labels matched/)
  expect(await releaseText(study, 'again')).not.toContain('could have inferred')

  const after = (await study.report()).systems.filter(({ id }) => id !== 'Marlow 3B')
  expect(after.map(({ metrics }) => metrics)).toEqual(before.map(({ metrics }) => metrics))
  expect(await study.rows('reviews')).toHaveLength(24)
  expect((await readOverview(owner.actor, name)).progress.reviewsWanted).toBe(0)
})

test('with the same reviewers, their own old answers come again, and those reviews are then final', async () => {
  const study = await createStudy(sample({ questions: 1, systems: ['Zorvex 1B'], study: { review: { reviewers: 1 } } }))
  const ann = await study.join('reviewer')
  const [old] = await ann.reviewAll()
  await study.add(newcomer(1))
  await mixDecided(COMMAND_LINE, { name: study.name, as: 'cover', count: 1 })
  expect((await ann.queue()).map(({ answer }) => answer)).toContain(old.answer)
  expect(await refusal(ann.review(old, POOR))).toBe('too_late')
})

async function withCover(reviewers = 1) {
  const study = await createStudy(sample({ questions: 1, study: { review: { reviewers } } }))
  const people = []
  for (const labels of [GOOD, POOR].slice(0, reviewers)) {
    people.push(await study.join('reviewer'))
    await people.at(-1).reviewAll(() => labels)
  }
  await study.add(newcomer(1))
  const owner = await study.join('owner')
  return { study, owner, mix: () => mixDecided(owner.actor, { name: study.name, as: 'cover', count: 2 }) }
}

test('a copy is no longer mixed in once its reviewer is set aside', async () => {
  const { study, mix } = await withCover()
  await mix()
  const [{ reviewer }] = await study.rows('reviews')
  await setAsideReviews(COMMAND_LINE, { name: study.name, member: reviewer, reason: 'Careless.' })
  expect(await db().practice.count({ where: { question: { study: { name: study.name } }, removed: false } })).toBe(0)
})

test('nobody is judged by labels that were set aside, whether they answered before or after', async () => {
  const study = await createStudy(sample({ questions: 1, study: { review: { reviewers: 1 } } }))
  await (await study.join('reviewer')).reviewAll(() => POOR)
  await study.add(newcomer(1))
  await mixDecided(COMMAND_LINE, { name: study.name, as: 'attention', count: 2 })
  const bob = await study.join('reviewer')
  const [before, after] = (await bob.queue()).filter(({ answer }) => answer !== newcomer(1).answers[0].text)
  await bob.review(before)
  expect((await peopleOf(study))[1]).toMatchObject({ checks_given: 1, flags: ['failed_checks'] })
  expect(await releaseText(study, 'before')).toContain('attention check')

  await setAsideReviews(COMMAND_LINE, { name: study.name, member: 'reviewer-1', reason: 'Careless.' })
  await bob.review(after)
  expect((await peopleOf(study))[1]).toMatchObject({ mixed_in: 2, checks_given: 0, flags: [] })
  expect(await releaseText(study, 'after')).not.toContain('attention check')
})

test('someone who is unblinded can neither give nor revise a review of a copy', async () => {
  const { study, owner, mix } = await withCover()
  await mix()
  const { memberId } = await db().assignment.findUnique({ where: { id: (await owner.queue())[0].id } })
  const [first, second] = await db().assignment.findMany({ where: { memberId, kind: 'mixed' } })
  await owner.review(first)
  await unblindSelf(owner.actor, { name: study.name, unblind: true })
  for (const copy of [first, second]) expect(await refusal(owner.review(copy, POOR))).toBe('too_late')
})

test('being handed a dispute ends one’s turn at its copy', async () => {
  const { study, owner, mix } = await withCover(2)
  await owner.review((await owner.queue())[0])
  await mix()

  const third = await study.join('reviewer')
  const { memberId } = await db().assignment.findUnique({ where: { id: (await third.queue())[0].id } })
  const copy = await db().assignment.findFirst({ where: { memberId, kind: 'mixed' } })
  expect(await third.disputes()).toHaveLength(2)
  expect(await refusal(third.review(copy))).toBe('too_late')
})
