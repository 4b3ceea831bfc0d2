import fs from 'node:fs'
import { expect, test } from 'vitest'
import { fromRows, toRows } from '@/components/settings/field-values'
import { readStudy } from '@/lib/server/access/scope'
import { noteOldRemovals } from '@/lib/server/amend/note-old-removals'
import { saveRun } from '@/lib/server/amend/runs'
import { decideMask, saveSettings } from '@/lib/server/amend/settings'
import { db } from '@/lib/server/db/database'
import { rowChangesOf } from '@/lib/server/db/migrate'
import { doubtfulWords } from '@/lib/server/views/doubtful-words'
import { listQuestions } from '@/lib/server/views/questions'
import { readSettings } from '@/lib/server/views/read-settings'
import { sample } from '../support/studies'
import { createStudy, refusal, withDatabase } from '../support/team'

withDatabase()

async function owned(folder) {
  const study = await createStudy(folder)
  return { ...study, actor: (await study.join('owner')).actor }
}

test('a second tab’s save of settings or run details is refused, with what changed, and another section’s is not', async () => {
  const { name, actor } = await owned()
  const { settings, runs } = await readSettings(actor, name)
  const save = (guidelines) => saveSettings(actor, { name, settings: { guidelines }, was: { guidelines: '' } })
  await save('Be strict.')
  await save('Be strict.')
  await expect(save('Be kind.')).rejects.toMatchObject({ status: 409, errors: ['guidelines is now “Be strict.”'] })
  await saveSettings(actor, { name, settings: { title: 'Wicks' }, was: { title: settings.title } })
  expect((await readSettings(actor, name)).settings).toMatchObject({ title: 'Wicks', guidelines: 'Be strict.' })

  const [was] = runs
  await saveRun(actor, { name, run: { ...was, chip: 'A' }, was })
  expect(await refusal(saveRun(actor, { name, run: { ...was, threads: 4 }, was }))).toBe('stale')
})

test('one amendment changes a system’s runs at every seed, in the fields that were edited alone', async () => {
  const folder = sample({ seeds: [1, 2] })
  for (const run of folder.runs) run.chip = `chip ${run.seed}`
  const { name, actor, rows, join } = await owned(folder)
  await (await join('reviewer')).queue()
  const [was] = folder.runs
  const edits = { model_revision: 'r9', contamination: undefined }
  await saveRun(actor, { name, run: { ...was, ...edits }, all_seeds: true, reason: 'Found out.' })
  expect(await rows('runs')).toEqual(
    expect.arrayContaining(folder.runs.map((run) => (run.system === was.system ? { ...run, ...edits } : run))),
  )
  expect((await rows('amendments')).map(({ change }) => change)).toEqual([
    `Cleared contamination for ${was.system} at every seed. Set model_revision for ${was.system} at every seed.`,
  ])
  expect(await rows('retired/runs')).toHaveLength(2)
})

test('a run’s details are saved as they were typed', () => {
  const typed = {
    a: '1.10',
    b: '12e4567',
    c: '12345678901234567891',
    d: '[1.0]',
    e: '007',
    f: '4',
    g: 'true',
    h: '"4"',
  }
  const pairs = Object.entries(typed).map(([field, value]) => ({ field, value }))
  expect(fromRows(pairs)).toEqual({ ...typed, f: 4, g: true, h: '4' })
  expect(toRows(fromRows(pairs))).toEqual(pairs)
  expect(fromRows([{ field: 'scores / speed', value: '0.50' }])).toEqual({ scores: { speed: 0.5 } })
})

const saying = (...texts) => {
  const folder = sample({ questions: 1, systems: ['Zorvex 1B'], seeds: texts.map((_, at) => at) })
  return { ...folder, answers: folder.answers.map((answer, at) => ({ ...answer, text: texts[at] })) }
}

test('text that a lone reasoning tag removes is listed, and the owner can keep it and change their mind', async () => {
  const texts = ['Rest.', 'Zorvex says 5</think>Rest.', 'Rest.\n<think>Then 2 mg.', '<think>Hm.</think>Rest.']
  const { name, actor, rows } = await owned(saying(...texts))
  const listed = () => readStudy(actor, name, 'manage', doubtfulWords)
  const shown = async () => (await rows('answers')).map((row) => row.shown ?? row.text)
  const removals = (await listed()).sort((a, b) => a.examples[0].before.length - b.examples[0].before.length)
  expect(removals.map(({ examples }) => examples)).toEqual([
    [{ before: 'Then 2 mg.', after: 'Rest.' }],
    [{ before: '[hidden] says 5', after: 'Rest.' }],
  ])
  for (const { word } of removals) await decideMask(actor, { name, word: `${word} a reminder`, hide: false })
  expect(await shown()).toEqual(['Rest.', '[hidden] says 5 Rest.', 'Rest.\nThen 2 mg.', 'Rest.'])
  expect(await listed()).toEqual([])

  await decideMask(actor, { name, word: removals[0].word, hide: true })
  await decideMask(actor, { name, word: removals[1].word, hide: null })
  expect(await shown()).toEqual(Array(4).fill('Rest.'))
  expect(await listed()).toMatchObject([{ word: removals[1].word }])
})

test('a removal in an answer that 0.1.0 stored is listed too', async () => {
  const { name, actor } = await owned(saying('Rest.', 'Take 5</think>Rest.', '<think>Hm.</think>Sleep.'))
  const listed = () => readStudy(actor, name, 'manage', doubtfulWords)
  const noted = await listed()
  await db().twinSet.updateMany({ data: { doubtful: [] } })
  const sql = fs.readFileSync('prisma/migrations/20270104131900_old_removals/migration.sql', 'utf8')
  await db().$executeRawUnsafe(rowChangesOf({ sql })[0])
  expect(await listed()).toEqual([])
  await noteOldRemovals()
  expect([noted.length, await listed()]).toEqual([1, noted])
})

test('many removals can be decided at once', async () => {
  const { name, actor } = await owned(saying(...Array.from({ length: 12 }, (_, at) => `Step ${at}</think>Rest.`)))
  const listed = () => readStudy(actor, name, 'manage', doubtfulWords)
  const rest = (await listed())[10]
  expect(rest.answers).toBe(12)
  await decideMask(actor, { name, word: rest.word, hide: true })
  expect(await listed()).toEqual([])
})

test('questions without facts are counted, whatever their other fields hold', async () => {
  const folder = sample()
  Object.assign(folder.questions[0], { facts: [], meta: { facts: [{ id: 'x' }] } })
  Object.assign(folder.questions[1], { meta: { facts: [] } })
  const study = await createStudy(folder)
  expect(await listQuestions((await study.join('owner')).actor, study.name, 1)).toMatchObject({
    total: 3,
    withoutFacts: 1,
  })
})
