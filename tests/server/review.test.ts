import { describe, expect, test } from 'vitest'
import { COMMAND_LINE } from '@/lib/server/access/actor'
import { deleteStudy, setState } from '@/lib/server/amend/lifecycle'
import { db } from '@/lib/server/db/database'
import { freeHolds, removeMember } from '@/lib/server/people/change-member'
import { listHistory } from '@/lib/server/work/list-own-work'
import { recuseReview, reviewLater, takeQueue } from '@/lib/server/work/review-queue'
import { ON_POSTGRES } from '../support/database'
import { GOOD, POOR, range, sample } from '../support/studies'
import { createStudy, refusal, withDatabase } from '../support/team'

withDatabase()

const ids = (assignments) => assignments.map(({ id }) => id)
const single = () => createStudy(sample({ questions: 1, systems: ['Zorvex 1B'], study: { review: { reviewers: 1 } } }))

async function reviewersPerAnswer(study) {
  const reviewers = new Map(
    (await study.rows('answers')).map(({ system, seed, question }) => [`${system} ${seed} ${question}`, []]),
  )
  for (const { system, seed, question, reviewer } of await study.rows('reviews'))
    reviewers.get(`${system} ${seed} ${question}`).push(reviewer)
  return new Set([...reviewers.values()].map((names) => `${names.length} reviews by ${new Set(names).size} people`))
}

describe('the queue', () => {
  test('each reviewer has their own ids and order, with a question’s answers together', async () => {
    const study = await createStudy(sample({ questions: 12, seeds: [1, 2] }))
    const [first, second] = [
      await (await study.join('reviewer')).reviewAll(),
      await (await study.join('reviewer')).reviewAll(),
    ]
    const questions = (seen) =>
      seen.map(({ question }) => question).filter((question, at, all) => question !== all[at - 1])
    const texts = (seen) => seen.toSorted((a, b) => a.question.localeCompare(b.question)).map(({ answer }) => answer)
    expect([first.length, questions(first).length, questions(second).length]).toEqual([48, 12, 12])
    expect(questions(first)).not.toEqual(questions(second))
    expect(texts(first)).not.toEqual(texts(second))
    expect(new Set(ids([...first, ...second])).size).toBe(96)
    expect(first.slice(0, 5).map(({ ordinal, out_of }) => `${ordinal}/${out_of}`)).toEqual([
      '1/4',
      '2/4',
      '3/4',
      '4/4',
      '1/4',
    ])
  })

  test('is the same until something is submitted, and leaves out what nobody need be asked', async () => {
    const folder = sample({ questions: 1 })
    folder.answers[0].text = ''
    folder.answers[1].text = 'Trim it [S1]. Light it [S7].'
    const reviewer = await (await createStudy(folder)).join('reviewer')
    const held = await reviewer.queue()
    expect(held.map(({ checks }) => ids(checks))).toEqual([Object.keys(GOOD)])
    expect(await reviewer.queue()).toEqual(held)
  })

  test('an answer with nothing to label is still handed out, so that its gate can pass', async () => {
    const folder = sample({ questions: 1, study: { rubric: { safety: false, citations: false } } })
    const study = await createStudy({ ...folder, questions: [{ id: 'q1', question: 'Well?' }] })
    for (const reviewer of [await study.join('reviewer'), await study.join('reviewer')])
      await reviewer.reviewAll(() => ({}))
    expect((await study.report()).status).toBe('official')
  })

  test('later comes back last, and a recusal goes to someone else for good', async () => {
    const study = await createStudy(sample({ questions: 5, study: { review: { reviewers: 1 } } }))
    const [ann, bob] = [await study.join('reviewer'), await study.join('reviewer')]
    const [postponed, declined] = await ann.queue()
    await reviewLater(ann.actor, postponed)
    await recuseReview(ann.actor, { id: declined.id, reason: 'I wrote this.' })
    const seen = await ann.reviewAll()
    expect([seen.length, seen.at(-1).id]).toEqual([9, postponed.id])
    expect(await refusal(ann.review(declined))).toBe('too_late')
    expect((await bob.queue()).map(({ answer }) => answer)).toEqual([declined.answer])
  })

  test(`16 reviewers at once give every answer exactly two reviews${ON_POSTGRES ? ', on PostgreSQL' : ''}`, async () => {
    const study = await createStudy(sample({ questions: 26, seeds: [1, 2] }))
    const team = await Promise.all(range(16).map(() => study.join('reviewer')))
    // Each also has a second tab, which races the first for the same holds.
    await Promise.all([...team, ...team].map((reviewer) => reviewer.reviewAll()))
    expect(await reviewersPerAnswer(study)).toEqual(new Set(['2 reviews by 2 people']))
    expect((await study.rows('events')).filter(({ type }) => type === 'reviewed')).toHaveLength(208)
  })

  test('holds that are freed while people submit never give an answer a third review', async () => {
    const study = await createStudy(sample({ questions: 10 }))
    const team = await Promise.all(range(5).map(() => study.join('reviewer')))
    const work = async (reviewer, at) => {
      for (let held = await reviewer.queue(); held.length > 0; held = await reviewer.queue()) {
        const [outcome] = await Promise.all([
          refusal(reviewer.review(held[0])),
          freeHolds(COMMAND_LINE, { name: study.name, member: team[(at + 1) % 5].email }),
        ])
        expect(['not refused', 'late']).toContain(outcome)
      }
    }
    await Promise.all(team.map(work))
    await work(await study.join('reviewer'), 0)
    await work(await study.join('reviewer'), 0)
    expect(await reviewersPerAnswer(study)).toEqual(new Set(['2 reviews by 2 people']))
  })
})

