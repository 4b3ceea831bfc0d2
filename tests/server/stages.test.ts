import { describe, expect, test } from 'vitest'
import { unzipFolder } from '@/lib/folder/zip'
import { resultNotices } from '@/lib/present/results-table'
import { verify } from '@/lib/release/verify'
import { setAsideReviews } from '@/lib/server/amend/set-aside-reviews'
import { exportLabels } from '@/lib/server/publish/export-labels'
import { exportStudy } from '@/lib/server/publish/export-study'
import { freezeRelease } from '@/lib/server/publish/freeze-release'
import { downloadRelease } from '@/lib/server/publish/frozen-release'
import { readLineage } from '@/lib/server/publish/list-releases'
import { finishReviewing, readStage, unblindSelf } from '@/lib/server/sight/moves'
import { readReport } from '@/lib/server/sight/report'
import { listAnswers } from '@/lib/server/views/list-answers'
import { openAgreement, readAgreement } from '@/lib/server/views/read-agreement'
import { readResults } from '@/lib/server/views/read-results'
import { takeDisputes } from '@/lib/server/work/dispute-queue'
import { takeQueue } from '@/lib/server/work/review-queue'
import { unpacked } from '../support/packed'
import { GOOD, judge, POOR, rowsIn, sample } from '../support/studies'
import { createStudy, refusal, withDatabase } from '../support/team'

withDatabase()

const withJudge = (folder) => ({ ...folder, reviews: folder.answers.map((answer) => judge(answer)) })

/** An owner who reviews, and one volunteer. */
async function pair() {
  const study = await createStudy(withJudge(sample()))
  return { study, name: study.name, owner: await study.join('owner'), ann: await study.join('reviewer') }
}

const stageOf = async ({ actor }, name) => (await readStage(actor, { name })).stage
const recalls = ({ systems }) => systems.map(({ metrics }) => metrics.recall.value)

describe('an owner who can still revise', () => {
  test('is shown no status, open check or dispute, even once every review is in', async () => {
    const { name, owner, ann } = await pair()
    await ann.reviewAll(() => POOR)
    const [first] = await owner.reviewAll()
    const look = async () => [
      await readResults(owner.actor, name, {}),
      await listAnswers(owner.actor, name, { page: 1 }),
      await owner.steps(),
    ]
    const before = await look()
    await owner.review(first, POOR)
    expect(await look()).toEqual(before)
    expect(recalls(before[0].report)).toEqual([1, 1])
    expect(before[0].report.gates[3].faults).toEqual([{ code: 'hidden' }])
    expect(await stageOf(owner, name)).toBe('reviewing')
  })

  test('is told why her preview is blank once seeds are added that the judge has not labelled', async () => {
    const { study, name, owner, ann } = await pair()
    const notices = async () => resultNotices((await readResults(owner.actor, name, {})).report).join(' ')
    const why = 'Some answers have no label that counts for you'
    expect(await notices()).not.toContain(why)
    const added = sample({ seeds: [2] })
    await study.add(added)
    expect(await notices()).toContain(why)
    await ann.reviewAll()
    expect(await notices()).toContain(why)
    await study.add(withJudge(added))
    expect(await notices()).not.toContain(why)
  })

  test('learns nothing by freezing previews', async () => {
    const { name, owner, ann } = await pair()
    await ann.reviewAll(() => POOR)
    await freezeRelease(owner.actor, { name, release: 'p1' })
    await owner.review((await owner.queue())[0], POOR)
    await freezeRelease(owner.actor, { name, release: 'p2' })
    expect((await readLineage(owner.actor, name))[0]).toMatchObject({ changes: null, bytes: null, unblinds: true })
    await owner.reviewAll()
    expect(await refusal(freezeRelease(owner.actor, { name, release: 'p3', preview: true }))).toBe('too_late')
    expect(await stageOf(owner, name)).toBe('reviewing')
    expect(await refusal(freezeRelease(owner.actor, { name, release: 'v1', official: true }))).toBe('gates_failed')
    expect(await stageOf(owner, name)).toBe('finished')
  })

  test('is unblinded by a download of her own reviews', async () => {
    const { name, owner } = await pair()
    const [first] = await owner.queue()
    await owner.review(first)
    const request = { name, set: 'reviews', format: 'csv' }
    expect(await refusal(exportLabels(owner.actor, request))).toBe('unblinding')
    await exportLabels(owner.actor, { ...request, unblind: true })
    expect([await refusal(owner.review(first, POOR)), await owner.queue()]).toEqual(['too_late', []])
  })

  test('can export and freeze without human labels, and go on', async () => {
    const { name, owner, ann } = await pair()
    await ann.reviewAll(() => POOR)
    await owner.review((await owner.queue())[0])
    await freezeRelease(owner.actor, { name, release: 'with' })
    await freezeRelease(owner.actor, { name, release: 'without', human_labels: false })
    const release = unzipFolder(
      'r',
      Buffer.concat((await downloadRelease(owner.actor, { name, release: 'without' })).body),
    )
    expect(verify(release).passed).toBe(true)
    for (const files of [release, await unpacked(exportStudy(owner.actor, { name, human_labels: false }))]) {
      expect(rowsIn(files, 'reviews.jsonl').map(({ kind }) => kind)).toEqual(Array(6).fill('model'))
      expect(rowsIn(files, 'events.jsonl').filter(({ labels, answer }) => labels ?? answer)).toEqual([])
    }
    expect(await owner.reviewAll()).toHaveLength(5)
  })

  test('is finished by asking for her own disputes, whether or not there are any, unless she says to stay', async () => {
    for (const labels of [GOOD, POOR]) {
      const { name, owner, ann } = await pair()
      await ann.reviewAll(() => labels)
      await owner.reviewAll()
      expect(await takeDisputes(owner.actor, { name, stay: true })).toMatchObject({
        disputes: [],
        progress: { left: 0, waiting: 0, stage: 'reviewing' },
      })
      expect((await takeDisputes(owner.actor, { name })).progress).toMatchObject({
        stage: 'finished',
        left: labels === POOR ? 6 : 0,
      })
    }
  })
})

