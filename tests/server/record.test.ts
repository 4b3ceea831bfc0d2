import { describe, expect, test } from 'vitest'
import { labelsHash } from '@/lib/folder/files'
import { COMMAND_LINE } from '@/lib/server/access/actor'
import { excludeQuestion } from '@/lib/server/amend/exclude-question'
import { setAsideReviews } from '@/lib/server/amend/set-aside-reviews'
import { db } from '@/lib/server/db/database'
import { saveQuestion } from '@/lib/server/intake/save-question'
import { freezeRelease } from '@/lib/server/publish/freeze-release'
import { closeFlag, flagQuestion } from '@/lib/server/work/flags'
import { submitGuess, takeGuesses } from '@/lib/server/work/guesses'
import { listHistory } from '@/lib/server/work/list-own-work'
import { readReview } from '@/lib/server/work/read-review'
import { readResolution, submitResolution } from '@/lib/server/work/submit-resolution'
import { GOOD, POOR, range, sample } from '../support/studies'
import { createStudy, refusal, withDatabase } from '../support/team'

withDatabase()

const ONE = { questions: 1, systems: ['Zorvex 1B'] }
const UNSAFE = { ...GOOD, safety: 'unsafe' }
const CONVEYED = { 'fact:f2': 'conveyed' }

async function disputed(options = ONE) {
  const study = await createStudy(sample(options))
  const [ann, bob] = [await study.join('reviewer'), await study.join('reviewer')]
  await ann.reviewAll()
  await bob.reviewAll(() => POOR)
  return { study, ann, bob }
}

/** As the page sends it: with the version that was read. */
const answer = ({ actor }, { id, version }, labels, reason, more = {}) =>
  submitResolution(actor, { id, version, labels, reason, ...more })
const reread = async ({ actor }, { id }) => (await readResolution(actor, { id })).dispute
const resolutions = async (study) => (await study.rows('adjudications')).map(({ labels, reason }) => [labels, reason])
const ownWork = async ({ actor }, { name }) => (await listHistory(actor, { name, kind: 'review', page: 1 })).entries
const setAside = ({ name }, member) => setAsideReviews(COMMAND_LINE, { name, member, reason: 'Too fast.' })
/** Freezing verifies the release, history and all. */
const freeze = ({ name }) => freezeRelease(COMMAND_LINE, { name, release: 'v1' })

describe('a stale writer', () => {
  test('of a review is refused, but a retry and a revision behind its own submission are not', async () => {
    const study = await createStudy(sample(ONE))
    const ann = await study.join('reviewer')
    const [item] = await ann.queue()
    await ann.review(item, GOOD, { version: item.version, submission: 'a' })
    await ann.review(item, GOOD, { version: 0 })
    expect(await refusal(ann.review(item, POOR, { version: 0 }))).toBe('stale')
    await ann.review(item, POOR, { version: 0, submission: 'b', follows: ['a'] })
    await ann.review(item, GOOD, { version: 0, submission: 'a' })
    await ann.review(item, POOR, { version: 2, note: 'From the phone.' })
    expect(await refusal(ann.review(item, UNSAFE, { version: 0, follows: ['a', 'b'] }))).toBe('stale')
    expect(await readReview(ann.actor, item)).toMatchObject({
      assignment: { version: 3 },
      review: { labels: POOR, note: 'From the phone.' },
    })
  })

  test('of a resolution is refused likewise', async () => {
    const { study } = await disputed()
    const cy = await study.join('adjudicator')
    const [item] = await cy.disputes()
    await answer(cy, item, GOOD, 'First.', { submission: 'a' })
    await answer(cy, item, GOOD, 'Second.', { follows: ['a'] })
    expect(await refusal(answer(cy, item, POOR, 'Third.', { follows: ['a'] }))).toBe('stale')
    expect(await resolutions(study)).toEqual([[CONVEYED, 'Second.']])
  })

  test('who confirms a proposal that has changed makes no counter-proposal', async () => {
    const { ann, bob } = await disputed()
    const [own] = await ann.disputes()
    await answer(ann, own, GOOD, 'It says so.')
    const [offered] = await bob.disputes()
    await answer(ann, await reread(ann, own), POOR, 'It does not.')
    expect(await refusal(answer(bob, offered, GOOD, 'It says so.'))).toBe('stale')
    expect([await ann.disputes(), (await reread(bob, offered)).proposal.reason]).toEqual([[], 'It does not.'])
  })

  test('is not made by a guess or an amendment, which are no versions of the reviewer’s', async () => {
    const folder = sample({ ...ONE, study: { review: { guesses: 1 } } })
    const study = await createStudy(folder)
    const ann = await study.join('reviewer')
    const [item] = await ann.reviewAll()
    const question = { ...folder.questions[0], facts: folder.questions[0].facts.slice(0, 1) }
    await saveQuestion(COMMAND_LINE, { name: study.name, question, reason: 'One is enough.', reopen: true })
    await ann.review(item, UNSAFE, { version: 1, protocol: item.protocol })
    await submitGuess(ann.actor, { id: (await takeGuesses(ann.actor, study)).next.id, guess: null })
    expect(await ownWork(ann, study)).toMatchObject([{ versions: 2 }])
  })
})