describe('holds', () => {
  test('an idle person’s go to someone else, and their late review is kept but does not count', async () => {
    const study = await single()
    const [ann, bob] = [await study.join('reviewer'), await study.join('reviewer')]
    const [held] = await ann.queue()
    expect(await bob.queue()).toEqual([])
    await ann.goIdle()
    await bob.reviewAll()
    expect([await refusal(ann.review(held, POOR)), await refusal(ann.review(held, POOR))]).toEqual(['late', 'late'])
    expect((await listHistory(ann.actor, { name: study.name, kind: 'review', page: 1 })).entries).toMatchObject([
      { late: true, versions: 1 },
    ])
    expect(await study.rows('reviews')).toMatchObject([{ labels: GOOD }])
  })

  test('a review of a freed answer counts if nobody has taken it', async () => {
    const study = await single()
    const ann = await study.join('reviewer')
    const [held] = await ann.queue()
    await freeHolds(COMMAND_LINE, { name: study.name, member: ann.email })
    await ann.review(held)
    expect(await (await study.join('reviewer')).queue()).toEqual([])
  })

  test('removing someone shuts them out at once, keeps their reviews and returns their holds', async () => {
    const study = await createStudy(sample({ study: { review: { reviewers: 1 } } }))
    const ann = await study.join('reviewer')
    const [first, second] = await ann.queue()
    await ann.review(first)
    await removeMember(COMMAND_LINE, { name: study.name, member: ann.email })
    expect([await refusal(ann.queue()), await refusal(ann.review(second))]).toEqual(['not_found', 'not_found'])
    expect(await (await study.join('reviewer')).reviewAll()).toHaveLength(5)
    expect(await study.rows('reviews')).toHaveLength(6)
  })
})

describe('submitting', () => {
  test.each([
    ['a check left out', { safety: 'safe' }, {}],
    ['an unknown option', { ...GOOD, safety: 'fine' }, {}],
    ['an unknown check', { ...GOOD, 'fact:f9': 'missing' }, {}],
    ['a quote that is not in the answer', GOOD, { remarks: { safety: { quote: 'Other words' } } }],
  ])('%s is refused', async (_, labels, more) => {
    const study = await single()
    const ann = await study.join('reviewer')
    expect(await refusal(ann.review((await ann.queue())[0], labels, more))).toBe('invalid')
    expect(await study.rows('reviews')).toEqual([])
  })

  test('a repeat changes nothing, a revision is a new version, and a delayed retry does not undo it', async () => {
    const study = await single()
    const ann = await study.join('reviewer')
    const [held] = await ann.queue()
    await ann.review(held, GOOD, { submission: 'one', active_ms: 4000 })
    await ann.review(held, GOOD)
    await ann.review(held, POOR, { active_ms: 1000, remarks: { 'fact:f2': { note: 'Too vague.', quote: 'light it' } } })
    await ann.review(held, GOOD, { submission: 'one' })
    expect(await study.rows('reviews')).toMatchObject([
      { labels: POOR, blind: true, via: 'token', active_ms: 5000, remarks: { 'fact:f2': { quote: 'light it' } } },
    ])
    expect(await db().review.count({ where: { assignmentId: held.id } })).toBe(2)
    expect((await takeQueue(ann.actor, study)).progress).toMatchObject({ done: 1, left: 0 })
  })

  test('nothing is taken while review is closed, and the hold is there when it reopens', async () => {
    const study = await single()
    const ann = await study.join('reviewer')
    const [held] = await ann.queue()
    await setState(COMMAND_LINE, { name: study.name, closed: true })
    expect([await ann.queue(), await refusal(ann.review(held))]).toEqual([[], 'too_late'])
    await setState(COMMAND_LINE, { name: study.name, closed: false })
    expect(await ann.queue()).toEqual([held])
  })

  test('the database refuses to rewrite history, but a study can be deleted whole', async () => {
    const study = await single()
    const [held] = await (await study.join('reviewer')).reviewAll()
    const where = { assignmentId: held.id }
    await expect(db().review.updateMany({ where, data: { body: '{}' } })).rejects.toThrow('append-only')
    await expect(db().event.deleteMany()).rejects.toThrow('append-only')
    expect(await refusal(deleteStudy(COMMAND_LINE, { name: study.name, confirm: 'yes' }))).toBe('invalid')
    await deleteStudy(COMMAND_LINE, { name: study.name, confirm: study.name })
    expect(await db().review.count({ where })).toBe(0)
  })
})

test('a refused review does not undo or repeat those that were sent with it', async () => {
  const study = await createStudy(sample({ questions: 8 }))
  const people = []
  for (const _ of range(5)) people.push(await study.join('reviewer'))
  const next = await Promise.all(people.map(async (person) => (await person.queue())[0]))
  const outcomes = await Promise.all(people.map((person, at) => refusal(person.review(next[at], at === 2 ? {} : GOOD))))
  expect(outcomes).toEqual(['not refused', 'not refused', 'invalid', 'not refused', 'not refused'])
  const done = await Promise.all(people.map(({ actor }) => takeQueue(actor, { name: study.name })))
  expect(done.map(({ progress }) => progress.done)).toEqual([1, 1, 0, 1, 1])
  expect(await study.rows('reviews')).toHaveLength(4)
})
