import { expect, test, vi } from 'vitest'
import { Tabulator } from '@/lib/domain/outcomes/build'
import { reportOf } from '@/lib/domain/report'
import { COMMAND_LINE } from '@/lib/server/access/actor'
import { takeSnapshot } from '@/lib/server/access/snapshot'
import { excludeQuestion } from '@/lib/server/amend/exclude-question'
import { saveRun, withdrawSystem } from '@/lib/server/amend/runs'
import { decideMask, saveSettings } from '@/lib/server/amend/settings'
import { db } from '@/lib/server/db/database'
import { figuresFor, standingFor } from '@/lib/server/sight/figures'
import { currentOutcomes } from '@/lib/server/sight/outcomes'
import { asStudy } from '@/lib/server/store/stored-study'
import { GOOD, human, judge, POOR, sample } from '../support/studies'
import { createStudy, withDatabase } from '../support/team'

withDatabase()

const figures = ({ name }, counted = 'all') => figuresFor(COMMAND_LINE, name, 'see_results', counted)
const afresh = async ({ name }) =>
  reportOf(asStudy((await takeSnapshot(COMMAND_LINE, name, 'export', async () => null)).stored))

function judgedTwins() {
  const folder = sample({ seeds: [1, 2] })
  for (const answer of folder.answers)
    answer.text = folder.answers.find(
      ({ question, system }) => question === answer.question && system === answer.system,
    ).text
  return { ...folder, reviews: folder.answers.map((answer) => judge(answer)) }
}

test('the figures follow each review, revision and amendment, on twins too', async () => {
  const study = await createStudy(judgedTwins())
  const [ann, bob] = [await study.join('reviewer'), await study.join('reviewer')]
  const [first] = await ann.queue()
  const steps = [
    () => ann.review(first),
    () => ann.review(first, POOR),
    () => ann.reviewAll(),
    () => bob.reviewAll(),
    () => withdrawSystem(COMMAND_LINE, { name: study.name, system: 'Zorvex 1B', reason: 'Broken.' }),
  ]
  await figures(study)
  for (const step of steps) {
    await step()
    const [one, other] = await Promise.all([figures(study), figures(study)])
    expect(one.report).toEqual(await afresh(study))
    expect(other.report).toEqual(one.report)
  }
})

test('a view counts human labels on its twin sets alone', async () => {
  const study = await createStudy(judgedTwins())
  const judged = (await figures(study)).report
  for (const _ of [1, 2]) await (await study.join('reviewer')).reviewAll(() => ({ ...GOOD, safety: 'unsafe' }))
  const none = await figures(study, 'none')
  expect(none.report).toMatchObject({ blind: true, status: 'preview', systems: judged.systems, agreement: [] })
  expect(none.report.gates[2]).toMatchObject({ id: 'double_review', passed: true })
  expect((await standingFor(COMMAND_LINE, study.name, 'see_results')).status).toBe('official')

  const { sets } = (await takeSnapshot(COMMAND_LINE, study.name, 'export', async () => null)).stored
  for (const some of [1, 2]) {
    const { report } = await figures(study, new Set(sets.slice(0, some).map(({ id }) => id)))
    expect(report.systems[0].decided.humans + report.systems[1].decided.humans).toBe(some * 8)
  }
})

test('whether citations count is written down at the first hand-out', async () => {
  for (const cites of [true, false]) {
    const folder = sample()
    if (!cites) for (const answer of folder.answers) answer.text = 'It says "citations":[{ and no more.'
    const study = await createStudy(folder)
    const stored = async () =>
      JSON.parse((await db().study.findUnique({ where: { name: study.name } })).settings).rubric
    expect(await stored()).not.toHaveProperty('citations')
    await (await study.join('reviewer')).queue()
    expect((await stored()).citations).toBe(cites)
  }
})

test('pairs that the rubric does not ask about are refused, not dropped', async () => {
  const pairs = [{ question: 'q1', a: 'Zorvex 1B', b: 'Quillon 2B' }]
  await expect((await createStudy()).add({ pairs })).rejects.toMatchObject({
    errors: [expect.stringContaining('rubric.preferences')],
  })
})

test('a saved table catches up with later labels, and is passed over after a change of shape or of program', async () => {
  const study = await createStudy(judgedTwins())
  const where = { study: { name: study.name } }
  const afterRestart = async () => (globalThis.secondreadOutcomes.clear(), (await figures(study)).report)
  const saved = await db().outcomes.findFirst({ where })
  for (const _ of [1, 2]) await (await study.join('reviewer')).reviewAll(() => POOR)
  expect(await afterRestart()).toEqual(await afresh(study))
  expect(await db().outcomes.findFirst({ where })).toEqual(saved)

  await withdrawSystem(COMMAND_LINE, { name: study.name, system: 'Zorvex 1B', reason: 'Broken.' })
  expect(await afterRestart()).toEqual(await afresh(study))
  await db().outcomes.updateMany({ where, data: { build: 'another', data: saved.data } })
  expect(await afterRestart()).toEqual(await afresh(study))
})

