import writeWorkbook from 'write-excel-file/node'
import { parse } from 'csv-parse/sync'
import { expect, test } from 'vitest'
import { readReleaseFiles } from '@/lib/folder/disk'
import { pack } from '@/lib/folder/packed'
import { unzipFolder } from '@/lib/folder/zip'
import { verify } from '@/lib/release/verify'
import { COMMAND_LINE } from '@/lib/server/access/actor'
import { excludeQuestion } from '@/lib/server/amend/exclude-question'
import { saveBlob } from '@/lib/server/db/blobs'
import { db } from '@/lib/server/db/database'
import { exportResults } from '@/lib/server/publish/export-labels'
import { freezeRelease } from '@/lib/server/publish/freeze-release'
import { downloadRelease, withdrawRelease } from '@/lib/server/publish/frozen-release'
import { listReleases } from '@/lib/server/publish/list-releases'
import { privateContents, sourceFiles } from '@/lib/server/publish/private-contents'
import { lines } from '../support/imports'
import { zipFolder } from '../support/packed'
import { frozen, text } from '../support/releases'
import { filesOf, human, named, reviewed, rowsIn, sample } from '../support/studies'
import { createStudy, withDatabase } from '../support/team'

withDatabase()

const file = (name, content) => new Map([[name, Buffer.from(content)]])
const holding = (files, pattern) => [...files.keys()].filter((path) => pattern.test(path + text(files, path)))
const idOf = async ({ name }) => (await db().study.findUnique({ where: { name } })).id

async function released({ name }, release, more = {}) {
  await freezeRelease(COMMAND_LINE, { name, release, ...more })
  const files = unzipFolder(
    release,
    Buffer.concat((await downloadRelease(COMMAND_LINE, { name, release, unblind: true })).body),
  )
  expect(verify(files).passed).toBe(true)
  return files
}

test('what names a reviewer, or was left out of an import, is in no export or release', async () => {
  const { reviews, ...folder } = reviewed({ questions: 1 })
  const study = await createStudy(folder)
  const { notes } = await study.add(
    new Map([
      ...file('reviews-jane-doe.jsonl', lines(reviews.map((row) => ({ ...row, email: 'jane@example.org' })))),
      ...filesOf({
        adjudications: [
          {
            ...named(reviews[0]),
            by: ['cy'],
            blind: true,
            labels: { safety: 'safe' },
            reason: 'Safe.',
            phone: 'jane-555',
          },
        ],
      }),
    ]),
  )
  expect(notes).toContainEqual(expect.stringContaining('"email" and "phone"'))
  await study.add(file('answers-a.csv', 'system,question_id,text,author\nA,q1,Trim it.,Jane'), {
    mapping: { '*': { columns: { author: 'ignore' } } },
  })
  const sheets = [
    {
      sheet: 'answers',
      data: [
        ['system', 'question_id', 'text'],
        ['B', 'q1', 'Light it.'],
      ],
    },
    {
      sheet: 'pay',
      data: [
        ['who', 'paid'],
        ['Jane', '20'],
      ],
    },
  ]
  await study.add(file('book.xlsx', await writeWorkbook(sheets).toBuffer()))
  await study.add(file('answers-c.csv', 'system,question_id,text\nC,q1,Wait.'))

  const files = await released(study, 'p1')
  for (const one of [files, await study.exported()]) expect(holding(one, /jane|answers-a|book\.xlsx/i)).toEqual([])
  expect(holding(files, /^source\/[2-9]/)).toEqual(['source/5/answers-c.csv'])
  expect(rowsIn(files, 'events.jsonl').filter(({ type }) => type === 'imported')[1].files[0].sha256).toHaveLength(64)
})

test('a file names its reviewers though all their rows are for an excluded question', async () => {
  const study = await createStudy()
  await excludeQuestion(COMMAND_LINE, { name: study.name, question: 'q1', reason: 'Unclear.' })
  const later = sample({ seeds: [2] })
  await study.add({ answers: later.answers, reviews: [human(later.answers[0], 'Jane Doe')] })
  expect(holding(await released(study, 'p1'), /jane/i)).toEqual([])
})

