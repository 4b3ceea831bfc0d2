import fs from 'node:fs'
import { describe, expect, test } from 'vitest'
import { describeImport } from '@/lib/contracts/import-summary'
import { COMMAND_LINE } from '@/lib/server/access/actor'
import { excludeQuestion } from '@/lib/server/amend/exclude-question'
import { saveSettings } from '@/lib/server/amend/settings'
import { importStudy } from '@/lib/server/intake/import-study'
import { saveQuestion } from '@/lib/server/intake/save-question'
import { freezeRelease } from '@/lib/server/publish/freeze-release'
import { filesOf, GOOD, human, judge, named, POOR, read, reviewed, sample } from '../support/studies'
import { createStudy, refusal, withDatabase } from '../support/team'
import { batch, promptfoo, READ_OTHERWISE, system, user } from '../support/tool-output'

withDatabase()

const given = (files) => new Map(Object.entries(files).map(([name, content]) => [name, Buffer.from(content)]))
const wordsOf = (summary) => describeImport(summary).details.join('\n')

// What version 0.1.0 exported after it had imported each of these files for the system "zorvex".
const OLD = JSON.parse(fs.readFileSync('tests/fixtures/imported-by-0.1.0.json', 'utf8'))

test.each(Object.keys(READ_OTHERWISE))(
  'a study that 0.1.0 made from %s takes its next seed and system',
  async (tool) => {
    const study = await createStudy({ study: {}, ...OLD[tool] })
    const added = { questions: 0, answers: OLD[tool].answers.length }
    const { systems } = study.summary
    expect(
      await study.add(given(await READ_OTHERWISE[tool]('zorvex')), { mapping: { '*': { seed: 5 } } }),
    ).toMatchObject({ added, systems, changes: [] })
    expect(await study.add(given(await READ_OTHERWISE[tool]('quillon-2')))).toMatchObject({
      added,
      gaps: 0,
      changes: [],
    })
  },
)

test('a new prompt renames no system and doubles no question', async () => {
  const [one, two, three] = ['Now: {{question}}', 'Briefly: {{question}}', 'At length: {{question}}']
  const run = (...prompts) =>
    given({
      'out.json': promptfoo(
        prompts.map((prompt) => ['zed', prompt]),
        [{ question: 'How is it lit?' }],
      ),
    })
  const added = { questions: 0, answers: 1 }
  expect(await (await createStudy(run(one))).add(run(two, one))).toMatchObject({
    added,
    systems: ['zed', 'zed (prompt 2)'],
  })
  const study = await createStudy(run(one, two))
  expect(await study.add(run(three, one, two))).toMatchObject({ added })
  expect((await study.add(run(two))).changed).toBe(false)
})

test('a later run with other instructions is another system, and one of a single question finds it', async () => {
  const ask = (rule, text = 'How is it lit?') => [{ messages: [system(rule), user(text)] }]
  const study = await createStudy(given(batch('zed', [ask('Be brief.')])))
  expect((await study.add(given(batch('zed', [ask('Be kind.')])))).systems).toEqual(['zed', 'zed (prompt 2)'])
  const seasons = await createStudy(given(batch('zed', [ask('Summer.'), ask('Winter.')])))
  expect((await seasons.add(given(batch('wye', [ask('Winter.')])))).added).toMatchObject({ questions: 0, answers: 1 })
})

describe('the same sheet with another system', () => {
  const sheet = (columns, id = '', fact = 'Trim it') =>
    given({
      'sheet.csv': `${id && 'id,'}question,facts,${columns}\n${id && `${id},`}How is it lit?,${fact}|Light it,${columns.toLowerCase()}`,
    })

  test.each(['', 'q1'])('undoes no edit of facts, weights or wording (id %j)', async (id) => {
    const study = await createStudy(sheet('Zed,Wye', id))
    const [{ facts, ...first }] = await study.rows('questions')
    const question = {
      ...first,
      question: 'How is a lantern lit?',
      facts: [
        { ...facts[0], text: 'Trim the wick' },
        { ...facts[1], weight: 3 },
      ],
    }
    await saveQuestion(COMMAND_LINE, { name: study.name, question })
    await (await study.join('reviewer')).queue()
    expect(await study.add(sheet('Zed,Wye,Vee', id))).toMatchObject({
      added: { questions: 0, answers: 1 },
      changes: [],
    })
    expect(await study.rows('questions')).toEqual([question])
  })

  test('shows a real change before and after, and the owner may keep theirs', async () => {
    const study = await createStudy(sheet('Zed,Wye'))
    const changed = sheet('Zed,Wye,Vee', '', 'Wipe it')
    expect((await study.add(changed, { dryRun: true })).differences.first).toMatchObject([
      { field: 'facts', study: ['Trim it', 'Light it'], files: ['Wipe it', 'Light it'], stands: 'files' },
    ])
    expect(await study.add(changed, { prefer: 'study' })).toMatchObject({ changes: [], differences: { study: 1 } })
    await study.add(changed)
    expect((await study.add(sheet('Zed,Wye'), { prefer: 'files' })).changes).toHaveLength(1)
  })
})

