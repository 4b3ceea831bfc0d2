import { setTimeout } from 'node:timers/promises'
import { expect, test, vi } from 'vitest'
import { COMMAND_LINE } from '@/lib/server/access/actor'
import { withdrawSystem } from '@/lib/server/amend/runs'
import { decideMask, saveSettings } from '@/lib/server/amend/settings'
import { finishReviewing, readStage } from '@/lib/server/sight/moves'
import { linkTo } from '../support/crowds'
import { range, reviewed, sample } from '../support/studies'
import { createStudy, withDatabase } from '../support/team'

const hooks = vi.hoisted(() => ({}))
async function runHook(name) {
  const hook = hooks[name]
  delete hooks[name]
  await hook?.()
}
vi.mock('@/lib/server/jobs/progress', () => ({ reportProgress: runHook, progressListener: () => undefined }))
vi.mock('@/lib/server/store/due', async (original) => ({ ...(await original()), STEP: 4 }))
vi.mock('@/lib/server/store/list-runs', async (original) => {
  const module = await original()
  return { ...module, listRuns: (...args) => module.listRuns(...args).finally(() => runHook('runs')) }
})

withDatabase()

const STEPPING = 'Applying the change to each question'
const reason = 'Missed.'
const change = ({ name }, settings) => saveSettings(COMMAND_LINE, { name, settings, reason, reopen: true })
const hide = ({ name }, word) => decideMask(COMMAND_LINE, { name, word, hide: true })

/** Begins `work` after the change's first step. The steps go on once it is done, or seems to be waiting for them. */
async function during(makeChange, work) {
  let working
  hooks[STEPPING] = () => Promise.race([(working = work()), setTimeout(400)])
  await makeChange()
  expect(working).toBeDefined()
  return working
}

test('a participant who is handed a whole share meanwhile is shown no hidden word', async () => {
  const folder = sample({ questions: 20, systems: ['Liquid 1B', 'Zorvex 1B'] })
  for (const answer of folder.answers) answer.text += ' Liquid helps.'
  const study = await createStudy(folder)
  const person = await (await linkTo(study, { seats: 1, share: 40 })).enter('p')
  await during(() => hide(study, 'Liquid'), person.queue)
  const handed = await person.reviewAll()
  expect([handed.length, handed.filter(({ answer }) => answer.includes('Liquid helps')).length]).toEqual([40, 0])
})

test('participants who come while more reviews are being asked for get their whole share', async () => {
  const { reviews, ...folder } = reviewed({ questions: 12 })
  const study = await createStudy(folder)
  const link = await linkTo(study, { seats: 2 })
  await study.add({ reviews })

  const people = [await link.enter('p'), await link.enter('q')]
  const shares = await during(
    () => change(study, { review: { reviewers: 3 } }),
    () => Promise.all(people.map(async (person) => (await person.reviewAll()).length)),
  )
  expect(shares).toEqual([12, 12])
})

test('nobody is told meanwhile that nothing is left, when more is on its way', async () => {
  const study = await createStudy(reviewed({ questions: 12 }))
  const ann = await study.join('reviewer')
  expect(await during(() => change(study, { review: { reviewers: 3 } }), ann.reviewAll)).toHaveLength(24)
})

test('someone who finishes meanwhile stays finished', async () => {
  const study = await createStudy(reviewed({ questions: 12 }))
  const ann = await study.join('reviewer')
  await during(
    () => change(study, { review: { reviewers: 3 } }),
    () => finishReviewing(ann.actor, study),
  )
  expect((await readStage(ann.actor, study)).stage).toBe('finished')
})

const PAIRED = {
  format: 2,
  rubric: { safety: false, citations: false, preferences: [{ id: 'best', prompt: 'Which?' }] },
}
const rerun = ({ answers }, text) =>
  answers.filter(({ system }) => system === 'Zorvex 1B').map((one) => ({ ...one, text }))

test('a judge’s preference goes with the answer that is replaced, though its rival is shown anew', async () => {
  const folder = sample({ questions: 3, study: PAIRED })
  for (const answer of folder.answers) answer.text += ' Ask Brindlewick.'
  folder.preferences = range(3).map((n) => ({
    ...{ question: `q${n}`, seed: 7717, a: 'Zorvex 1B', b: 'Quillon 2B' },
    ...{ reviewer: 'judge-x', kind: 'model', labels: { best: 'a' } },
  }))
  const study = await createStudy(folder)
  const runs = [{ ...folder.runs[0], aliases: ['Brindlewick'] }]
  await study.add({ runs, answers: rerun(folder, 'Blow.') }, { replaceRuns: reason })
  expect([await study.rows('preferences'), (await study.rows('retired/preferences')).length]).toEqual([[], 3])
})

test('an answer that replaces one whose pair was read can still have a word hidden', async () => {
  const folder = sample({ questions: 1, systems: ['Liquid 1B', 'Zorvex 1B'], study: PAIRED })

  folder.questions[0].facts = []
  const study = await createStudy(folder)
  await (await study.join('reviewer')).queue()
  await study.add({ answers: rerun(folder, 'Liquid helps.') }, { replaceRuns: reason })
  await hide(study, 'Liquid')
  const [{ answers }] = await (await study.join('reviewer')).queue()
  expect(answers.filter((text) => text.endsWith(' helps.'))).toEqual([expect.not.stringContaining('Liquid')])
})

test('a withdrawal is not stopped by an import of that system that fails meanwhile', async () => {
  const study = await createStudy(sample({ questions: 12 }))
  const { runs, answers } = sample({ questions: 12, seeds: [2] })
  let importing
  hooks.runs = () =>
    new Promise((staged) => {
      hooks['Keeping the files'] = async () => {
        staged()
        await setTimeout(200)
        throw new Error('cut short')
      }
      importing = study.add({ runs, answers }).catch(({ message }) => message)
    })
  await withdrawSystem(COMMAND_LINE, { name: study.name, system: 'Zorvex 1B', reason })
  expect([await importing, (await study.rows('answers')).length]).toEqual(['cut short', 12])
})
