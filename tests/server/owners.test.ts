import { describe, expect, test } from 'vitest'
import { parseFolder } from '@/lib/folder/parse'
import { unzipFolder } from '@/lib/folder/zip'
import { freeze } from '@/lib/release/freeze'
import { verify } from '@/lib/release/verify'
import { setState } from '@/lib/server/amend/lifecycle'
import { saveSettings } from '@/lib/server/amend/settings'
import { exportStudy } from '@/lib/server/publish/export-study'
import { freezeRelease } from '@/lib/server/publish/freeze-release'
import { downloadRelease, withdrawRelease } from '@/lib/server/publish/frozen-release'
import { readLineage } from '@/lib/server/publish/list-releases'
import { readStage, unblindSelf } from '@/lib/server/sight/moves'
import { readReport } from '@/lib/server/sight/report'
import { listAnswers } from '@/lib/server/views/list-answers'
import { listEvents } from '@/lib/server/views/list-events'
import { openAgreement, readAgreement } from '@/lib/server/views/read-agreement'
import { readAnswer } from '@/lib/server/views/read-answer'
import { faultsOf, GOOD, human, judge, POOR, read, sample } from '../support/studies'
import { createStudy, refusal, withDatabase } from '../support/team'

withDatabase()

async function judged() {
  const folder = sample()
  const study = await createStudy({ ...folder, reviews: folder.answers.map((answer) => judge(answer)) })
  return { study, name: study.name, owner: await study.join('owner'), ann: await study.join('reviewer') }
}

test('the table lists answers by status, with questions that came after another study’s', async () => {
  const folder = sample({ questions: 4 })
  const [decided, disputed, failed] = folder.answers
  failed.text = ''
  const reviews = [human(decided, 'a'), human(decided, 'b'), human(disputed, 'a'), human(disputed, 'b', POOR)]
  const study = await createStudy({ ...folder, reviews })
  await createStudy()
  const { questions, answers } = sample({ questions: 5 })
  await study.add({ questions: questions.slice(4), answers: answers.filter(({ question }) => question === 'q5') })
  const [{ name }, { actor }] = [study, await study.join('owner')]
  await unblindSelf(actor, { name, unblind: true })
  for (const [status, count] of Object.entries({ decided: 1, disputed: 1, failed: 1, waiting: 7 })) {
    const { rows, total } = await listAnswers(actor, name, { page: 1, status })
    expect([total, rows.map((row) => row.status)]).toEqual([count, Array(count).fill(status)])
  }
})

test('what is left for someone leaves out what they have reviewed, though it has a place for another', async () => {
  const { name, owner } = await judged()
  const { progress } = await owner.review((await owner.queue())[0])
  expect([progress.left, (await readStage(owner.actor, { name })).answers.left]).toEqual([5, 5])
})

describe('an owner is blind too', () => {
  test('totals and a preview cost nothing, and are recorded', async () => {
    const { study, name, owner, ann } = await judged()
    expect(await readReport(owner.actor, { name })).not.toHaveProperty('agreement')
    await freezeRelease(owner.actor, { name, release: 'p1' })
    await ann.reviewAll()
    await downloadRelease(owner.actor, { name, release: 'p1', unblind: false })
    expect(await owner.reviewAll()).toHaveLength(6)
    expect((await study.rows('events')).map(({ type }) => type)).toEqual(
      expect.arrayContaining(['results_viewed', 'frozen', 'release_downloaded']),
    )
  })

  test('the table, the answer page and the history name no system or label until they agree to be unblinded', async () => {
    const { name, owner, ann } = await judged()
    await ann.reviewAll(() => POOR)
    const { rows } = await listAnswers(owner.actor, name, { page: 1 })
    const { key } = rows[0]
    const { reading, ...rest } = await readAnswer(owner.actor, name, key)
    expect(
      JSON.stringify([rows, rest, reading.answer, await listEvents(owner.actor, name, { page: 1, labels: true })]),
    ).not.toMatch(/Zorvex|Quillon|7717|missing|conveyed/)
    expect(await listAnswers(owner.actor, name, { page: 1, system: 'Zorvex 1B', search: 'wick' })).toMatchObject({
      rows: [],
      total: 0,
      isBlind: true,
    })
    expect((await listAnswers(owner.actor, name, { page: 1, search: 'zorvex' })).total).toBe(0)

    const held = await owner.queue()
    expect(await refusal(unblindSelf(owner.actor, { name, unblind: false }))).toBe('unblinding')
    await unblindSelf(owner.actor, { name, unblind: true })
    expect((await readAnswer(owner.actor, name, key)).revealed.decisions[1].opinions.map(({ label }) => label)).toEqual(
      ['missing', 'conveyed'],
    )
    expect(await refusal(owner.review(held.find(({ answer }) => answer === reading.answer)))).toBe('late')
    expect(await owner.queue()).toEqual([])
  })

  test('while they review, the table hides how others are getting on', async () => {
    const { name, owner, ann } = await judged()
    await ann.reviewAll(() => POOR)
    await owner.review((await owner.queue())[0])
    expect((await listAnswers(owner.actor, name, { page: 1 })).rows.map(({ status }) => status)).toEqual(
      Array(6).fill(null),
    )
    expect((await listAnswers(owner.actor, name, { page: 1, status: 'disputed' })).total).toBe(0)
  })

  test('an export with a human label unblinds them, and the release says so', async () => {
    const { study, name, owner, ann } = await judged()
    await ann.review((await ann.queue())[0])
    expect(await refusal(exportStudy(owner.actor, { name, unblind: false }))).toBe('unblinding')
    await exportStudy(owner.actor, { name, unblind: true })
    expect(await owner.queue()).toEqual([])
    await ann.reviewAll()
    expect(await owner.steps()).toContain('Invite reviewers')
    await (await study.join('reviewer')).reviewAll()

    await freezeRelease(owner.actor, { name, release: 'v1', official: true })
    const files = unzipFolder(
      'v1',
      Buffer.concat((await downloadRelease(owner.actor, { name, release: 'v1', unblind: true })).body),
    )
    const page = Buffer.from(files.get('RELEASE.md')).toString()
    for (const sentence of ['UTC (6 answers)', 'once while review was open', '12 sent by API token'])
      expect(page).toContain(sentence)
    expect([...files.values()].map((bytes) => Buffer.from(bytes)).join()).not.toContain('person-')
    expect(verify(files).passed).toBe(true)
  })
})

