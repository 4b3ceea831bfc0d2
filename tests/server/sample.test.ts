import { expect, test } from 'vitest'
import { describeImport } from '@/lib/contracts/import-summary'
import { drawOf } from '@/lib/domain/sample'
import { COMMAND_LINE } from '@/lib/server/access/actor'
import { setSample } from '@/lib/server/amend/sample'
import { saveSettings } from '@/lib/server/amend/settings'
import { db } from '@/lib/server/db/database'
import { saveQuestion } from '@/lib/server/intake/save-question'
import { exportLabels } from '@/lib/server/publish/export-labels'
import { exportStudy } from '@/lib/server/publish/export-study'
import { unblindSelf } from '@/lib/server/sight/moves'
import { readReport } from '@/lib/server/sight/report'
import { readStatus } from '@/lib/server/sight/status'
import { listAnswers } from '@/lib/server/views/list-answers'
import { listEvents } from '@/lib/server/views/list-events'
import { readAnswer } from '@/lib/server/views/read-answer'
import { readSample } from '@/lib/server/views/read-sample'
import { readSettings } from '@/lib/server/views/read-settings'
import { unpacked } from '../support/packed'
import { GOOD, judge, POOR, rowsIn, sample, score } from '../support/studies'
import { createStudy, refusal, withDatabase } from '../support/team'

withDatabase()

const ONE = ['Zorvex 1B']
const numberOf = (text) => Number(/lantern (\d+)|^q(\d+)/.exec(text).slice(1).join(''))
const truth = ({ question }) => (numberOf(question) % 2 ? GOOD : POOR)
const settingsIn = (files) => JSON.parse(Buffer.from(files.get('study.json')).toString())

async function sampled(reviews, folder = sample({ questions: 60, systems: ONE })) {
  const study = await createStudy(folder)
  const { name } = study
  const [owner, ann, bob] = [await study.join('owner'), await study.join('reviewer'), await study.join('reviewer')]
  const set = (input) => setSample(owner.actor, { name, ...input })
  if (reviews) await set({ reviews })
  return {
    ...study,
    ...{ folder, owner, ann, bob, set },
    reviewAll: async () =>
      [await ann.reviewAll(truth), await bob.reviewAll(truth)][0].map(({ question }) => numberOf(question)),
    rule: async () => JSON.parse((await db().study.findUnique({ where: { name } })).settings).review.sample,
    unblind: () => unblindSelf(owner.actor, { name, unblind: true }),
    seen: () => readReport(owner.actor, { name }, false),
    status: () => readStatus(COMMAND_LINE, { name }),
  }
}

test('a budget gives the largest sample that it covers, which alone is handed out, to later systems too', async () => {
  const study = await sampled(45)
  const { seed, share } = await study.rule()
  const drawn = study.folder.questions.filter(({ id }) => drawOf(seed, id) < share).map(({ id }) => numberOf(id))
  expect(drawn).toHaveLength(22)
  expect((await study.status()).reviews).toEqual({ done: 0, of: 44 })
  expect((await study.reviewAll()).toSorted()).toEqual(drawn.toSorted())
  expect(await study.status()).toMatchObject({ status: 'official', reviews: { done: 44, of: 44 } })

  const { runs, answers } = sample({ questions: 60, systems: ['Quillon 2B'] })
  expect((await study.add({ runs, answers })).reviews_wanted).toBe(44)
  expect((await study.reviewAll()).toSorted()).toEqual(drawn.toSorted())
  await expect(study.set({ reviews: 79, reason: 'Less.' })).rejects.toThrow('covers 19 clusters; it would take 80')
  await expect(study.set({ reviews: 80, reason: 'Less.' })).rejects.toThrow('waves that are finished')
  expect(await refusal(study.set({ reviews: 120 }))).toBe('needs_amendment')
  expect(await study.set({ reviews: 89 })).toMatchObject({ changed: false })
})

test('nobody chooses the seed, draws again, or is shown it while they could choose clusters or judges', async () => {
  const study = await sampled()
  const { name, owner, folder } = study
  const review = { sample: { share: 0.5, seed: 'mine' } }
  const choosing = async () => [
    await refusal(saveSettings(owner.actor, { name, settings: { review } })),
    await refusal(study.add({ study: { format: 2, review } })),
  ]
  expect(await choosing()).toEqual(['invalid', 'invalid'])
  const reply = await study.set({ reviews: 50 })
  expect(await choosing()).toEqual(['invalid', 'invalid'])
  const rule = await study.rule()
  const { settings } = await readSettings(owner.actor, name)
  await saveSettings(owner.actor, { name, was: { review: settings.review }, settings: { review: { guesses: 1 } } })
  await study.set({ reviews: 40 })
  await study.set({ reviews: 50 })
  expect(await study.rule()).toEqual(rule)

  const texts = async (input) =>
    [...(await unpacked(exportStudy(owner.actor, { name, ...input }))).values()].map((bytes) =>
      Buffer.from(bytes).toString(),
    )
  const shown = [reply, settings, await readSample(owner.actor, name), await texts({}), await study.seen()]
  await study.reviewAll()
  shown.push(await texts({ human_labels: false }), await listEvents(owner.actor, name, { page: 1 }))
  expect(JSON.stringify(shown)).not.toMatch(new RegExp(`${rule.seed}|in_sample`))
  expect((await listAnswers(owner.actor, name, { page: 1, status: 'unsampled' })).total).toBe(0)
  const question = { ...folder.questions[0], cluster: 'luckier' }
  await expect(saveQuestion(owner.actor, { name, question, reason: 'Because.' })).rejects.toThrow('draw again')
  await expect(study.add({ questions: [question] }, { amend: 'Because.' })).rejects.toThrow('draw again')

  const files = await unpacked(exportStudy(owner.actor, { name, unblind: true }))
  expect(settingsIn(files)).toMatchObject({ format: 2, review: { sample: rule } })
  expect(rowsIn(files, 'sample/draws.jsonl').filter(({ in_sample }) => in_sample)).toHaveLength(25)
  const { body } = await exportLabels(owner.actor, { name, set: 'final', format: 'jsonl', check: 'safety' })
  const rows = rowsIn(new Map([['all', Buffer.concat([...body])]]), 'all')
  expect(rows.map(({ in_sample }) => in_sample)).toEqual(rows.map(({ label }) => label !== null))
  expect((await (await createStudy(files)).report()).systems).toEqual(score(files).systems)
})

