import { describe, expect, test, vi } from 'vitest'
import { COMMAND_LINE } from '@/lib/server/access/actor'
import { takeSnapshot } from '@/lib/server/access/snapshot'
import { excludeQuestion } from '@/lib/server/amend/exclude-question'
import { withdrawSystem } from '@/lib/server/amend/runs'
import { decideMask, saveSettings } from '@/lib/server/amend/settings'
import { database, db } from '@/lib/server/db/database'
import { importStudy } from '@/lib/server/intake/import-study'
import { lend } from '@/lib/server/jobs/lent-database'
import { freezeRelease } from '@/lib/server/publish/freeze-release'
import { readStatus } from '@/lib/server/sight/status'
import { listAnswers } from '@/lib/server/views/list-answers'
import { readAgreement } from '@/lib/server/views/read-agreement'
import { takeGuesses } from '@/lib/server/work/guesses'
import { takeQueue } from '@/lib/server/work/review-queue'
import { hooks, runHook } from '../support/hooks'
import { GOOD, human, POOR, reviewed, sample } from '../support/studies'
import { createStudy, refusal, withDatabase } from '../support/team'

vi.mock('@/lib/server/jobs/progress', () => ({
  reportProgress: (step) => runHook(step),
  progressListener: () => undefined,
}))
vi.mock('@/lib/server/store/load-study', async (original) => {
  const module = await original()
  return {
    ...module,
    readRows: (...args) => runHook('read').then(() => module.readRows(...args)),
    readRowsOfQuestions: (...args) => runHook('read').then(() => module.readRowsOfQuestions(...args)),
    loadSetsWhere: (...args) => module.loadSetsWhere(...args).finally(() => runHook('sets')),
  }
})

vi.mock('@/lib/server/access/write-in-stages', async (original) => {
  const module = await original()
  return { writeInStages: (...args) => runHook('drafted').then(() => module.writeInStages(...args)) }
})

withDatabase()

const STAGED = 'Keeping the files'
const later = () => {
  const { runs, answers } = sample({ systems: ['Marlow 3B'] })
  return { runs, answers }
}

test('while an import is written, reviewers go on and meet nothing of it, and owners wait for it', async () => {
  const study = await createStudy()
  const [ann, cy, owner] = [await study.join('reviewer'), await study.join('adjudicator'), await study.join('owner')]
  const more = later()
  more.reviews = [human(more.answers[0], 'x', GOOD), human(more.answers[0], 'y', POOR)]
  let listing, during
  hooks[STAGED] = async () => {
    listing = listAnswers(owner.actor, study.name, { page: 1 })
    during = [(await ann.reviewAll()).length, (await cy.disputes()).length]
  }
  await study.add(more)
  expect(during).toEqual([6, 0])
  expect([(await listing).total, (await ann.reviewAll()).length, (await cy.disputes()).length]).toEqual([9, 2, 1])
})

test('an answer that is handed out during an import stays as it was shown', async () => {
  const folder = sample({ questions: 4 })
  for (const answer of folder.answers) answer.text += ' Ask Marlow 3B.'
  const study = await createStudy(folder)
  const ann = await study.join('reviewer')
  let held
  hooks[STAGED] = async () => (held = await ann.queue())
  await study.add(later())
  const naming = (await study.rows('answers')).filter(({ text, shown = text }) => shown.includes('Marlow'))
  expect([held.length, naming.length]).toEqual([6, 6])
})

test('an import that becomes an amendment while it is written is refused whole', async () => {
  const study = await createStudy()
  const ann = await study.join('reviewer')
  hooks[STAGED] = () => ann.queue()
  expect(await refusal(study.add(sample({ questions: 5 })))).toBe('needs_amendment')
  expect([(await study.rows('questions')).length, (await ann.reviewAll()).length]).toEqual([3, 6])
  const [plain, other] = await createStudy().then(async (one) => [one, await one.join('reviewer')])
  await other.queue()
  const protocolOf = async (one) => (await one.rows('events')).find(({ type }) => type === 'protocol_fixed').protocol
  expect(await protocolOf(study)).toBe(await protocolOf(plain))
})

test('a first import that brings a history and then fails leaves no study', async () => {
  const study = await createStudy()
  await withdrawSystem(COMMAND_LINE, { name: study.name, system: 'Zorvex 1B', reason: 'Broken.' })
  const request = { files: await study.exported(), study: 'copy' }
  hooks[STAGED] = () => Promise.reject(new Error('cut short'))
  await expect(importStudy(COMMAND_LINE, request)).rejects.toThrow('cut short')
  expect(await importStudy(COMMAND_LINE, request)).toMatchObject({ created: true })
})

test('nobody is asked to guess, or told the systems, while more answers are on their way', async () => {
  const study = await createStudy(sample({ study: { review: { guesses: 1 } } }))
  const ann = await study.join('reviewer')
  await ann.reviewAll()
  let guessing
  hooks[STAGED] = async () => {
    guessing = refusal(takeGuesses(ann.actor, { name: study.name }))
    await ann.steps()
  }
  await study.add(later())
  expect(await guessing).toBe('too_late')
})