test('a table outlives the changes that touch none of its rows, in memory and saved, and no others', async () => {
  const folder = judgedTwins()
  const study = await createStudy(folder)
  const { name } = study
  const ann = await study.join('reviewer')
  const [first] = await ann.queue()
  const reason = 'A reason.'
  const rows = async () => (await currentOutcomes(COMMAND_LINE, name, 'visit', () => null)).kept.table.outcomes
  const saved = () => db().outcomes.findFirst({ where: { study: { name } } })
  const set = (settings) => () => saveSettings(COMMAND_LINE, { name, settings, reason, reopen: true })
  const describe = (more) => () => saveRun(COMMAND_LINE, { name, run: Object.assign(folder.runs[0], more), reason })
  const steps = [
    [true, set({ title: 'Lamps', guidelines: 'Read twice.' })],
    [true, set({ official: { seeds: [1], rank_by: 'recall' }, statistics: { draws: 50, seed: 9 } })],
    [true, set({ composite: { tiers: [{ id: 'A', weight: 1, inputs: ['recall', 'speed'] }] } })],
    [true, describe({ scores: { speed: 0.5 }, class: 'specialist', contamination: '' })],
    [true, () => decideMask(COMMAND_LINE, { name, word: 'xylophone', hide: true })],
    [false, describe({ exposed_questions: ['q1'] })],
    [false, describe({ memory_bytes: 5 })],
    [false, set({ official: { measured: ['energy_j'] } })],
    [false, set({ review: { reviewers: 1 } })],
    [false, set({ rubric: { partial_credit: 0.5 } })],
  ]
  for (const [at, [outlives, step]] of steps.entries()) {
    await figures(study)
    const before = [await rows(), await saved()]
    await step()
    await ann.review(first, at % 2 ? GOOD : POOR)
    expect((await figures(study)).report, `step ${at}`).toEqual(await afresh(study))
    expect((await rows()) === before[0], `step ${at}`).toBe(outlives)
    globalThis.secondreadOutcomes.clear()
    expect((await figures(study)).report, `step ${at}`).toEqual(await afresh(study))
    expect((await saved()).event === before[1].event, `step ${at}`).toBe(outlives)
  }
})

test('after answers come or go, only the twin sets that changed are read, and the figures are those of the whole', async () => {
  const folder = sample({ questions: 6, systems: ['Zorvex 1B', 'Quillon 2B', 'Vantor 3B'] })
  folder.answers[0].text += ' Marlovix agrees.'
  const study = await createStudy({ ...folder, reviews: folder.answers.map((answer) => judge(answer)) })
  const { name } = study
  const [ann, reason] = [await study.join('reviewer'), 'A reason.']
  const runOf = (system, edit = () => ({})) => ({
    answers: sample({ questions: 6, systems: [system] }).answers.map((answer, at) => ({ ...answer, ...edit(at) })),
  })
  const twins = runOf('Brindle 4B', (at) => ({ text: folder.answers[6 + at].text, ttft_ms: 5 }))
  const seventh = sample({ questions: 7, systems: ['Zorvex 1B'] })
  const withdraw = (system) => () => withdrawSystem(COMMAND_LINE, { name, system, reason })
  const describe = (more) => saveRun(COMMAND_LINE, { name, run: Object.assign(folder.runs[0], more), reason })
  const WHOLE = 'every answer'
  const steps = [
    [6, () => study.add({ ...runOf('Tessel 5B'), reviews: [judge(runOf('Tessel 5B').answers[0], POOR)] })],
    [WHOLE, () => study.add(runOf('Marlovix'))],
    [
      6,
      () =>
        study.add(
          runOf('Tessel 5B', (at) => (at % 2 ? { ttft_ms: 9 } : { text: '' })),
          { replaceRuns: reason },
        ),
    ],
    [12, () => study.add(twins)],
    [1, () => study.add({ questions: seventh.questions.slice(6), answers: seventh.answers.slice(6) })],
    [0, () => study.add({ questions: sample({ questions: 8 }).questions.slice(7) })],
    [WHOLE, () => study.add({ reviews: [judge(folder.answers[1], POOR, { reviewer: 'judge-y' })] })],
    [WHOLE, () => study.add({ reviews: ['cy', 'dee'].map((who) => human(folder.answers[7], who, POOR)) })],
    [6, withdraw('Quillon 2B')],
    [0, () => excludeQuestion(COMMAND_LINE, { name, question: 'q2', reason })],
    [0, () => describe({ exposed_questions: ['q1'] })],
    [1, async () => (await ann.review((await ann.queue())[0], POOR), describe({ memory_bytes: 5 }))],
    [0, withdraw('Marlovix')],
  ]
  const added = vi.spyOn(Tabulator.prototype, 'add')
  for (const [at, [expected, step]] of steps.entries()) {
    await step()
    added.mockClear()
    const { report } = await figures(study)
    const read = added.mock.calls.flatMap(([part]) => part.answers).length
    expect(report, `step ${at}`).toEqual(await afresh(study))
    const all = report.systems.reduce((total, { answers }) => total + answers, 0)
    expect(read, `step ${at}`).toBe(expected === WHOLE ? all : expected)
  }
  added.mockRestore()
})
