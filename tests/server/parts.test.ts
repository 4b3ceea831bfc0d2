// Large studies are imported, exported and frozen a part at a time. Here a part is one question, and every file is large.
import zlib from 'node:zlib'
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { sha256 } from '@/lib/folder/files'
import { unzipFolder } from '@/lib/folder/zip'
import { verify } from '@/lib/release/verify'
import { COMMAND_LINE } from '@/lib/server/access/actor'
import { deleteStudy } from '@/lib/server/amend/lifecycle'
import { saveSettings } from '@/lib/server/amend/settings'
import { db } from '@/lib/server/db/database'
import { importStudy } from '@/lib/server/intake/import-study'
import { exportLabels } from '@/lib/server/publish/export-labels'
import { freezeRelease } from '@/lib/server/publish/freeze-release'
import { downloadRelease } from '@/lib/server/publish/frozen-release'
import { figuresFor } from '@/lib/server/sight/figures'
import { readStatus } from '@/lib/server/sight/status'
import { hooks, runHook } from '../support/hooks'
import { randomStudy } from '../support/random-studies'
import { filesOf, GOOD, human, POOR, read, reviewed, rowsIn, sample, score } from '../support/studies'
import { createStudy, refusal, withDatabase } from '../support/team'

const sizes = vi.hoisted(() => ({}))
vi.mock('@/lib/domain/parts', () => ({
  questionsPerPart: () => sizes.part,
  get PART() {
    return sizes.part
  },
  get LARGE_FILE_BYTES() {
    return sizes.file
  },
}))
vi.mock('@/lib/server/jobs/progress', () => ({
  reportProgress: (step) => runHook(step),
  progressListener: () => undefined,
}))
vi.mock('@/lib/server/store/load-study', async (original) => {
  const module = await original()
  return {
    ...module,
    readRowsOfQuestions: (...args) =>
      (sizes.hooksEachRead ? runHook('read') : (sizes.reading ??= runHook('read'))).then(() =>
        module.readRowsOfQuestions(...args),
      ),
  }
})

withDatabase()
const inParts = () => Object.assign(sizes, { part: 1, file: 0 })
beforeEach(() => void inParts())
async function whole(action) {
  Object.assign(sizes, { part: 1e6, file: Infinity })
  return action().finally(inParts)
}
function whileReading(action) {
  sizes.reading = undefined
  hooks.read = action
}

const reportOf = async ({ name }) => (await figuresFor(COMMAND_LINE, name, 'see_results', 'all')).report
async function released({ name }, release, isRepacked) {
  const { bytes } = await freezeRelease(COMMAND_LINE, { name, release })
  const zip = Buffer.concat((await downloadRelease(COMMAND_LINE, { name, release, unblind: true })).body)
  if (!isRepacked) expect(bytes).toBe(zip.length)
  const files = unzipFolder(release, zip)
  expect(verify(files).checks.flatMap(({ faults }) => faults ?? [])).toEqual([])
  return files
}
async function labelsOf({ name }, set) {
  return Buffer.concat((await exportLabels(COMMAND_LINE, { name, set, format: 'csv', unblind: true })).body).toString()
}
const linesOf = (files, path) =>
  Buffer.from(files.get(path) ?? '')
    .toString()
    .split('\n')
    .sort()

test.each([1, 2, 3, 4, 5, 6])('parts give what the whole gives (%i)', async (seed) => {
  const folder = randomStudy(seed)
  const [one, other] = [await whole(() => createStudy(folder)), await createStudy(folder)]
  expect({ ...other.summary, study: one.name }).toEqual(one.summary)
  const [expected, files] = [await whole(one.exported), await other.exported()]
  for (const path of ['questions', 'answers', 'reviews', 'adjudications', 'runs'])
    expect(linesOf(files, `${path}.jsonl`)).toEqual(linesOf(expected, `${path}.jsonl`))
  for (const set of ['final', 'reviews']) expect(await labelsOf(other, set)).toBe(await whole(() => labelsOf(one, set)))
  // Its outcome table is the one that the import made.
  expect(await reportOf(other)).toEqual(score(files))
  expect(JSON.parse(Buffer.from((await released(other, 'p1')).get('report.json')))).toEqual(
    JSON.parse(JSON.stringify(score(files))),
  )
})