test('an owner who reviews while agreement is worked out is not shown it', async () => {
  const study = await createStudy()
  const owner = await study.join('owner')
  await db().outcomes.deleteMany()
  hooks.read = async () => owner.review((await owner.queue())[0])
  expect(await readAgreement(owner.actor, study.name)).toBe(null)
})

test('a freeze is refused if the study is amended meanwhile', async () => {
  const { name } = await createStudy()
  hooks.drafted = () => withdrawSystem(COMMAND_LINE, { name, system: 'Zorvex 1B', reason: 'Broken.' })
  expect(await refusal(freezeRelease(COMMAND_LINE, { name, release: 'p1' }))).toBe('too_late')
})

test('what was asked for as a preview is never frozen as official', async () => {
  const { name } = await createStudy(reviewed())
  expect(await refusal(freezeRelease(COMMAND_LINE, { name, release: 'p1', preview: true }))).toBe('too_late')
})

test('two imports at once both land, and the same one twice lands once', async () => {
  const study = await createStudy()
  const { runs, answers } = sample({ seeds: [2] })
  await Promise.all([study.add(later()), study.add({ runs, answers }), study.add(later())])
  expect(await study.rows('answers')).toHaveLength(15)
})

test('a snapshot leaves out what was reviewed while it was read, and is read again after a withdrawal', async () => {
  const study = await createStudy()
  const ann = await study.join('reviewer')
  const snapshot = async () => (await takeSnapshot(COMMAND_LINE, study.name, 'export', async () => null)).stored
  hooks.read = () => ann.reviewAll()
  expect((await snapshot()).answers.map(({ set }) => set.reviews.length)).toEqual(Array(6).fill(0))
  hooks.read = () => withdrawSystem(COMMAND_LINE, { name: study.name, system: 'Zorvex 1B', reason: 'Broken.' })
  expect((await snapshot()).answers).toHaveLength(3)
})

test('a transaction that a dead thread left open is rolled back', async () => {
  const { loan, recall } = lend(await database().driver.connect())
  const sql = `INSERT INTO "Secret" VALUES ('orphan', '')`
  await loan.execute({ sql, args: [], argTypes: [] }, await loan.begin())
  await recall()
  expect(await db().secret.count({ where: { name: 'orphan' } })).toBe(0)
})

test('an answer that is handed out while a mask is worked out stays as it was shown', async () => {
  const folder = sample({ questions: 4, systems: ['Liquid 1B', 'Zorvex 1B'] })
  for (const answer of folder.answers) answer.text += ' Liquid helps.'
  const study = await createStudy(folder)
  const ann = await study.join('reviewer')
  let held
  hooks.sets = async () => (held = await ann.queue())
  await decideMask(COMMAND_LINE, { name: study.name, word: 'Liquid', hide: true })
  const naming = (await study.rows('answers')).filter(({ text, shown = text }) => shown.includes('Liquid helps'))
  expect([held.length, naming.length]).toEqual([6, 6])
})

test('a change is worked out again if the study is changed meanwhile', async () => {
  const study = await createStudy()
  const hide = (word) => decideMask(COMMAND_LINE, { name: study.name, word, hide: true })
  hooks.sets = () => hide('Second')
  await hide('First')
  expect(JSON.parse((await study.exported()).get('study.json')).masks.hide).toEqual(['Second', 'First'])
})

test('an exclusion records the protocol of the questions that are left', async () => {
  const [study, smaller] = [await createStudy(sample({ questions: 3 })), await createStudy(sample({ questions: 2 }))]
  for (const one of [study, smaller]) await (await one.join('reviewer')).queue()
  await excludeQuestion(COMMAND_LINE, { name: study.name, question: 'q3', reason: 'Ambiguous.' })
  const protocolOf = async (one) => (await one.rows('events')).findLast(({ protocol }) => protocol).protocol
  expect(await protocolOf(study)).toBe(await protocolOf(smaller))
})

test.each([0, 1])('a replaced run retires the %i reviews that came while it was drafted', async (count) => {
  const study = await createStudy(sample({ questions: 1, systems: ['Zorvex 1B'] }))
  const ann = await study.join('reviewer')
  const [held] = await ann.queue()
  const answers = sample({ questions: 1, systems: ['Zorvex 1B'] }).answers.map((one) => ({ ...one, text: 'Blow.' }))
  const DRAFTING = 'Checking 1 answer, hiding names and finding citations'
  hooks[DRAFTING] = () => count && ann.review(held)
  const { retired } = await study.add({ answers }, { replaceRuns: 'Run again.' })
  expect([retired.reviews, (await study.rows('retired/reviews')).length]).toEqual([count, count])
})

