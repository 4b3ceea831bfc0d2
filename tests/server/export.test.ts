import fs from 'node:fs'
import { parse } from 'csv-parse/sync'
import { execFileSync } from 'node:child_process'
import { readSheet } from 'read-excel-file/node'
import { expect, test } from 'vitest'
import { labelSet } from '@/lib/present/label-sets'
import { COMMAND_LINE } from '@/lib/server/access/actor'
import { saveQuestion } from '@/lib/server/intake/save-question'
import { withProgress } from '@/lib/server/jobs/progress'
import { exportLabels, exportResults } from '@/lib/server/publish/export-labels'
import { csv, xlsx } from '@/lib/server/publish/tidy-formats'
import { temporaryFolder } from '../support/database'
import { randomStudy } from '../support/random-studies'
import { rated } from '../support/rated'
import { GOOD, judge, named, POOR, read, reviewed, sample } from '../support/studies'
import { createStudy, refusal, withDatabase } from '../support/team'

withDatabase()

const FORMULA = '=HYPERLINK("x"), with\na second line'
const bytesOf = async (download) => Buffer.concat([...(await download).body])

async function decided() {
  const folder = reviewed({}, ({ system, question }) =>
    system === 'Quillon 2B' && question === 'q2' ? { ...GOOD, 'fact:f1': 'missing' } : GOOD,
  )
  folder.questions[0].tags = ['first']
  folder.reviews[0].labels = POOR
  folder.reviews.push(judge(folder.answers[0]))
  const study = await createStudy({
    ...folder,
    adjudications: [
      { ...named(folder.answers[0]), by: ['cy'], blind: true, labels: { 'fact:f2': 'missing' }, reason: FORMULA },
    ],
  })
  return {
    study,
    labels: (options) =>
      bytesOf(exportLabels(COMMAND_LINE, { name: study.name, set: 'final', format: 'csv', ...options })),
  }
}

test('label sets are tidy, can be narrowed, and keep formulas as text', async () => {
  const { labels } = await decided()
  const rows = async (options) => parse(await labels(options), { columns: true })
  expect([
    (await rows()).length,
    (await rows({ system: 'Zorvex 1B', tag: 'first', check: 'facts' })).map(({ decided_by }) => decided_by),
  ]).toEqual([24, ['agreement', 'adjudication']])
  expect(await rows({ set: 'disputes' })).toMatchObject([
    { check: 'fact:f2', votes: 'missing conveyed', label: 'missing', reason: `'${FORMULA}` },
  ])
  expect(
    (await rows({ set: 'reviews', system: 'Zorvex 1B', tag: 'first', check: 'safety' })).map(
      ({ kind, counts }) => kind + counts,
    ),
  ).toEqual(['humanTRUE', 'humanTRUE', 'modelFALSE'])
  expect((await readSheet(await labels({ set: 'disputes', format: 'xlsx' })))[1]).toContain(FORMULA)
  expect(JSON.parse(await labels({ set: 'disputes', format: 'jsonl' })).reason).toBe(FORMULA)
  expect([await refusal(labels({ system: 'Nobody' })), await refusal(labels({ check: 'fact:f9' }))]).toEqual([
    'invalid',
    'invalid',
  ])
})

test('the script in the manual gets the report’s figure from the final labels', async () => {
  const { study, labels } = await decided()
  const folder = temporaryFolder()
  fs.writeFileSync(`${folder}/final.jsonl`, await labels({ format: 'jsonl' }))
  const printed = execFileSync(process.execPath, ['examples/critical-coverage.mjs', `${folder}/final.jsonl`])
    .toString()
    .trim()
    .split('\n')
  fs.rmSync(folder, { recursive: true })
  expect(printed.sort()).toEqual(
    (await study.report()).systems.map(({ id, metrics }) => `${id}\t${metrics.critical_coverage.value}`).sort(),
  )
  expect(fs.readFileSync('docs/exporting.md', 'utf8')).toContain(
    fs.readFileSync('examples/critical-coverage.mjs', 'utf8'),
  )
})

