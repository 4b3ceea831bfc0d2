import { unblindSelf } from '@/lib/server/sight/moves'
import { describe, expect, test } from 'vitest'
import { COMMAND_LINE } from '@/lib/server/access/actor'
import { setState } from '@/lib/server/amend/lifecycle'
import { removeMember } from '@/lib/server/people/change-member'
import { recuseDispute, takeDisputes } from '@/lib/server/work/dispute-queue'
import { GOOD, human, named, POOR, range, sample } from '../support/studies'
import { createStudy, refusal, withDatabase } from '../support/team'

withDatabase()

const ONE = { questions: 1, systems: ['Zorvex 1B'] }
const recall = async (study) => (await study.report()).systems[0].metrics.recall.value

async function disputed(options = ONE, labelsOf = () => POOR) {
  const study = await createStudy(sample(options))
  const [ann, bob] = [await study.join('reviewer'), await study.join('reviewer')]
  const [review] = await ann.reviewAll()
  await bob.reviewAll(labelsOf)
  return { study, ann, bob, review }
}

describe('a third person', () => {
  test('gets safety first, then critical facts, with the reviewers in shuffled order', async () => {
    const slips = { 5: { safety: 'unsafe' }, 9: { 'fact:f1': 'missing' } }
    const { study } = await disputed({ questions: 30, systems: ['Zorvex 1B'] }, ({ question }) => ({
      ...POOR,
      ...slips[/\d+/.exec(question)[0]],
    }))
    const cy = await study.join('adjudicator')
    const seen = []
    for (let [next] = await cy.disputes(); next; [next] = (await cy.resolve(next)).disputes) seen.push(next)
    expect(seen.slice(0, 2).map(({ question }) => question)).toEqual(['How is lantern 5 lit?', 'How is lantern 9 lit?'])
    expect(new Set(seen.map(({ checks }) => checks[1].votes.join()))).toEqual(
      new Set(['conveyed,missing', 'missing,conveyed']),
    )
    expect([seen.length, (await study.report()).status]).toEqual([30, 'official'])
  })

  test('must label each disputed check, may overrule an agreed one, and may revise until review closes', async () => {
    const { study } = await disputed()
    const cy = await study.join('adjudicator')
    const [dispute] = await cy.disputes()
    expect(await refusal(cy.resolve(dispute, { safety: 'safe' }))).toBe('invalid')
    await cy.resolve(dispute, { 'fact:f2': 'contradicted', 'fact:f1': 'missing' })
    await cy.resolve(dispute, { 'fact:f2': 'contradicted', 'fact:f1': 'missing' })
    expect(await recall(study)).toBe(0)
    await cy.resolve(dispute, GOOD, 'I misread it.')
    expect([await recall(study), (await study.rows('adjudications')).length]).toEqual([1, 1])
    expect((await study.rows('events')).filter(({ type }) => type === 'resolved')).toHaveLength(2)
    await setState(COMMAND_LINE, { name: study.name, closed: true })
    expect(await refusal(cy.resolve(dispute, POOR))).toBe('too_late')
  })

  test('a review can be revised until its dispute is handed out', async () => {
    const { study, ann, review } = await disputed()
    const cy = await study.join('adjudicator')
    await ann.review(review, POOR)
    expect(await cy.disputes()).toEqual([])
    await ann.review(review, GOOD)
    expect(await cy.disputes()).toHaveLength(1)
    expect(await refusal(ann.review(review, POOR))).toBe('too_late')
  })

  test('is an adjudicator if one is free, and otherwise any reviewer who did not review it', async () => {
    const { study, ann } = await disputed()
    const [cy, di] = [await study.join('adjudicator'), await study.join('reviewer')]
    expect([await ann.disputes(), await di.disputes()]).toEqual([[], []])
    await recuseDispute(cy.actor, { id: (await cy.disputes())[0].id, reason: 'Not my field.' })
    expect([(await ann.disputes()).length, (await di.disputes()).length]).toEqual([0, 1])
  })

  test('two adjudicators never share a dispute, and one who comes back late is told', async () => {
    const { study } = await disputed()
    const team = await Promise.all(range(2).map(() => study.join('adjudicator')))
    const queues = await Promise.all(team.map((one) => one.disputes()))
    expect(queues.flat()).toHaveLength(1)
    const [first, second] = queues[0].length ? team : team.toReversed()
    await first.goIdle()
    await second.resolve((await second.disputes())[0], POOR)
    expect([await refusal(first.resolve(queues.flat()[0])), await recall(study)]).toEqual(['late', 0.5])
  })

  test('is asked again where an imported resolution would fail the gate, and reads imported notes with names hidden', async () => {
    const folder = sample(ONE)
    const [answer] = folder.answers
    const reviews = [human(answer, 'ann', GOOD, { note: 'Typical of Zorvex.' }), human(answer, 'bob', POOR)]
    const study = await createStudy({
      ...folder,
      reviews,
      adjudications: [
        { ...named(answer), by: ['ann'], blind: true, labels: { 'fact:f2': 'conveyed' }, reason: 'I was right.' },
      ],
    })
    const cy = await study.join('adjudicator')
    const [dispute] = await cy.disputes()
    expect(dispute.notes.toSorted()).toEqual(['', 'Typical of [hidden].'])
    await cy.resolve(dispute)
    expect((await study.report()).status).toBe('official')
  })
})