test('faults in late parts, or across parts, are listed together, and leave nothing behind', async () => {
  const counts = () =>
    Promise.all(['study', 'question', 'twinSet', 'answer', 'review', 'blob'].map((table) => db()[table].count()))
  const spoilers = [
    ({ reviews }) =>
      reviews.filter(({ question }) => question > 'q3').forEach((row) => (row.labels = { safety: 'fine' })),
    ({ questions }) => [0, 5].forEach((at) => Object.assign(questions[at], { cluster: 'c', panel: `p${at}` })),
    ({ reviews }) => (reviews.at(-1).kind = 'model'),
    ({ answers }) => (answers.at(-1).ttft_ms = 'soon'),
    ({ answers }) => (answers.at(-1).question = 'q99'),
  ]
  const before = await counts()
  for (const spoil of spoilers) {
    const folder = reviewed({ questions: 6 })
    spoil(folder)
    const faults = () =>
      importStudy(COMMAND_LINE, { files: filesOf(folder), study: 'bad' }).catch(({ errors }) => errors)
    const expected = await whole(faults)
    expect([expected.length > 0, await faults()]).toEqual([true, expected])
  }
  expect(await counts()).toEqual(before)
})

test('an unknown field of a review in a late part is left out, and named', async () => {
  const folder = reviewed()
  folder.reviews.at(-1).email = 'jane@example.org'
  const { summary } = await createStudy(folder)
  expect(summary.notes.join()).toContain('"email"')
  expect(await db().review.count({ where: { body: { contains: 'jane' } } })).toBe(0)
})

test('a release has the labels of one moment, while reviews, revisions and resolutions go on', async () => {
  const study = await createStudy()
  const [ann, bob, cy] = [await study.join('reviewer'), await study.join('reviewer'), await study.join('adjudicator')]
  const [first] = await ann.reviewAll()
  whileReading(async () => {
    await ann.review(first, { ...GOOD, safety: 'unsafe' })
    await bob.reviewAll(() => POOR)
    await cy.resolve((await cy.disputes())[0])
  })
  const files = await released(study, 'p1')
  expect([rowsIn(files, 'reviews.jsonl').map(({ labels }) => labels), files.has('adjudications.jsonl')]).toEqual([
    Array(6).fill(GOOD),
    false,
  ])
  expect(rowsIn(await released(study, 'p2'), 'adjudications.jsonl')).toHaveLength(1)
})

test('a reopened review that is made whole while a release is read is not in it', async () => {
  const study = await createStudy()
  const ann = await study.join('reviewer')
  const done = await ann.reviewAll()
  const settings = { rubric: { checks: [{ id: 'tone', prompt: 'Is it polite?', options: ['yes', 'no'] }] } }
  await saveSettings(COMMAND_LINE, { name: study.name, settings, reason: 'Missed.', reopen: true })
  await ann.review(done[0], { 'custom:tone': 'yes' })
  whileReading(async () => {
    for (const one of done) await ann.review(one, { 'custom:tone': 'no' })
  })
  expect(rowsIn(await released(study, 'p1'), 'reviews.jsonl').map(({ labels }) => labels['custom:tone'])).toEqual([
    'yes',
  ])
})

test('a field of format 1 is renamed in an early part when only a late one needs format 2', async () => {
  const folder = sample({ study: { format: 1 } })
  folder.answers[0].turns = 3
  const last = folder.answers.at(-1)
  folder.reviews = [human(last, 'x', { safety: 'safe' }, { blind: false })]
  const { settings, answers } = read(await released(await createStudy(folder), 'p1'))
  expect([settings.format, answers[0].format_1_turns]).toEqual([2, 3])
})

