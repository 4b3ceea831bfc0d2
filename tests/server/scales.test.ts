import { expect, test } from 'vitest'
import { describeImport } from '@/lib/contracts/import-summary'
import { STARTING_RUBRICS } from '@/lib/present/starting-rubrics'
import { COMMAND_LINE } from '@/lib/server/access/actor'
import { cancelSendBack, sendBack } from '@/lib/server/amend/corrections'
import { saveSettings } from '@/lib/server/amend/settings'
import { importStudy } from '@/lib/server/intake/import-study'
import { unblindSelf } from '@/lib/server/sight/moves'
import { readSettings } from '@/lib/server/views/read-settings'
import { attemptPractice, takePractice } from '@/lib/server/work/practise'
import { importPractice } from '@/lib/server/work/set-up-practice'
import { readResolution } from '@/lib/server/work/submit-resolution'
import { lines } from '../support/imports'
import { failing, frozen } from '../support/releases'
import { filesOf, named, sample } from '../support/studies'
import { createStudy, refusal, withDatabase } from '../support/team'

withDatabase()

const scale = (id, more = {}) => ({
  ...{ id, prompt: `How ${id}?`, options: ['1', '2', '3', '4', '5', 'none'] },
  ...{ values: [1, 2, 3, 4, 5, null], tolerance: 1, ...more },
})
const rated = (a, b) => ({ 'custom:a': a, 'custom:b': b })

function folderWith(review = {}) {
  const rubric = { safety: false, citations: false, checks: [scale('a'), scale('b')] }
  const folder = sample({ questions: 1, systems: ['Zorvex 1B'], study: { format: 2, rubric, review } })
  folder.questions[0].facts = []
  return folder
}

/** One answer, with a review for each set of labels. */
async function ratedBy(reviews, rules = {}) {
  const folder = folderWith({ reviewers: reviews.length, ...rules })
  const study = await createStudy(folder)
  const [owner, cy] = [await study.join('owner'), await study.join('adjudicator')]
  for (const labels of reviews) await (await study.join('reviewer')).reviewAll(() => labels)
  return {
    ...{ study, owner, cy, name: study.name, answer: named(folder.answers[0]) },
    means: async () => {
      const { metrics } = (await study.report()).systems[0]
      return [metrics['custom:a'].value, metrics['custom:b'].value]
    },
    disputed: async () =>
      (await cy.disputes()).flatMap(({ checks }) => checks.filter((one) => one.disputed).map(({ id }) => id)),
    amend: (a) =>
      saveSettings(owner.actor, {
        name: study.name,
        reason: 'Too coarse.',
        settings: { rubric: { checks: [scale('a', a), scale('b')] } },
      }),
  }
}

test.each([
  ['neighbours', [rated('3', '5'), rated('4', '5')], {}, []],
  ['two apart', [rated('3', '2'), rated('4', '4')], {}, ['custom:b']],
  ['a rating beside none', [rated('none', 'none'), rated('5', 'none')], {}, ['custom:a']],
  ['a chain of neighbours', [rated('2', '3'), rated('3', '3'), rated('4', '4')], {}, ['custom:a']],
  ['a majority, and none', [rated('1', '1'), rated('5', '4'), rated('5', '5')], { resolve: 'majority' }, ['custom:b']],
])('%s: only ratings beyond the tolerance are disputed', async (_, reviews, rules, disputed) => {
  expect(await (await ratedBy(reviews, rules)).disputed()).toEqual(disputed)
})

test('under a majority, ratings that agree still count as their mean', async () => {
  const { means } = await ratedBy([rated('4', '1'), rated('4', '5'), rated('5', '5')], { resolve: 'majority' })
  expect(await means()).toEqual([expect.closeTo(13 / 3), 5])
})

test('a resolution leaves a mean alone, and a revision can overrule it with either of its ratings', async () => {
  const { cy, means } = await ratedBy([rated('3', '1'), rated('4', '5')])
  const [dispute] = await cy.disputes()
  expect(dispute.checks[0]).toMatchObject({
    disputed: false,
    settled: null,
    overruled: undefined,
    scale: { tolerance: 1 },
  })
  await cy.resolve(dispute, { 'custom:b': '2' })
  await cy.resolve(dispute, { 'custom:b': '4' })
  expect(await means()).toEqual([3.5, 4])
  await cy.resolve(dispute, rated('3', '4'))
  expect(await means()).toEqual([3, 4])
  const read = await readResolution(cy.actor, dispute)
  expect([read.dispute.checks[0], read.resolution.labels]).toMatchObject([
    { disputed: false, settled: '3', overruled: '3' },
    rated('3', '4'),
  ])
})

test('a revision can go back to the mean, alone or by consensus, and the release verifies', async () => {
  const { study, cy, means } = await ratedBy([rated('3', '1'), rated('4', '5')])
  const [dispute] = await cy.disputes()
  await cy.resolve(dispute, rated('5', '2'))
  await cy.resolve(dispute, rated('', '2'))
  await cy.resolve(dispute, rated('', '2'))
  expect([await means(), (await readResolution(cy.actor, dispute)).dispute.version]).toEqual([[3.5, 2], 2])
  expect(await refusal(cy.resolve(dispute, rated('', '')))).toBe('invalid')
  const events = await study.rows('events')
  expect(failing(frozen(await study.exported(), { events }).files)).toEqual([])
  await cy.resolve(dispute, rated('1', '2'))
  expect(await means()).toEqual([1, 2])

  const two = await createStudy(folderWith())
  const [ann, bob] = [await two.join('reviewer'), await two.join('reviewer')]
  await ann.reviewAll(() => rated('3', '1'))
  await bob.reviewAll(() => rated('4', '5'))
  const [own] = await ann.disputes()
  for (const labels of [rated('5', '2'), rated('', '2')]) {
    await ann.resolve(own, labels)
    const [offer] = await bob.disputes()
    await bob.resolve(offer, offer.proposal.labels)
  }
  expect((await two.rows('adjudications')).map(({ labels }) => labels)).toEqual([{ 'custom:b': '2' }])
})