test('someone who reads agreement while others only hold the rest is handed none of it, and was told so', async () => {
  const study = await createStudy(sample({ study: { review: { reviewers: 1 } }, questions: 4 }))
  const { name } = study
  const [ann, bob] = [await study.join('reviewer'), await study.join('reviewer')]
  await bob.queue()
  await ann.reviewAll()
  expect((await takeQueue(ann.actor, { name })).progress).toMatchObject({ stage: 'reviewing', held_by_others: 6 })
  expect((await readStage(ann.actor, { name })).answers).toEqual({ left: 0, needing_you: 0, held_by_others: 6 })
  await openAgreement(ann.actor, { name })
  await bob.goIdle()
  expect(await ann.queue()).toEqual([])
})

test('a move says what it would cost', async () => {
  const { name, owner, ann } = await pair()
  await ann.reviewAll(() => POOR)
  await owner.review((await owner.queue())[0])
  expect(await readStage(owner.actor, { name })).toMatchObject({
    answers: { left: 5, needing_you: 5 },
    disputes: { needing_you: 1, at_most: true },
  })
  await owner.reviewAll(() => POOR)
  await finishReviewing(owner.actor, { name })
  expect((await readStage(owner.actor, { name })).disputes).toEqual({ needing_you: 1, at_most: false })
})

test('someone who has given no review sees agreement without moving', async () => {
  const { name, owner, ann } = await pair()
  await ann.reviewAll()
  expect(await readAgreement(owner.actor, name)).not.toBe(null)
  await owner.review((await owner.queue())[0])
  expect(await readAgreement(owner.actor, name)).toBe(null)
})

test('the report unblinds once nothing is left, and a new round shows her only what that covered', async () => {
  const { study, name, owner, ann } = await pair()
  await ann.reviewAll(() => POOR)
  expect(await readReport(owner.actor, { name })).toMatchObject({ blind: true, status: 'preview' })
  const [first] = await owner.reviewAll(() => POOR)
  const report = await readReport(owner.actor, { name })
  expect([!!report.blind, report.status, recalls(report)]).toEqual([false, 'official', [0.5, 0.5]])

  await study.add(withJudge(sample({ seeds: [2] })))
  expect([await stageOf(owner, name), await refusal(owner.review(first, GOOD))]).toEqual(['reviewing', 'too_late'])
  await ann.reviewAll(() => POOR)
  expect(await owner.reviewAll(() => POOR)).toHaveLength(6)
  expect(recalls((await readResults(owner.actor, name, {})).report)).toEqual([0.75, 0.75])
  expect((await listAnswers(owner.actor, name, { page: 1 })).rows.filter(({ runs }) => runs)).toHaveLength(6)
})

test('setting someone aside opens a round, in which the finished review and the unblinded do not', async () => {
  const { study, name, owner, ann } = await pair()
  const [bob, cy] = [await study.join('reviewer'), await study.join('reviewer')]
  for (const one of [ann, bob]) await one.reviewAll()
  await finishReviewing(cy.actor, { name })
  await unblindSelf(owner.actor, { name, unblind: true })
  await setAsideReviews(owner.actor, { name, member: 'reviewer-2', reason: 'Careless.' })
  expect([await owner.queue(), (await cy.reviewAll()).length]).toEqual([[], 6])
})