describe('a change that takes several steps', () => {
  const STEPPING = 'Applying the change to each question'
  const large = () => sample({ questions: 300 })
  const TONE = { id: 'tone', prompt: 'Is it polite?', options: ['yes', 'no'] }
  const addCheck = ({ name }) =>
    saveSettings(COMMAND_LINE, { name, settings: { rubric: { checks: [TONE] } }, reason: 'Missed.', reopen: true })
  async function reviewSome(person, count) {
    const done = []
    const first = ({ checks }) => Object.fromEntries(checks.map(({ id, options }) => [id, options[0]]))
    for (
      let [next] = await person.queue();
      done.length < count;
      [next] = (await person.review(next, first(next))).assignments
    )
      done.push(next)
    return done
  }
  const isDue = async () => (await db().due.count()) > 0

  test('reviewers go on meanwhile and meet only the new rubric, and owners wait', async () => {
    const study = await createStudy(large())
    const [ann, owner] = [await study.join('reviewer'), await study.join('owner')]
    const done = await reviewSome(ann, 30)
    let listing, wasDue
    hooks[STEPPING] = async () => {
      listing = listAnswers(owner.actor, study.name, { page: 1 }).then(isDue)
      // Each is reopened by the time that she sends it, wherever the steps have got to.
      for (const one of done) await ann.review(one, { 'custom:tone': 'yes' })
      wasDue = await isDue()
    }
    await addCheck(study)
    const reviews = await study.rows('reviews')
    expect([wasDue, await listing]).toEqual([true, false])
    expect(reviews.map(({ labels }) => labels)).toEqual(Array(30).fill({ ...GOOD, 'custom:tone': 'yes' }))
    expect(await study.rows('retired/reviews')).toHaveLength(30)
    expect((await takeQueue(ann.actor, { name: study.name })).progress.done).toBe(30)
    expect((await study.rows('amendments'))[0].change).toContain('(30 reviews)')
    await freezeRelease(COMMAND_LINE, { name: study.name, release: 'p1' })
  })

  test('the published count has the reviews that came while it was worked out', async () => {
    const study = await createStudy()
    const ann = await study.join('reviewer')
    await reviewSome(ann, 1)
    hooks.sets = () => reviewSome(ann, 2)
    await addCheck(study)
    expect((await study.rows('amendments'))[0].change).toContain('(3 reviews)')
  })

  test('one that is cut short is finished by whoever next needs the study', async () => {
    const study = await createStudy(large())
    await reviewSome(await study.join('reviewer'), 20)
    hooks[STEPPING] = () => Promise.reject(new Error('cut short'))
    await expect(addCheck(study)).rejects.toThrow('cut short')
    expect(await isDue()).toBe(true)
    await db().study.update({ where: { name: study.name }, data: { stagedAt: new Date(0) } })
    expect([await study.rows('reviews'), (await study.rows('retired/reviews')).length]).toEqual([[], 20])
  })

  const PAIRED = {
    format: 2,
    rubric: { safety: false, citations: false, preferences: [{ id: 'best', prompt: 'Which?' }] },
  }
  test.each([
    ['answers', {}, 0],
    ['pairs', PAIRED, 300],
  ])(
    'nobody is handed a hidden word, a withdrawn system or a replaced answer meanwhile, among %s',
    async (_, rules, pairs) => {
      const folder = sample({ questions: 300, systems: ['Liquid 1B', 'Zorvex 1B', 'Marlow 3B'], study: rules })
      for (const answer of folder.answers)
        answer.text += { L: ' Liquid helps.', Z: ' Gone.', M: ' Old.' }[answer.system[0]]
      const study = await createStudy(folder)
      const answers = folder.answers
        .filter(({ system }) => system === 'Marlow 3B')
        .map((one) => ({ ...one, text: one.text.replace('Old.', 'New.') }))
      const changes = {
        'Liquid helps': () => decideMask(COMMAND_LINE, { name: study.name, word: 'Liquid', hide: true }),
        Gone: () => withdrawSystem(COMMAND_LINE, { name: study.name, system: 'Zorvex 1B', reason: 'Broken.' }),
        Old: () => study.add({ answers }, { replaceRuns: 'Run again.' }),
      }
      for (const [text, change] of Object.entries(changes)) {
        const person = await study.join('reviewer')
        let handed
        hooks[STEPPING] = async () => (handed = await reviewSome(person, 20))
        await change()
        expect(handed.filter((one) => JSON.stringify(one).includes(text))).toEqual([])
      }
      const ends = (await study.rows('answers')).map(({ text }) => text.split(' ').at(-1))
      expect([ends.length, ends.filter((end) => end === 'New.').length]).toEqual([600, 300])
      expect([(await study.rows('retired/answers')).length, (await study.rows('pairs')).length]).toEqual([600, pairs])
      const { reviews } = await readStatus(COMMAND_LINE, { name: study.name })
      expect(reviews.of).toBe(2 * (600 + pairs))
    },
  )
})