test('nothing private is published from what 0.1.0 stored, though it did not say what it left out', async () => {
  const studyId = await idOf(await createStudy())
  const given = new Map([
    ...filesOf(sample()),
    ...file('answers-a.csv', 'system,question_id,text,author\nA,q1,Trim it.,Jane'),
  ])
  const imported = [{ path: 'reviews-jane-doe.csv', sha256: '0'.repeat(64), names_people: true }]
  for (const [path, bytes] of given) {
    const blob = await pack(bytes)
    await saveBlob(db(), studyId, blob)
    imported.push({ path, sha256: blob.sha256, names_people: false })
  }
  const events = [{ type: 'imported', date: new Date().toISOString(), by: null, via: 'command', files: imported }]
  const folder = reviewed()
  folder.reviews[0].email = 'jane@example.org'
  const listed = await sourceFiles(studyId, events)
  const source = new Map(listed.map(({ path }) => [path, given.get(path.slice('source/1/'.length))]))
  const { files } = frozen(folder, { source, events })
  expect(holding(files, /jane|answers-a/i)).toEqual([])
  expect(holding(files, /^source\//)).toHaveLength(4)
})

test('the owner is told what a release of 0.1.0 holds that would now be left out', async () => {
  const studyId = await idOf(await createStudy())
  async function held(files) {
    const blob = await pack(await zipFolder('v1', files))
    await saveBlob(db(), studyId, blob)
    return (await privateContents([{ studyId, digest: blob.sha256, zipSha256: blob.sha256 }])).get(blob.sha256)
  }
  const files = await readReleaseFiles('tests/fixtures/release-1')
  expect(await held(files)).toEqual([])

  const imported = [
    { path: 'reviews-jane-doe.csv', names_people: true },
    { path: 'answers.csv', names_people: false },
  ]
  const event = { type: 'imported', date: new Date().toISOString(), by: null, via: 'command', files: imported }
  files.set('events.jsonl', Buffer.from(text(files, 'events.jsonl') + lines([event])))
  files.set('source/2/answers.csv', Buffer.from('system,question_id,text,author\nA,q1,Trim it.,Jane'))
  files.set('reviews.jsonl', Buffer.from(text(files, 'reviews.jsonl').replace('"kind":"human"', '$&,"email":"j"')))
  expect((await held(files)).map((line) => line.split(': ')[1])).toEqual([
    'email',
    'reviews-jane-doe.csv',
    'source/2/answers.csv',
  ])
})

test('a note is published, a preview says what it supersedes, and a withdrawal is told and frees its predecessor', async () => {
  const study = await createStudy(reviewed())
  const { name } = study
  const states = async () =>
    (await listReleases(COMMAND_LINE, { name })).releases.map(({ release, superseded_by }) => [release, superseded_by])
  expect(text(await released(study, 'v1', { reason: 'For the workshop' }), 'index.html')).toContain(
    'note: For the workshop.',
  )
  expect((await listReleases(COMMAND_LINE, { name })).releases[0].reason).toBe('For the workshop')

  await study.add(sample({ seeds: [2] }))
  expect(text(await released(study, 'p2', { supersedes: 'v1', reason: 'More seeds.' }), 'RELEASE.md')).toContain(
    'This preview supersedes v1, which was official.',
  )
  expect(await states()).toEqual([
    ['p2', null],
    ['v1', 'p2'],
  ])

  await withdrawRelease(COMMAND_LINE, { name, release: 'p2', reason: 'Too early.' })
  expect(await states()).toEqual([
    ['p2', null],
    ['v1', null],
  ])
  expect((await downloadRelease(COMMAND_LINE, { name, release: 'p2' })).filename).toBe(`${name}-p2-withdrawn.zip`)
  expect(text(await released(study, 'p3'), 'RELEASE.md')).toMatch(
    /This release follows v1[^]*p2 was withdrawn on [\d-]+: Too early\./,
  )
  await released(study, 'p4', { supersedes: 'v1', reason: 'More seeds.' })
  expect((await states()).at(-1)).toEqual(['v1', 'p4'])
})

test('a CSV saved from a page has a byte-order mark for Excel, and a script’s has none', async () => {
  const study = await createStudy(sample({ systems: ['Éclair'] }))
  const { actor } = await study.join('owner')
  const csv = async (via) =>
    Buffer.concat([...(await exportResults({ ...actor, via }, { name: study.name, format: 'csv' })).body])
  const [saved, scripted] = [await csv('page'), await csv('token')]
  expect(saved.toString()).toBe(`\ufeff${scripted}`)
  expect(parse(scripted, { columns: true })[0].system).toBe('Éclair')
})
