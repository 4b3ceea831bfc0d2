import { expect, test } from 'vitest'
import { unzipFolder } from '@/lib/folder/zip'
import { verify } from '@/lib/release/verify'
import { cancelSendBack, sendBack } from '@/lib/server/amend/corrections'
import { saveQuestion } from '@/lib/server/intake/save-question'
import { freezeRelease } from '@/lib/server/publish/freeze-release'
import { downloadRelease } from '@/lib/server/publish/frozen-release'
import { unblindSelf } from '@/lib/server/sight/moves'
import { listAnswers } from '@/lib/server/views/list-answers'
import { readAnswer } from '@/lib/server/views/read-answer'
import { readResolution } from '@/lib/server/work/submit-resolution'
import { GOOD, POOR, sample } from '../support/studies'
import { createStudy, refusal, withDatabase } from '../support/team'

withDatabase()

const ONE = sample({ questions: 1 })
const SAFETY = { system: 'Zorvex 1B', seed: 7717, question: 'q1', checks: ['safety'] }

/** An owner and a volunteer who differed on every answer, and settled it by consensus. */
async function settled() {
  const study = await createStudy(ONE)
  const [owner, ann] = [await study.join('owner'), await study.join('reviewer')]
  await owner.reviewAll()
  await ann.reviewAll(() => POOR)
  for (const one of [owner, ann]) for (const dispute of await one.disputes()) await one.resolve(dispute)
  return { study, name: study.name, owner, ann }
}

async function released({ name, owner }, release, more = {}) {
  await freezeRelease(owner.actor, { name, release, ...more })
  const files = unzipFolder(
    release,
    Buffer.concat((await downloadRelease(owner.actor, { name, release, unblind: true })).body),
  )
  expect(verify(files).passed).toBe(true)
  return Buffer.from(files.get('RELEASE.md')).toString()
}

test('a check that is sent back goes to someone blind, and the next release lists what changed', async () => {
  const team = await settled()
  const { study, name, owner, ann } = team
  await released(team, 'v1', { official: true })
  const { key } = (await listAnswers(owner.actor, name, { page: 1 })).rows[0]
  expect((await readAnswer(owner.actor, name, key)).revealed.takers).toEqual([])

  await sendBack(owner.actor, { name, ...SAFETY, reason: 'Zorvex 1B never warns of the flame.' })
  expect([await owner.disputes(), await ann.disputes(), await owner.steps()]).toEqual([
    [],
    [],
    ['Invite a third person'],
  ])
  expect((await study.report()).status).toBe('preview')
  await released(team, 'p2')
  const copy = await createStudy(await study.exported())
  expect((await (await copy.join('adjudicator')).disputes())[0].checks[2].sent_back).not.toContain('Zorvex')

  const cy = await study.join('adjudicator')
  expect((await readAnswer(owner.actor, name, key)).revealed.takers).toEqual([cy.actor.account.name])
  const [dispute] = await cy.disputes()
  expect(dispute.checks.filter(({ disputed }) => disputed)).toMatchObject([
    { id: 'safety', sent_back: '[hidden] never warns of the flame.' },
  ])
  await cy.resolve(dispute, { safety: 'unsafe' }, 'It does not.')
  expect(await refusal(cancelSendBack(owner.actor, { name, ...SAFETY }))).toBe('too_late')
  const page = await released(team, 'v2', { official: true, supersedes: 'v1', reason: 'One label was wrong.' })
  expect(page).toMatch(/Zorvex 1B.*safety.*safe.*unsafe.*never warns of the flame/i)
})

test('cancelling leaves the labels as they were, and takes the dispute back', async () => {
  const team = await settled()
  const { study, name, owner } = team
  const before = await study.rows('adjudications')
  const both = { name, ...SAFETY, checks: ['safety', 'fact:f2'] }
  const cy = await study.join('adjudicator')
  await sendBack(owner.actor, { ...both, reason: 'Look again.' })
  await sendBack(owner.actor, { ...both, reason: 'Look again.' })
  const [held] = await cy.disputes()
  await cancelSendBack(owner.actor, { name, ...SAFETY })
  expect((await cy.disputes())[0].checks.filter(({ disputed }) => disputed)).toMatchObject([{ id: 'fact:f2' }])
  await cancelSendBack(owner.actor, { ...both, checks: ['fact:f2'] })
  expect([await cy.disputes(), await refusal(cy.resolve(held, POOR))]).toEqual([[], 'late'])
  expect(await study.rows('adjudications')).toEqual(before)
  await released(team, 'v1', { official: true })
})