test('a study of safety alone is not asked for facts, unless it ranks by them', async () => {
  const asked = async (official) =>
    (await createStudy({ ...folderWith(), study: { rubric: { citations: false }, official } })).summary.without_facts
  expect([await asked({}), await asked({ rank_by: 'recall' })]).toEqual([0, 1])
})

test('a mean can be sent back, comes back if that is cancelled, and otherwise gives way to a resolution', async () => {
  const { owner, cy, name, answer, means, disputed } = await ratedBy([rated('3', '5'), rated('4', '4')])
  const check = { name, ...answer, checks: ['custom:a'] }
  await unblindSelf(owner.actor, { name, unblind: true })
  await sendBack(owner.actor, { ...check, reason: 'Too kind.' })
  expect([await disputed(), await means()]).toEqual([['custom:a'], [null, 4.5]])
  await cancelSendBack(owner.actor, check)
  expect([await disputed(), await means()]).toEqual([[], [3.5, 4.5]])
  await sendBack(owner.actor, { ...check, reason: 'Too kind.' })
  await cy.resolve((await cy.disputes())[0], { 'custom:a': '3' })
  expect([await disputed(), await means()]).toEqual([[], [3, 4.5]])
})

test('changing values or tolerance is an amendment that makes and ends disputes, and reopens no review', async () => {
  const { study, owner, name, amend, means, disputed } = await ratedBy([rated('3', '5'), rated('4', '5')])
  const reviews = await study.rows('reviews')
  const unexplained = { rubric: { checks: [scale('a', { tolerance: 0 }), scale('b')] } }
  await expect(saveSettings(owner.actor, { name, settings: unexplained })).rejects.toMatchObject({
    kind: 'needs_amendment',
  })
  await amend({ tolerance: 0 })
  expect(await disputed()).toEqual(['custom:a'])
  await amend({ values: [1, 2, 3, 3.5, 5, null] })
  expect([await disputed(), await means()]).toEqual([[], [3.25, 5]])
  await amend({ values: [1, 2, 3, 5, 6, null], descriptions: ['Bad', '', '', '', 'Good', ''] })
  expect([await disputed(), await study.rows('reviews')]).toEqual([['custom:a'], reviews])
  expect((await study.rows('amendments'))[0].change).toBe('Changed the rubric (the tolerance of a from 1 to 0).')
  expect(await owner.queue()).toEqual([])
})

test('a consensus that a wider tolerance overtakes can still be confirmed', async () => {
  const study = await createStudy(folderWith())
  const [ann, bob] = [await study.join('owner'), await study.join('reviewer')]
  await ann.reviewAll(() => rated('1', '5'))
  await bob.reviewAll(() => rated('3', '5'))
  await ann.resolve((await ann.disputes())[0], { 'custom:a': '1' })
  await saveSettings(ann.actor, {
    name: study.name,
    reason: 'Wider.',
    settings: { rubric: { checks: [scale('a', { tolerance: 2 }), scale('b')] } },
  })
  const [offer] = await bob.disputes()
  await bob.resolve(offer, offer.proposal.labels)
  expect([await bob.disputes(), (await study.report()).systems[0].metrics['custom:a'].value]).toEqual([[], 1])
})

test('practice accepts a rating within the tolerance', async () => {
  const study = await createStudy(folderWith())
  const [{ name }, { actor }] = [study, await study.join('reviewer')]
  const rows = lines([{ question: 'q1', text: 'Just light it.', labels: rated('3', '3') }])
  await importPractice(COMMAND_LINE, { name, files: [new File([rows], 'practice.jsonl')] })
  const { next } = await takePractice(actor, { name })
  expect((await attemptPractice(actor, { name, id: next.id, labels: rated('4', '5') })).round.score).toBe(0.5)
})

test('a new study starts from a rubric, takes a sheet of ratings, and is not asked for facts', async () => {
  const { questions, answers } = folderWith()
  const files = filesOf({ questions, answers }).set(
    'ratings.csv',
    Buffer.from('model,seed,qid,rater,Clarity\nZorvex 1B,7717,q1,ann,4.0\n'),
  )
  const request = { files, study: 'started', settings: STARTING_RUBRICS[1].settings }
  const summary = await importStudy(COMMAND_LINE, request)
  expect([summary.added.reviews, describeImport(summary).details.join()]).toEqual([
    1,
    expect.not.stringContaining('facts'),
  ])
  expect(await refusal(importStudy(COMMAND_LINE, request))).toBe('invalid')
  expect((await importStudy(COMMAND_LINE, { files, study: 'started' })).changed).toBe(false)

  const study = await createStudy(folderWith())
  expect((await (await study.join('owner')).steps()).join()).not.toContain('facts')
})

test('the rubric can be saved from the page before it is written down whether citations count', async () => {
  const { name, join } = await createStudy()
  const { actor } = await join('owner')
  const { rubric } = (await readSettings(actor, name)).settings
  await saveSettings(actor, { name, was: { rubric }, settings: { rubric: { ...rubric, safety: false } } })
  expect((await readSettings(actor, name)).settings.rubric.safety).toBe(false)
})
