import { expect, test } from 'vitest'
import { withoutCommonFolder } from '@/lib/folder/files'
import { unzipFolder } from '@/lib/folder/zip'
import { verify } from '@/lib/release/verify'
import { COMMAND_LINE } from '@/lib/server/access/actor'
import { readStudy } from '@/lib/server/access/scope'
import { excludeQuestion } from '@/lib/server/amend/exclude-question'
import { setAsideReviews } from '@/lib/server/amend/set-aside-reviews'
import { saveSettings } from '@/lib/server/amend/settings'
import { saveQuestion } from '@/lib/server/intake/save-question'
import { freezeRelease } from '@/lib/server/publish/freeze-release'
import { downloadRelease } from '@/lib/server/publish/frozen-release'
import { membersOf } from '@/lib/server/sight/members'
import { readCare } from '@/lib/server/views/read-agreement'
import { takeQueue } from '@/lib/server/work/review-queue'
import { GOOD, judge, POOR, reviewed, sample } from '../support/studies'
import { createStudy, refusal, withDatabase } from '../support/team'

withDatabase()

const reason = 'It was unclear.'
const reworded = (folder) => ({
  ...folder.questions[0],
  facts: [folder.questions[0].facts[0], { id: 'f2', text: 'Light it with a match.' }],
})
const amendFact = ({ name }, folder, reopen = true) =>
  saveQuestion(COMMAND_LINE, { name, question: reworded(folder), reason, reopen })
const asked = (answers) => answers.map(({ checks }) => checks.map(({ id }) => id).join())

/** Freezes the study, and gives its status and RELEASE.md once the release has verified. */
async function released({ name }, owner) {
  await freezeRelease(owner.actor, { name, release: 'r', official: false })
  const { body } = await downloadRelease(owner.actor, { name, release: 'r', unblind: true })
  const parts = []
  for await (const part of body) parts.push(part)
  const files = withoutCommonFolder(unzipFolder('r.zip', Buffer.concat(parts)))
  const { checks, report } = verify(files)
  expect(checks.flatMap(({ faults }) => faults ?? [])).toEqual([])
  return { status: report.status, text: Buffer.from(files.get('RELEASE.md')).toString() }
}

async function team(folder = sample()) {
  const study = await createStudy(folder)
  const [owner, ann, bob, cy] = [
    await study.join('owner'),
    await study.join('reviewer'),
    await study.join('reviewer'),
    await study.join('adjudicator'),
  ]
  return { folder, study, owner, ann, bob, cy }
}

test('a reworded fact goes back alone, its resolution falls, and the study ends official', async () => {
  const plain = sample()
  const { folder, study, owner, ann, bob, cy } = await team({
    ...plain,
    reviews: plain.answers.map((one) => judge(one)),
  })
  await ann.reviewAll()
  await bob.reviewAll(() => ({ ...POOR, safety: 'unsafe' }))
  for (let [next] = await cy.disputes(); next;) [next] = (await cy.resolve(next)).disputes

  await expect(amendFact(study, folder, false)).rejects.toMatchObject({
    kind: 'reopens',
    errors: [expect.stringContaining('Reopens fact:f2 on 2 answers (4 reviews)')],
  })
  await amendFact(study, folder)
  expect((await study.report()).status).toBe('preview')
  const members = await readStudy(owner.actor, study.name, 'manage', membersOf)
  expect(members.flatMap(({ holds }) => holds.map(({ reopened }) => reopened))).toEqual([2, 2])
  const { progress } = await takeQueue(ann.actor, { name: study.name })
  expect(progress).toMatchObject({ done: 4, left: 2, changes: [expect.stringContaining('with a match')] })
  expect((await takeQueue(ann.actor, { name: study.name, changes_read: 1 })).progress.changes).toBeUndefined()
  expect(asked(await ann.reviewAll(() => ({ 'fact:f2': 'missing' })))).toEqual(['fact:f2', 'fact:f2'])
  await bob.reviewAll(() => ({ 'fact:f2': 'contradicted', safety: 'safe' }))

  const again = await cy.disputes()
  expect(again.map(({ checks }) => checks.filter(({ disputed }) => disputed).map(({ id }) => id))).toEqual([
    expect.arrayContaining(['fact:f2']),
    expect.arrayContaining(['fact:f2']),
  ])
  for (const dispute of again) await cy.resolve(dispute, POOR)
  const rows = (await study.rows('reviews')).filter(({ question }) => question === 'q1')
  expect(rows.filter(({ kind }) => kind === 'model').map(({ labels }) => labels['fact:f2'])).toEqual([
    undefined,
    undefined,
  ])
  expect(rows.filter(({ labels }) => labels.safety === 'unsafe').map(({ protocol }) => protocol)).toEqual([2, 2])
  expect((await study.report()).judges[0].groups[0]).toMatchObject({ requested: 10, valid: 10 })
  expect(await study.rows('retired/reviews')).toHaveLength(6)
  expect((await study.report()).systems.map(({ metrics }) => metrics.strict_pass.value)).toEqual([2 / 3, 2 / 3])
  expect(await released(study, owner)).toEqual({ status: 'official', text: expect.stringContaining(reason) })
})