test('a second run can be another seed, once', async () => {
  const folder = sample({ systems: ['Zorvex 1B'] })
  const study = await createStudy(folder)
  const answers = folder.answers.map((answer) => ({ ...answer, text: 'Another way.' }))
  const again = { answers, reviews: [judge(answers[0], { safety: 'safe' })] }
  expect(await study.add(again, { anotherSeed: true })).toMatchObject({ seeds: [7717, 7718], retired: { answers: 0 } })
  expect((await study.rows('reviews'))[0].seed).toBe(7718)
  expect((await study.add(again, { anotherSeed: true })).changed).toBe(false)
})

test('a replacement says what it retires and keeps, and an excluded question that it is left out', async () => {
  const folder = reviewed({ systems: ['Zorvex 1B'] })
  const study = await createStudy(folder)
  const answers = [{ ...folder.answers[0], ttft_ms: 5 }]
  await expect(study.add({ answers })).rejects.toThrow('would also retire the 2 answers')
  expect(await study.add({ answers }, { replaceRuns: 'Again.', dryRun: true })).toMatchObject({
    retired: { answers: 3, not_brought: 2, reviews: 4 },
    kept_reviews: 2,
  })
  await excludeQuestion(COMMAND_LINE, { name: study.name, question: 'q1', reason: 'Vague.' })
  expect(wordsOf(await study.add({ questions: folder.questions }))).toContain('the study has excluded it: q1')
})

test('an import says which of its rows will not count, and a review that is not blind may skip a check', async () => {
  const folder = reviewed()
  const study = await createStudy(folder)
  const adjudications = [{ ...named(folder.answers[0]), by: ['cy'], labels: POOR, reason: 'Wrong.', blind: false }]
  expect(wordsOf(await study.add({ adjudications }))).toContain(
    '1 adjudication will not count, since "blind" is not true and the answer has its 2 blind reviews (adjudications.jsonl:1).',
  )
  const gappy = given({
    'reviews.csv': 'system,seed,question,reviewer,kind,safety,fact:f1\nZorvex 1B,7717,q1,ann,human,safe,',
  })
  expect(wordsOf(await (await createStudy()).add(gappy))).toContain('1 human review will count only until')
})

test('a new study does not take an old one’s name, and an empty file is called so before a name is asked for', async () => {
  expect(await refusal((await createStudy()).add(sample(), { onlyNew: true }))).toBe('name_taken')
  await expect(importStudy(COMMAND_LINE, { files: given({ 'a.csv': '' }) })).rejects.toMatchObject({
    errors: ['a.csv: is empty'],
  })
})

test('a misspelt rule is refused, but reported and ignored in what 0.1.0 wrote out', async () => {
  const folder = sample()
  const errors = ['study.json: official.seed: is not a rule. The nearest is "seeds".']
  await expect(createStudy({ ...folder, study: { official: { seed: [1] } } })).rejects.toMatchObject({ errors })
  const { settings } = read(folder)
  const study = await createStudy({ ...folder, study: { ...settings, official: { ...settings.official, seed: [1] } } })
  expect(wordsOf(study.summary)).toContain('Ignored in study.json: official.seed')
  await saveSettings(COMMAND_LINE, { name: study.name, settings: { title: 'Still open' } })
  expect(await refusal(saveSettings(COMMAND_LINE, { name: study.name, settings: { review: { reviewer: 3 } } }))).toBe(
    'invalid',
  )
})

test('half a surrogate pair in any text crashes nothing', async () => {
  const cut = (text = '') => `${text} \ud83d`
  const folder = sample({ questions: 1 })
  const [question] = folder.questions
  const cutTexts = (rows) => rows.map((row) => ({ ...row, text: cut(row.text), [cut()]: cut() }))
  const files = filesOf({
    study: { title: cut(), guidelines: cut(), scope: cut(), masks: { hide: [cut()] } },
    questions: [
      { ...question, question: cut(), facts: cutTexts(question.facts), evidence: cutTexts(question.evidence) },
    ],
    answers: cutTexts(folder.answers).map((answer) => ({ ...answer, error: cut(), text: `${cut()} Trim it [S1].` })),
    runs: [{ system: 'Zorvex 1B', seed: 7717, contamination: cut(), class: cut() }],
    reviews: [judge(folder.answers[0], GOOD, { note: cut() }), human(folder.answers[0], 'ann', GOOD, { note: cut() })],
    adjudications: [{ ...named(folder.answers[0]), by: ['cy'], labels: POOR, reason: cut(), blind: true }],
  })
  const study = await createStudy(files)
  await (await study.join('reviewer')).reviewAll()
  await freezeRelease(COMMAND_LINE, { name: study.name, release: 'v1' })
  expect([(await study.add(files)).changed, (await study.rows('questions'))[0].question]).toEqual([false, cut()])
})
