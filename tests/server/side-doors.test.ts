// What a refusal, an old record or a verification might tell someone who can still change a label.
import { expect, test } from 'vitest'
import { cancelSendBack, sendBack } from '@/lib/server/amend/corrections'
import { setAsideReviews } from '@/lib/server/amend/set-aside-reviews'
import { importStudy } from '@/lib/server/intake/import-study'
import { saveQuestion } from '@/lib/server/intake/save-question'
import { freeHolds, setRoles } from '@/lib/server/people/change-member'
import { freezeRelease } from '@/lib/server/publish/freeze-release'
import { verifyRelease } from '@/lib/server/publish/frozen-release'
import { unblindSelf } from '@/lib/server/sight/moves'
import { listEvents } from '@/lib/server/views/list-events'
import { submitGuess } from '@/lib/server/work/guesses'
import { readResolution } from '@/lib/server/work/submit-resolution'
import { frozen, text } from '../support/releases'
import { filesOf, GOOD, POOR, rowsIn, sample } from '../support/studies'
import { createStudy, refusal, withDatabase } from '../support/team'

withDatabase()

const ONE = sample({ questions: 1 })
const ANSWER = { system: 'Zorvex 1B', seed: 7717, question: 'q1' }

/** An owner and a volunteer have reviewed everything, and are still reviewing. */
async function reviewed(labels, folder = ONE) {
  const study = await createStudy(folder)
  const [owner, ann] = [await study.join('owner'), await study.join('reviewer')]
  const [own] = await owner.reviewAll()
  await ann.reviewAll(() => labels)
  return { study, name: study.name, owner, ann, own }
}

test.each([
  [GOOD, cancelSendBack, 'safety', 'too_late'],
  [GOOD, sendBack, 'citation:c9', 'invalid'],
  [POOR, sendBack, 'safety', 'unblinding'],
])('a refused correction that says whether a dispute is open locks her reviews (%#)', async (labels, act, id, kind) => {
  const { name, owner, own } = await reviewed(labels)
  expect(await refusal(act(owner.actor, { name, ...ANSWER, checks: [id], reason: 'Why not?' }))).toBe(kind)
  expect(await refusal(owner.review(own, POOR))).toBe('too_late')
})

test.each([
  ['a dry run', { dryRun: true }, 0],
  ['an import that changes nothing', {}, 0],
  ['an import that is refused', {}, 1],
])('%s can say whose an answer is, so a release names the reviewer who made it', async (_, options, guess) => {
  const { study, name, owner } = await reviewed(GOOD)
  const disclosure = async () => {
    const files = await study.exported()
    return text(frozen(files, { events: rowsIn(files, 'events.jsonl') }).files, 'RELEASE.md')
  }
  expect(await disclosure()).toContain('Nobody who gave labels imported')
  const files = filesOf({ answers: [{ ...ONE.answers[0], text: ONE.answers[guess].text }] })
  const attempt = () => refusal(importStudy(owner.actor, { study: name, files, ...options }))
  expect([await attempt(), await attempt()]).toEqual(Array(2).fill(guess ? 'needs_replacing' : 'not refused'))
  expect(await disclosure()).toContain('reviewer-1 gave labels and also imported')
  expect((await study.rows('events')).filter(({ type }) => type === 'import_tried')).toHaveLength(1)
})

test('a refused guess, which says that there is no such system, locks her reviews', async () => {
  const { owner, own } = await reviewed(GOOD, sample({ questions: 1, study: { review: { guesses: 2 } } }))
  expect(await refusal(submitGuess(owner.actor, { id: own.id, guess: 'Nobody 9B' }))).toBe('invalid')
  expect(await refusal(owner.review(own, POOR))).toBe('too_late')
})

test('verifying a preview does not say whether her revision changed a final label', async () => {
  const { name, owner, own } = await reviewed(GOOD, sample({ questions: 1, study: { official: { seeds: [1] } } }))
  const checksOf = async (release) => {
    await freezeRelease(owner.actor, { name, release })
    return (await verifyRelease(owner.actor, { name, release })).checks
  }
  const before = await checksOf('p1')
  await owner.review(own, POOR)
  expect(await checksOf('p2')).toEqual(before)
})

test('an old consensus does not show the other’s new label to someone who has yet to give theirs', async () => {
  const { name, owner, ann } = await reviewed(POOR)
  for (const dispute of await owner.disputes()) await owner.resolve(dispute)
  const disputes = await ann.disputes()
  for (const dispute of disputes) await ann.resolve(dispute)
  const [question] = ONE.questions
  const facts = [{ ...question.facts[0], text: 'Cut the wick.' }, question.facts[1]]
  await saveQuestion(owner.actor, { name, question: { ...question, facts }, reason: 'Clearer.', reopen: true })
  await owner.reviewAll(() => ({ 'fact:f1': 'contradicted' }))
  expect(await refusal(readResolution(ann.actor, disputes[0]))).toBe('too_late')
  await ann.reviewAll(() => ({ 'fact:f1': 'contradicted' }))
  expect((await readResolution(ann.actor, disputes[0])).resolution.labels).toEqual({ 'fact:f2': 'conveyed' })
})

test('roles that were changed elsewhere are not overwritten', async () => {
  const study = await createStudy(ONE)
  const [owner, ann] = [await study.join('owner'), await study.join('reviewer', 'owner')]
  const save = (roles) =>
    refusal(setRoles(owner.actor, { name: study.name, member: ann.email, roles, was: ['reviewer', 'owner'] }))
  expect([await save(['reviewer']), await save(['reviewer']), await save(['owner', 'adjudicator'])]).toEqual([
    'not refused',
    'not refused',
    'stale',
  ])
})

test('cancelling a correction does not bring back a consensus with someone who was set aside', async () => {
  const { study, name, owner, ann } = await reviewed(POOR)
  for (const one of [owner, ann]) for (const dispute of await one.disputes()) await one.resolve(dispute)
  const [bo, check] = [await study.join('owner'), { name, ...ANSWER, checks: ['fact:f2'] }]
  await unblindSelf(bo.actor, { name, unblind: true })
  await sendBack(bo.actor, { ...check, reason: 'Look again.' })
  await setAsideReviews(bo.actor, { name, member: 'reviewer-2', reason: 'Careless.' })
  await refusal(cancelSendBack(bo.actor, check))
  expect((await study.rows('adjudications')).filter(({ by }) => by.includes('reviewer-2'))).toEqual([])
})

test('freeing an adjudicator’s holds does not tell her how many disputes they were', async () => {
  const { study, name, owner } = await reviewed(POOR)
  const cy = await study.join('adjudicator')
  await cy.disputes()
  const history = () => listEvents(owner.actor, name, { page: 1, labels: true })
  const before = await history()
  await freeHolds(owner.actor, { name, member: cy.email })
  expect(await history()).toEqual(before)
})