test('figures that are first asked for during an import that then fails have none of its rows', async () => {
  const study = await createStudy()
  const { runs, answers } = sample({ systems: ['Marlow 3B'] })
  await db().outcomes.deleteMany()
  hooks['Keeping the files'] = () =>
    readStatus(COMMAND_LINE, { name: study.name }).then(() => Promise.reject(new Error('cut short')))
  await expect(study.add({ runs, answers })).rejects.toThrow('cut short')
  expect((await reportOf(study)).systems).toHaveLength(2)
})

test('a study can be deleted during an import, which then stores nothing', async () => {
  const study = await createStudy(reviewed())
  const [ann, owner] = [await study.join('reviewer'), await study.join('owner')]
  const { id: studyId } = await db().study.findUnique({ where: { name: study.name } })
  const remove = ({ actor }) => deleteStudy(actor, { name: study.name, confirm: study.name })
  expect(await refusal(remove(ann))).toBe('not_found')
  hooks['Keeping the files'] = () => remove(owner)
  const { runs, answers } = sample({ systems: ['Marlow 3B'] })
  expect(await refusal(study.add({ runs, answers }))).toBe('unavailable')
  for (const table of ['twinSet', 'answer', 'assignment', 'blob', 'outcomes'])
    expect(await db()[table].count({ where: { studyId } })).toBe(0)
})

test('an export that starts again is recorded once, and gives up on a study that keeps changing', async () => {
  const study = await createStudy(reviewed())
  let changes = 0
  const change = (times) => async () => {
    await saveSettings(COMMAND_LINE, { name: study.name, settings: { title: `Title ${++changes}` } })
    if (times > 1) hooks.read = change(times - 1)
  }
  sizes.hooksEachRead = true
  whileReading(change(2))
  await whole(async () => {
    expect((await study.rows('events')).filter(({ type }) => type === 'exported')).toHaveLength(1)
    whileReading(change(5))
    expect(await refusal(study.exported())).toBe('unavailable')
  }).finally(() => (sizes.hooksEachRead = false))
})

test('a release that would not verify is refused: a retired row that is too long, or a run exposed to no question', async () => {
  for (const [table, row] of [
    ['retired', { kind: 'answers', row: JSON.stringify({ text: 'a'.repeat(2 ** 23) }) }],
    ['run', { name: 'X\t0', row: JSON.stringify({ system: 'X', seed: 0, exposed_questions: ['q99'] }) }],
  ]) {
    const { name } = await createStudy()
    await db()[table].create({ data: { ...row, study: { connect: { name } } } })
    await expect(freezeRelease(COMMAND_LINE, { name, release: 'p1' })).rejects.toThrow('would fail verification')
  }
})

test('a large file as 0.1.0 stored it goes into a release, and a damaged one is not sent', async () => {
  const folder = sample()
  for (const answer of folder.answers) answer.padding = 'a'.repeat(300_000)
  const study = await createStudy(folder)
  const file = filesOf(folder).get('answers.jsonl')
  const where = { studyId: (await db().study.findUnique({ where: { name: study.name } })).id, sha256: sha256(file) }
  await db().blob.deleteMany({ where })
  for (const part of [0, 1])
    await db().blob.create({
      data: { ...where, part, data: zlib.gzipSync(file.subarray(part * 2 ** 20, (part + 1) * 2 ** 20)) },
    })
  expect(sha256((await released(study, 'p1', true)).get('source/1/answers.jsonl'))).toBe(where.sha256)
  await db().blob.deleteMany({ where: { ...where, part: 1 } })
  await expect(downloadRelease(COMMAND_LINE, { name: study.name, release: 'p1', unblind: true })).rejects.toThrow(
    'is damaged',
  )
})

test('an import and its figures do without a table that cannot be saved', async () => {
  await db().$executeRawUnsafe('ALTER TABLE "Outcomes" ADD CONSTRAINT refuses CHECK (false) NOT VALID')
  onTestFinished(() => db().$executeRawUnsafe('ALTER TABLE "Outcomes" DROP CONSTRAINT refuses'))
  expect((await reportOf(await createStudy())).systems).toHaveLength(2)
})