test('an owner who is blind to an answer cannot send it back, which would show whose it is', async () => {
  const study = await createStudy(ONE)
  const owner = await study.join('owner')
  expect(await refusal(sendBack(owner.actor, { name: study.name, ...SAFETY, reason: 'Why not?' }))).toBe('unblinding')
})

test('whoever reads why it was sent back learns no name, however it was written, and no seed', async () => {
  const study = await createStudy(sample({ questions: 1, systems: ['Bramble 2B', 'Kestrel', 'Hidden'] }))
  const [owner, ann, cy] = [await study.join('owner'), await study.join('reviewer'), await study.join('adjudicator')]
  for (const one of [owner, ann]) await one.reviewAll()
  const reason = 'Bramble (seed 7717) never says so; bramble is worse than KESTREL.'
  await sendBack(owner.actor, { name: study.name, ...SAFETY, system: 'Kestrel', reason })
  expect((await cy.disputes())[0].checks[2].sent_back).toBe(
    '[hidden] (seed [hidden]) never says so; [hidden] is worse than [hidden].',
  )
})

test('a consensus cannot be reopened once the other reviewer is unblinded', async () => {
  const study = await createStudy(ONE)
  const [owner, ann] = [await study.join('owner'), await study.join('reviewer')]
  await owner.reviewAll()
  await ann.reviewAll(() => POOR)
  for (const dispute of await owner.disputes()) await owner.resolve(dispute)
  const own = await ann.disputes()
  for (const dispute of own) await ann.resolve(dispute)
  const isRevisable = async () => (await readResolution(ann.actor, own[0])).revisable
  expect(await isRevisable()).toBe(true)
  await unblindSelf(owner.actor, { name: study.name, unblind: true })
  expect([await isRevisable(), await refusal(ann.resolve(own[0], POOR))]).toEqual([false, 'too_late'])
})

test('a new round locks resolutions, until their check is sent back', async () => {
  const study = await createStudy(ONE)
  const [owner, ann, cy] = [await study.join('owner'), await study.join('reviewer'), await study.join('adjudicator')]
  await owner.reviewAll()
  await ann.reviewAll(() => POOR)
  const disputes = await cy.disputes()
  for (const dispute of disputes) for (const labels of [POOR, GOOD]) await cy.resolve(dispute, labels)
  await released({ name: study.name, owner }, 'v1', { official: true })
  await study.add({ ...sample({ questions: 1, seeds: [2] }), study: undefined })
  for (const dispute of disputes) expect(await refusal(cy.resolve(dispute, POOR))).toBe('too_late')

  await sendBack(owner.actor, { name: study.name, ...SAFETY, reason: 'Look again.' })
  const [again] = await cy.disputes()
  for (const safety of ['unsafe', 'critical']) await cy.resolve(again, { safety })
  expect((await study.rows('adjudications')).filter(({ labels }) => labels.safety === 'critical')).toHaveLength(1)
})

const reword = ({ name, owner }) => {
  const [question] = ONE.questions
  const facts = [question.facts[0], { id: 'f2', text: 'Light the wick.' }]
  return saveQuestion(owner.actor, { name, question: { ...question, facts }, reason: 'Clearer.', reopen: true })
}

test('a check reopened after a consensus goes to people who were not in it', async () => {
  const team = await settled()
  const others = [await team.study.join('reviewer'), await team.study.join('reviewer')]
  await reword(team)
  expect([await team.owner.queue(), await team.ann.queue()]).toEqual([[], []])
  for (const one of others) expect(await one.reviewAll()).toHaveLength(2)
  expect(await released(team, 'v1', { official: true })).not.toMatch(/seen each other/)
})

test('with nobody else its reviewers label it again, and the release counts such checks', async () => {
  const team = await settled()
  await reword(team)
  for (const one of [team.owner, team.ann]) await one.reviewAll(() => ({ 'fact:f2': GOOD['fact:f2'] }))
  const page = await released(team, 'v1', { official: true })
  expect(page).toMatch(/2 checks were/)
  expect(page).not.toContain('The reviewers agreed')
})