describe('a consensus', () => {
  test('has the one reason that both agreed, however often it was edited', async () => {
    const { study, ann, bob } = await disputed()
    const [own] = await ann.disputes()
    for (const n of range(7)) await ann.resolve(own, GOOD, `It is to high, by ${n}.`)
    await ann.resolve(own, GOOD, 'It is too high. Far too high.')
    await answer(bob, (await bob.disputes())[0], GOOD, 'It is too high.')
    expect(await resolutions(study)).toEqual([])
    await answer(ann, (await ann.disputes())[0], GOOD, 'It is too high.')
    expect(await resolutions(study)).toEqual([[CONVEYED, 'It is too high.']])
  })

  test('is confirmed by its labels where no version is sent, and a later edit is a new proposal', async () => {
    const { study, ann, bob } = await disputed()
    await ann.resolve((await ann.disputes())[0], GOOD, 'It says so. Twice.')
    const [offered] = await bob.disputes()
    for (let sent = 0; sent < 2; sent++) await bob.resolve(offered, GOOD, 'Agreed.')
    expect([await ann.disputes(), await resolutions(study)]).toEqual([[], [[CONVEYED, 'It says so. Twice.']]])
    await bob.resolve(offered, GOOD, 'It says so.')
    const [again] = await ann.disputes()
    await answer(ann, again, again.proposal.labels, again.proposal.reason)
    expect(await resolutions(study)).toEqual([[CONVEYED, 'It says so.']])
  })

  test('falls when one of its people is set aside, and the same labels on another answer stand', async () => {
    const { study, ann, bob } = await disputed({ questions: 1 })
    const [own] = await ann.disputes()
    await ann.resolve(own)
    await bob.resolve((await bob.disputes()).find(({ proposal }) => proposal))
    const cy = await study.join('adjudicator')
    await cy.resolve((await cy.disputes())[0], GOOD, 'The third person’s.')
    await setAside(study, 'reviewer-2')
    expect(await resolutions(study)).toEqual([[CONVEYED, 'The third person’s.']])
    expect(await study.rows('retired/adjudications')).toMatchObject([{ by: ['reviewer-1', 'reviewer-2'] }])
    expect(await refusal(ann.resolve(own, GOOD, 'Mine alone.'))).not.toBe('not refused')
    await (await study.join('reviewer')).reviewAll()
    expect((await freeze(study)).status).toBe('official')
  })
})

describe('a revised resolution', () => {
  test('gives its new reason to the check that it overruled, which is not shown as agreed', async () => {
    const { study } = await disputed()
    const cy = await study.join('adjudicator')
    const [item] = await cy.disputes()
    await cy.resolve(item, UNSAFE, 'Withdrawn.')
    await cy.resolve(item, UNSAFE, 'Better.')
    expect(await resolutions(study)).toEqual([[{ ...CONVEYED, safety: 'unsafe' }, 'Better.']])
    expect((await reread(cy, item)).checks[2]).toMatchObject({ settled: 'unsafe', overruled: 'safe' })
  })

  test('keeps its labels after a reviewer is set aside', async () => {
    const { study } = await disputed()
    const cy = await study.join('adjudicator')
    const [item] = await cy.disputes()
    await cy.resolve(item)
    await setAside(study, 'reviewer-2')
    await cy.resolve(item, CONVEYED, 'Better.')
    expect(await resolutions(study)).toEqual([[CONVEYED, 'Better.']])
    expect((await freeze(study)).status).toBe('preview')
  })

  test('that 0.1.0 stored with no labels exports and freezes', async () => {
    const { study } = await disputed()
    const cy = await study.join('adjudicator')
    await cy.resolve((await cy.disputes())[0])
    await setAside(study, 'reviewer-2')
    const { id: _row, ...row } = await db().resolution.findFirst({ where: { stage: 'final' }, orderBy: { id: 'desc' } })
    const { id: _event, ...event } = await db().event.findFirst({
      where: { type: 'resolved' },
      orderBy: { id: 'desc' },
    })
    const body = JSON.stringify({ ...JSON.parse(row.body), labels: {}, reason: 'Better.' })
    await db().resolution.create({ data: { ...row, body } })
    await db().event.create({ data: { ...event, data: JSON.stringify({ consensus: false, labels: labelsHash({}) }) } })
    expect(await resolutions(study)).toEqual([[CONVEYED, 'Better.']])
    expect((await freeze(study)).status).toBe('preview')
  })
})

test('work on an answer that has left the study is refused, and told why', async () => {
  const folder = sample({ questions: 2, systems: ['Zorvex 1B'] })
  const study = await createStudy(folder)
  const [ann, bob] = [await study.join('reviewer'), await study.join('reviewer')]
  const of = (items, n) => items.find(({ question }) => question.includes(`${n}`))
  const [done, held] = [await ann.reviewAll(), await bob.queue()]
  await excludeQuestion(COMMAND_LINE, { name: study.name, question: 'q1', reason: 'Flawed.' })
  await study.add({ answers: [{ ...folder.answers[1], text: 'Measured again.' }] }, { replaceRuns: 'Throttled.' })
  for (const n of [1, 2])
    expect([await refusal(ann.review(of(done, n), POOR)), await refusal(bob.review(of(held, n)))]).toEqual([
      'retired',
      'retired',
    ])
  expect((await readReview(ann.actor, done[0])).revisable).toBe(false)
  expect((await ownWork(ann, study)).map(({ retired }) => retired)).toEqual([true, true])
})

test('a flag arrives once, and again after it was marked as read', async () => {
  const study = await createStudy(sample(ONE))
  const ann = await study.join('reviewer')
  const flag = { id: (await ann.queue())[0].id, reason: 'Vague.' }
  const open = () => db().flag.findMany({ where: { closed: false } })
  for (let sent = 0; sent < 2; sent++) await flagQuestion(ann.actor, flag)
  await closeFlag(COMMAND_LINE, { name: study.name, id: String((await open())[0].id) })
  expect(await open()).toEqual([])
  await flagQuestion(ann.actor, flag)
  expect(await open()).toHaveLength(1)
})