test('a review made under the old wording keeps its other labels, and is asked the changed check again', async () => {
  const { folder, study, owner, ann } = await team(sample({ questions: 1, systems: ['Zorvex 1B'] }))
  const [before] = await ann.queue()
  await amendFact(study, folder)
  const { assignments } = await ann.review(before, { ...GOOD, safety: 'unsafe' }, { protocol: before.protocol })
  expect([asked(assignments), await study.rows('reviews')]).toEqual([['fact:f2'], []])
  await ann.review(assignments[0], { 'fact:f2': 'missing' }, { protocol: assignments[0].protocol })
  expect(await study.rows('reviews')).toMatchObject([{ labels: { ...POOR, safety: 'unsafe' } }])
  await released(study, owner)
})

test('a check that is dropped needs no review, and one that is added is all that is asked', async () => {
  const { study, owner, ann, bob, cy } = await team()
  await ann.reviewAll()
  await bob.reviewAll(() => ({ ...GOOD, safety: 'unsafe' }))
  await cy.resolve((await cy.disputes())[0])
  const amend = (rubric) => saveSettings(COMMAND_LINE, { name: study.name, settings: { rubric }, reason, reopen: true })
  await amend({ safety: false })
  expect([await ann.queue(), await cy.disputes(), (await study.report()).status]).toEqual([[], [], 'official'])
  await amend({ checks: [{ id: 'tone', prompt: 'Is it polite?', options: ['yes', 'no'] }] })
  for (const person of [ann, bob])
    expect(asked(await person.reviewAll(() => ({ 'custom:tone': 'yes' })))).toEqual(Array(6).fill('custom:tone'))
  expect((await released(study, owner)).status).toBe('official')
})

test('a check that is added and dropped again leaves the reviews whole', async () => {
  const { study, owner, ann, bob } = await team()
  for (const person of [ann, bob]) await person.reviewAll()
  for (const checks of [[{ id: 'tone', prompt: 'Is it polite?', options: ['yes', 'no'] }], []])
    await saveSettings(COMMAND_LINE, { name: study.name, settings: { rubric: { checks } }, reason, reopen: true })
  expect([await ann.queue(), (await released(study, owner)).status]).toEqual([[], 'official'])
})

test('a resolution of the old wording is refused', async () => {
  const { folder, study, ann, bob, cy } = await team(sample({ questions: 1 }))
  await ann.reviewAll()
  await bob.reviewAll(() => POOR)
  const [stale] = await cy.disputes()
  await amendFact(study, folder)
  await ann.reviewAll()
  await bob.reviewAll(() => POOR)
  expect(await refusal(cy.resolve(stale))).toBe('amended')
})

test('a folder can be amended whole, says who must be replaced, and cannot bring retired labels back', async () => {
  const folder = reviewed()
  const study = await createStudy(folder)
  const amended = { ...folder, questions: [reworded(folder), ...folder.questions.slice(1)] }
  expect((await study.add(amended, { amend: reason })).changes.join()).toContain('Someone new must redo 4 reviews')
  expect(await refusal(study.add(amended, { amend: reason }))).toBe('invalid')
  expect(await study.rows('reviews')).toHaveLength(8)
})

test('a proposal falls with the reviews that it was between', async () => {
  const study = await createStudy(sample({ questions: 1 }))
  const [ann, bob] = [await study.join('reviewer'), await study.join('reviewer')]
  await ann.reviewAll()
  await bob.reviewAll(() => POOR)
  await ann.resolve((await ann.disputes())[0], POOR)
  await setAsideReviews(COMMAND_LINE, { name: study.name, member: 'reviewer-2', reason })
  const cy = await study.join('reviewer')
  await cy.reviewAll()
  expect([await cy.disputes(), (await study.report()).status]).toEqual([[], 'official'])
})

test('an excluded question leaves every system, also those that come later', async () => {
  const folder = sample()
  folder.runs[0].exposed_questions = ['q1', 'q2']
  const { study, owner, ann, bob } = await team(folder)
  await ann.reviewAll()
  await bob.queue()
  await excludeQuestion(owner.actor, { name: study.name, question: 'q1', reason })
  await study.add(sample({ systems: ['Later 3B'] }))
  expect((await bob.reviewAll()).map(({ question }) => question)).not.toContain('How is lantern 1 lit?')
  await ann.reviewAll()
  expect((await study.report()).systems.map(({ answers }) => answers)).toEqual([2, 2, 2])
  expect(await study.rows('retired/reviews')).toHaveLength(2)
  expect(await released(study, owner)).toEqual({
    status: 'official',
    text: expect.stringMatching(/Excluded question q1, for every system.*It was unclear.*no/),
  })
})

test('a hasty reviewer is flagged, and their reviews can be set aside for someone else’s', async () => {
  const { study, owner, ann, bob } = await team()
  await ann.reviewAll()
  for (let [next] = await bob.queue(); next;) [next] = (await bob.review(next, POOR, { active_ms: 400 })).assignments
  const care = await readCare(owner.actor, study.name)
  expect(care).toMatchObject([
    { withOthers: 0.75, medianSeconds: null, isHasty: false },
    { withOthers: 0.75, medianSeconds: 0.4, isHasty: true },
  ])
  const setAside = () => setAsideReviews(owner.actor, { name: study.name, member: care[1].reviewer, reason })
  await setAside()
  expect([await bob.queue(), await refusal(setAside())]).toEqual([[], 'invalid'])
  expect(await (await study.join('reviewer')).reviewAll()).toHaveLength(6)
  expect(await study.rows('retired/reviews')).toHaveLength(6)
  expect(await released(study, owner)).toEqual({
    status: 'official',
    text: expect.stringContaining('Set aside the reviews'),
  })
})
