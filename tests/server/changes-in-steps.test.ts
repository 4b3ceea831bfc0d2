import { setTimeout } from 'node:timers/promises'
import { expect, test, vi } from 'vitest'
import { buffer } from 'node:stream/consumers'
import { withoutCommonFolder } from '@/lib/folder/files'
import { unzipFolder } from '@/lib/folder/zip'
import { verify } from '@/lib/release/verify'
import { COMMAND_LINE } from '@/lib/server/access/actor'
import { withdrawSystem } from '@/lib/server/amend/runs'
import { decideMask, saveSettings } from '@/lib/server/amend/settings'
import { freezeRelease } from '@/lib/server/publish/freeze-release'
import { downloadRelease } from '@/lib/server/publish/frozen-release'
import { finishReviewing, readStage } from '@/lib/server/sight/moves'
import { readStatus } from '@/lib/server/sight/status'
import { linkTo } from '../support/crowds'
import { hooks, runHook } from '../support/hooks'
import { dice } from '../support/random-studies'
import { range, reviewed, sample } from '../support/studies'
import { createStudy, refusal, withDatabase } from '../support/team'

vi.mock('@/lib/server/jobs/progress', () => ({
  reportProgress: (step) => runHook(step),
  progressListener: () => undefined,
}))
vi.mock('@/lib/server/store/due', async (original) => ({
  ...(await original()),
  get STEP() {
    return hooks.isAtOnce ? 1e6 : 4
  },
}))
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
  const study = await createStudy({
    ...folder,
    answers: folder.answers.slice(0, 1).map((one) => ({ ...one, text: 'Blow.' })),
  })
  const person = await (await linkTo(study, { seats: 1, share: 40 })).enter('p')
  await person.queue()
  await study.add({ answers: folder.answers.slice(1) })

  await during(() => hide(study, 'Liquid'), person.queue)
  const handed = await person.reviewAll((one) => labelsFor(one, false))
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

test('a first hand-out meanwhile does not count the citations of a withdrawn system', async () => {
  const folder = sample({ questions: 40, study: { format: 2 } })
  for (const answer of folder.answers) if (answer.system !== 'Zorvex 1B') answer.text = 'Blow.'
  const study = await createStudy(folder)
  const ann = await study.join('reviewer')
  await during(() => withdrawSystem(COMMAND_LINE, { name: study.name, system: 'Zorvex 1B', reason }), ann.queue)
  expect(JSON.parse((await study.exported()).get('study.json')).rubric.citations).toBe(false)
})

test('a replaced run gives up its answers’ places, and opens those of answers that it brings back', async () => {
  const folder = sample({ questions: 12 })
  const study = await createStudy(folder)
  const ending = (suffix) => ({
    answers: folder.answers
      .filter(({ system }) => system === 'Zorvex 1B')
      .map((answer) => ({ ...answer, text: answer.text + suffix })),
  })
  for (const suffix of [' Again.', '']) {
    await study.add(ending(suffix), { replaceRuns: reason })
    expect((await readStatus(COMMAND_LINE, { name: study.name })).reviews).toEqual({ done: 0, of: 48 })
  }
})

const TONE = { id: 'tone', prompt: 'Is it polite?', options: ['yes', 'no'] }

/** One reviewer errs on a third of the answers, and is overruled. */
const labelsFor = ({ question, checks }, errs) =>
  Object.fromEntries(
    checks.map(({ id, options }) => {
      const n = Number(/\d+/.exec(question)[0]) + id.length
      return [id, options.at(-((n + (errs && n % 3 === 0)) % 2))]
    }),
  )

async function outcomeOf(seed, isAtOnce) {
  hooks.isAtOnce = isAtOnce
  const { shuffled, below } = dice(seed)
  const folder = sample({ questions: 8, systems: ['Liquid 1B', 'Zorvex 1B', 'Marlow 3B'] })
  for (const answer of folder.answers) answer.text += ' Liquid helps.'
  const study = await createStudy(folder)
  const { name } = study
  const people = []
  for (const role of ['reviewer', 'reviewer', 'reviewer', 'adjudicator']) people.push(await study.join(role))
  const refusals = new Set()
  async function work(person, most) {
    const resolves = person === people[3]
    let done = 0
    for (let next; done < most && ([next] = await (resolves ? person.disputes() : person.queue())) && next; done++) {
      const labels = labelsFor(next, person === people[0])
      refusals.add(await refusal(resolves ? person.resolve(next, labels) : person.review(next, labels)))
    }
    return done
  }
  const allWork = async (most) => (await Promise.all(people.map((person) => work(person, most)))).some(Boolean)
  const changes = shuffled([
    [() => change(study, { rubric: { checks: [TONE] } })],
    [3, 2].map((reviewers) => () => change(study, { review: { reviewers } })),
    [() => hide(study, 'Liquid')],
    [() => withdrawSystem(COMMAND_LINE, { name, system: 'Marlow 3B', reason })],
    [() => study.add({ answers: rerun(folder, 'Blow [S1].') }, { replaceRuns: reason })],
  ]).flat()
  await allWork(4 + below(8))
  for (const make of changes) {
    const most = 1 + below(4)
    await (isAtOnce ? make().then(() => allWork(most)) : Promise.all([make(), allWork(most)]))
  }
  while (await allWork(Infinity));
  const { reviews, disputes } = await readStatus(COMMAND_LINE, { name })
  expect([reviews.done, disputes.resolved]).toEqual([reviews.of, disputes.of])
  expect([...refusals].filter((kind) => typeof kind !== 'string')).toEqual([])
  await freezeRelease(COMMAND_LINE, { name, release: 'r' })
  const { body } = await downloadRelease(COMMAND_LINE, { name, release: 'r', unblind: true })
  const { checks, report } = verify(withoutCommonFolder(unzipFolder('r.zip', await buffer(body))))
  expect(checks.flatMap(({ faults }) => faults ?? [])).toEqual([])
  hooks.isAtOnce = false
  // Which answers are disputed depends on who was handed them.
  const systems = report.systems.map(({ sensitivity: _, ...figures }) => figures)
  return { status: report.status, systems, retired: (await study.rows('retired/answers')).length }
}

test.each(range(2))('changes in steps, among people at work, end as if made at once (%i)', async (seed) => {
  const inSteps = await outcomeOf(seed, false)
  expect(inSteps).toMatchObject({ status: 'official', retired: 16 })
  expect(inSteps).toEqual(await outcomeOf(seed, true))
})