test('an unblinded owner stays blind to the rest, reviews it when the sample grows, and keeps her estimates', async () => {
  const study = await sampled(40)
  const { name, owner } = study
  const first = await study.reviewAll()
  await study.unblind()
  const before = await study.seen()
  expect(before).toMatchObject({ status: 'official', sample: { clusters: 20 } })
  expect(before.blind).toBeUndefined()
  const { rows, total } = await listAnswers(owner.actor, name, { page: 1, status: 'unsampled' })
  expect([total, rows.filter(({ runs }) => runs)]).toEqual([40, []])
  expect((await readAnswer(owner.actor, name, rows[0].key)).revealed).toBeNull()
  expect((await listAnswers(owner.actor, name, { page: 1, system: ONE[0] })).total).toBe(20)

  expect(await study.set({ reviews: 60, reason: 'More time.' })).toMatchObject({ grown: 1 })
  const more = (await owner.reviewAll(() => POOR)).map(({ question }) => numberOf(question))
  expect(more.filter((one) => !first.includes(one))).toHaveLength(10)
  expect(await study.ann.reviewAll(() => POOR)).toHaveLength(10)
  const during = await study.seen()
  expect(during).toMatchObject({ status: 'preview', blind: true, sample: { clusters: 20 } })
  expect(during.systems[0].metrics).toEqual(before.systems[0].metrics)
  expect(await refusal(exportStudy(owner.actor, { name }))).toBe('unblinding')

  await study.unblind()
  expect(await study.seen()).toMatchObject({ status: 'official', sample: { clusters: 30 } })
  expect(await study.rows('amendments')).toMatchObject([
    { change: expect.stringContaining('from 20 to 30'), seen_results: true },
  ])
})

test('a study stops at its finished waves, keeps the other reviews, and grows unseen at no cost', async () => {
  const study = await sampled(0, sample({ questions: 120, systems: ONE }))
  const { name, owner, ann, bob } = study
  await expect(study.set({ stop: true })).rejects.toThrow('The finished waves have 0 clusters')
  for (const person of [ann, bob])
    for (let done = 0; done < 70; done++)
      await person.review((await person.queue())[0], person === bob && done === 69 ? POOR : GOOD)
  const [held] = await ann.queue()
  const { finished } = await readSample(owner.actor, name)
  const { size } = await study.set({ stop: true, reason: 'Out of time.' })
  expect(size).toEqual(finished)
  expect(size.clusters).toBeLessThanOrEqual(70)
  expect((await ann.review(held)).assignments).toEqual([])
  expect((await study.status()).reviews).toEqual({ done: size.reviews, of: size.reviews })

  expect(await study.set({ reviews: 1000, reason: 'Time after all.' })).toMatchObject({ grown: 0 })
  expect(await study.status()).toMatchObject({ reviews: { done: 141, of: 240 } })
})

test('a judge that comes after a look is late, for the systems that were seen, and stays so', async () => {
  const study = await sampled(50)
  const { answers } = study.folder
  const judged = (some, reviewer) => some.map((answer) => judge(answer, truth(answer), { reviewer }))
  const early = judged(answers.slice(0, 30), 'early')
  await study.reviewAll()
  await study.add({ reviews: early })
  await study.unblind()
  const worth = async () => (await study.seen()).estimates[0].systems
  expect(await worth()).toMatchObject([{ unused: 'few' }])

  const reviews = [...early, ...judged(answers, 'tuned')]
  expect((await study.add({ reviews })).notes.join()).toContain('60 judge’s reviews are late')
  expect((await study.add({ reviews })).changed).toBe(false)
  expect(await worth()).toMatchObject([{ unused: 'late', saved: 0 }])

  const newcomer = sample({ questions: 60, systems: ['Quillon 2B'] })
  await study.add({ runs: newcomer.runs, answers: newcomer.answers, reviews: judged(newcomer.answers, 'tuned') })
  await study.reviewAll()
  await study.unblind()
  const [fresh] = await worth()
  expect([fresh.id, fresh.unused, fresh.judges]).toEqual(['Quillon 2B', undefined, 0.5])
  const late = (await study.rows('reviews')).filter((row) => row.late)
  expect([late.length, new Set(late.map(({ reviewer, system }) => reviewer + system)).size]).toEqual([60, 1])
})

test('an import suggests a sample only for a long review', async () => {
  const advice = async (questions) => describeImport((await createStudy(sample({ questions }))).summary).details.join()
  expect(await advice(25)).not.toContain('sample')
  expect(await advice(400)).toContain('random sample')
})