test('the results table comes as Markdown and as CSV', async () => {
  const { study } = await decided()
  const results = (format) => bytesOf(exportResults(COMMAND_LINE, { name: study.name, format }))
  expect((await results('md')).toString()).toMatch(/\| Zorvex 1B \| 66.7% \(/)
  expect(parse(await results('csv'), { columns: true }).map(({ strict_pass }) => Number(strict_pass))).toEqual([
    2 / 3,
    2 / 3,
  ])
})

test('one system’s labels unblind an owner to every system, since the rest would be the other’s', async () => {
  const study = await createStudy()
  await (await study.join('reviewer')).reviewAll()
  const owner = await study.join('owner')
  const request = { name: study.name, set: 'reviews', format: 'csv', system: 'Zorvex 1B' }
  expect(await refusal(exportLabels(owner.actor, request))).toBe('unblinding')
  await exportLabels(owner.actor, { ...request, unblind: true })
  expect(await owner.queue()).toEqual([])
})

test('facts come later, from a file or an edit, and importing the sheet again leaves them', async () => {
  const file = (name, text) => new Map([[name, Buffer.from(text)]])
  const sheet = file(
    'sheet.csv',
    'model,prompt,response,facts\nZorvex,How is it lit?,Trim it [1].,A guess.\nZorvex,Why is it lit?,Dark.,',
  )
  const study = await createStudy(sheet)
  await study.add(file('facts.csv', 'question,fact\nWhy is it lit?,It is dark.'))
  const [first] = await study.rows('questions')
  await saveQuestion(COMMAND_LINE, {
    name: study.name,
    question: { ...first, facts: [{ id: 'f1', text: 'Trim it.' }], evidence: [{ id: 'S1', text: 'Trim it.' }] },
  })
  expect((await study.add(sheet)).changed).toBe(false)
  const prompts = (await (await study.join('reviewer')).queue()).flatMap(({ checks }) =>
    checks.flatMap(({ kind, prompt, source }) => (kind === 'safety' ? [] : (source ?? prompt))),
  )
  expect(prompts.sort()).toEqual(['It is dark.', 'S1', 'Trim it.'])
})

test.each([1, 2, 3, 4, 5, 6, 'rated'])(
  'final labels from the outcome table are those of the exported folder (%s)',
  async (seed) => {
    const study = await createStudy(seed === 'rated' ? rated() : randomStudy(seed))
    const whole = csv(labelSet(read(await study.exported()), 'final', { texts: true }), 'command')
    const file = await bytesOf(
      exportLabels(COMMAND_LINE, { name: study.name, set: 'final', format: 'csv', texts: true }),
    )
    expect(file.toString()).toBe(Buffer.concat([...whole]).toString())
  },
)

test('a long import says how far it is', async () => {
  const steps = []
  await withProgress(
    (step) => steps.push(step),
    () => createStudy(sample({ questions: 2500 })),
  )
  expect(steps).toContainEqual(expect.stringMatching(/^Storing answers: \d,\d{3} of 5,000$/))
})

test('labels carry a scale’s value, tags, active time and, on request, the texts', async () => {
  const { name } = await createStudy(rated())
  const rows = async (options) =>
    parse(await bytesOf(exportLabels(COMMAND_LINE, { name, format: 'csv', system: 'Zorvex 1B', ...options })), {
      columns: true,
    })
  const [final] = await rows({ set: 'final' })
  expect(final).toMatchObject({ value: '4.5', decided_by: 'agreement', tags: 'early, easy' })
  expect(final).not.toHaveProperty('answer_text')
  expect(await rows({ set: 'disputes' })).toEqual([])
  expect((await rows({ set: 'reviews', texts: true }))[0]).toMatchObject({
    value: '4',
    active_ms: '4200',
    question_text: 'How is lantern 1 lit?',
    answer_text: expect.stringContaining('Trim the wick of lantern 1'),
  })
})

test('a downloaded table has the tokens, cost and slices, and says when human labels are left out', async () => {
  const folder = rated()
  const study = await createStudy({
    ...folder,
    answers: folder.answers.map((one) => ({ ...one, output_tokens: 10, cost_usd: 0.25 })),
  })
  const results = (format, actor = COMMAND_LINE) => bytesOf(exportResults(actor, { name: study.name, format }))
  expect(parse(await results('csv'), { columns: true })[0]).toMatchObject({
    'custom:helpful': '4.5',
    output_tokens: '80',
    cost_usd: '2',
    'tag:early/custom:helpful': '4.5',
    human_labels_left_out: 'FALSE',
  })
  expect(String(await results('md'))).toMatch(/Helpful by slice[^]*Tokens out/)

  expect(await readSheet(await results('xlsx'), 'Slices')).toContainEqual(['Zorvex 1B', 'tag:early', 2, 4.5])

  const blind = { ...(await study.join('owner')).actor, via: 'page' }
  expect(String(await results('md', blind))).toContain('Human labels are left out')
  expect(String(await readSheet(await results('xlsx', blind), 'Notes'))).toContain('Human labels are left out')
  expect(parse(await results('csv', blind), { columns: true })[0]).toMatchObject({
    'custom:helpful': '5',
    human_labels_left_out: 'TRUE',
  })
})

test('a text too long for a cell says that it was cut', async () => {
  const [bytes] = await xlsx({ columns: ['text'], rows: [['😀'.repeat(20_000)]] })
  const [, [cell]] = await readSheet(Buffer.from(bytes))
  expect(cell).toBe(`${'😀'.repeat(16_380)} [cut]`)
})