test('agreement is closed while answers are left, and opening it locks the person’s reviews', async () => {
  const { name, owner, ann } = await judged()
  await ann.reviewAll(() => POOR)
  const [first] = await owner.queue()
  await owner.review(first)
  expect([await readAgreement(owner.actor, name), await refusal(openAgreement(owner.actor, { name }))]).toEqual([
    null,
    'too_late',
  ])
  await owner.reviewAll()
  expect(await readAgreement(owner.actor, name)).toBe(null)
  await owner.review(first, POOR)
  const view = await openAgreement(owner.actor, { name })
  expect([view.groups[0].disagreements, view.facts[0].fact]).toEqual([5, 'Light it.'])
  expect(JSON.stringify(view)).not.toMatch(/Zorvex|Quillon/)
  expect(await refusal(owner.review(first, GOOD))).toBe('too_late')
})

test('a release is never changed: a later one supersedes it, or it is withdrawn', async () => {
  const { name, owner, ann } = await judged()
  const first = await freezeRelease(owner.actor, { name, release: 'p1' })
  expect(await refusal(freezeRelease(owner.actor, { name, release: 'p1' }))).toBe('too_late')
  expect(await refusal(freezeRelease(owner.actor, { name, release: 'v1', official: true }))).toBe('gates_failed')
  for (const one of [owner, ann]) await one.reviewAll(() => POOR)
  expect(await refusal(freezeRelease(owner.actor, { name, release: 'v1', supersedes: 'p1' }))).toBe('invalid')
  await freezeRelease(owner.actor, { name, release: 'v1', supersedes: 'p1', reason: 'People reviewed it.' })
  await withdrawRelease(owner.actor, { name, release: 'p1', reason: 'The judge was lenient.' })
  expect((await readLineage(owner.actor, name))[0]).toMatchObject({ changes: null, bytes: null })
  await unblindSelf(owner.actor, { name, unblind: true })
  const [latest, earlier] = await readLineage(owner.actor, name)
  expect(latest.changes.rows).toContainEqual(['Zorvex 1B', 'Fact recall', '100.0%', '50.0%', '−50.0 points'])
  expect(earlier).toMatchObject({
    digest: first.digest,
    superseded_by: 'v1',
    withdrawn: { reason: 'The judge was lenient.' },
  })
})

test.each([
  ['changed', (text) => text.replace('"missing"', '"conveyed"')],
  [
    'moved to the other system',
    (text) => text.replace(/Zorvex 1B|Quillon 2B/g, (name) => (name[0] === 'Z' ? 'Quillon 2B' : 'Zorvex 1B')),
  ],
  ['left out', (text) => text.slice(text.indexOf('\n') + 1)],
])('an export whose labels were %s does not freeze with its history', async (_, edit) => {
  const { study, ann } = await judged()
  const texts = (await study.rows('answers')).filter(({ system }) => system === 'Zorvex 1B').map(({ text }) => text)
  await ann.reviewAll(({ answer }) => (texts.includes(answer) ? POOR : GOOD))
  const files = await study.exported()
  files.set('reviews.jsonl', Buffer.from(edit(files.get('reviews.jsonl').toString())))
  expect(
    faultsOf(() => freeze(read(files), parseFolder(files), { name: 'v1', date: new Date(), source: new Map() })),
  ).toContain('is missing or changed')
})

test('an archived study can be read but not changed', async () => {
  const { study, name, owner, ann } = await judged()
  await setState(owner.actor, { name, archived: true })
  const writes = [
    study.add(sample({ seeds: [2] })),
    saveSettings(owner.actor, { name, settings: { title: 'New' } }),
    freezeRelease(owner.actor, { name, release: 'p1' }),
  ]
  expect(await Promise.all(writes.map(refusal))).toEqual(['too_late', 'too_late', 'too_late'])
  expect([await ann.queue(), (await study.report()).systems.length]).toEqual([[], 2])
})