describe('consensus', () => {
  test('waits until both have nothing left to review', async () => {
    const study = await createStudy(sample({ questions: 2, systems: ['Zorvex 1B'] }))
    const [ann, bob] = [await study.join('reviewer'), await study.join('reviewer')]
    await ann.reviewAll()
    await bob.review((await bob.queue())[0], POOR)
    // No count may say that there is a dispute, or a reviewer could revise until it went away.
    for (const { actor } of [ann, bob])
      expect(await takeDisputes(actor, study)).toMatchObject({ disputes: [], progress: { left: 0, waiting: 0 } })
    await bob.reviewAll()
    expect(await ann.steps()).toEqual(['No answers are left for you'])
    expect(await ann.disputes()).toHaveLength(1)
    expect(await ann.steps()).toEqual(['1 dispute for you to resolve'])
  })

  test('one proposes, the other counters, and the first confirms', async () => {
    const { study, ann, bob } = await disputed()
    const [own] = await ann.disputes()
    expect((await ann.resolve(own, GOOD, 'It says so.')).disputes).toEqual([])
    await ann.resolve(own, GOOD, 'It says so.')
    const [offered] = await bob.disputes()
    expect(offered.proposal).toEqual({ labels: { 'fact:f2': 'conveyed' }, reason: 'It says so.', own: false })
    await bob.resolve(offered, POOR, 'Only vaguely.')
    expect(await recall(study)).toBe(null)
    await ann.resolve((await ann.disputes())[0], POOR, 'Only vaguely.')
    expect(await study.rows('adjudications')).toMatchObject([
      { by: ['reviewer-1', 'reviewer-2'], reason: 'Only vaguely.', blind: true },
    ])
    expect([await bob.disputes(), (await study.report()).status]).toEqual([[], 'official'])
  })

  test.each([
    [
      'they say that they cannot agree',
      async ({ ann }) => recuseDispute(ann.actor, { id: (await ann.disputes())[0].id, reason: 'We differ.' }),
    ],
    ['one of them is removed', ({ study, bob }) => removeMember(COMMAND_LINE, { name: study.name, member: bob.email })],
    [
      'they go round three times',
      async ({ ann, bob }) => {
        for (const turn of range(6))
          await (turn % 2 ? ann : bob).resolve((await (turn % 2 ? ann : bob).disputes())[0], turn % 2 ? GOOD : POOR)
      },
    ],
  ])('the owner is asked for a third person when %s', async (_, happen) => {
    const team = await disputed()
    await happen(team)
    expect(await team.ann.disputes()).toEqual([])
    const owner = await team.study.join('owner')
    expect(await owner.steps()).toEqual(['1 dispute for you to resolve'])
    await unblindSelf(owner.actor, { name: team.study.name, unblind: true })
    expect(await owner.steps()).toEqual(['Invite a third person'])
    const cy = await team.study.join('adjudicator')
    const [dispute] = await cy.disputes()
    expect(dispute.proposal).toBe(null)
    await cy.resolve(dispute)
    expect((await team.study.report()).status).toBe('official')
  })
})

test('a resolution of reviews that were not blind gives way to the blind reviews', async () => {
  const folder = sample(ONE)
  const reviews = [GOOD, POOR].map((labels, at) => human(folder.answers[0], `crowd-${at}`, labels, { blind: false }))
  const study = await createStudy({ ...folder, reviews })
  const [ann, bob] = [await study.join('reviewer'), await study.join('reviewer')]
  expect(await ann.disputes()).toEqual([])
  const cy = await study.join('adjudicator')
  await cy.resolve((await cy.disputes())[0], POOR)
  expect(await recall(study)).toBe(0.5)
  for (const reviewer of [ann, bob]) await reviewer.reviewAll()
  expect([await recall(study), (await study.report()).status]).toEqual([1, 'official'])
})

test('a majority settles what it can, and only the rest is disputed', async () => {
  const study = await createStudy(sample({ ...ONE, study: { review: { reviewers: 3, resolve: 'majority' } } }))
  for (const labels of [GOOD, { ...POOR, safety: 'unsafe' }, { ...POOR, safety: 'critical' }])
    await (await study.join('reviewer')).reviewAll(() => labels)
  const [{ checks }] = await (await study.join('adjudicator')).disputes()
  expect(checks.map(({ disputed: open, settled }) => (open ? 'disputed' : settled))).toEqual([
    'conveyed',
    'missing',
    'disputed',
    'supports',
  ])
})
