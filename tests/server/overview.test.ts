import fc from 'fast-check'
import { expect, test } from 'vitest'
import { COMMAND_LINE } from '@/lib/server/access/actor'
import { saveSettings } from '@/lib/server/amend/settings'
import { freeHolds, removeMember } from '@/lib/server/people/change-member'
import { freezeRelease } from '@/lib/server/publish/freeze-release'
import { finishReviewing, unblindSelf } from '@/lib/server/sight/moves'
import { readOverview } from '@/lib/server/views/overview'
import { recuseDispute, takeDisputes } from '@/lib/server/work/dispute-queue'
import { recuseReview } from '@/lib/server/work/review-queue'
import { histories } from '../support/database'
import { GOOD, POOR, sample } from '../support/studies'
import { createStudy, withDatabase } from '../support/team'

withDatabase()

const disputesOf = async ({ actor }, name) => (await takeDisputes(actor, { name, stay: true })).disputes

/** Two reviewers who differ on four answers, and have finished. */
async function disputed() {
  const study = await createStudy(sample({ questions: 2 }))
  const [owner, ann, bob] = [await study.join('owner'), await study.join('reviewer'), await study.join('reviewer')]
  await ann.reviewAll()
  await bob.reviewAll(() => POOR)
  for (const { actor } of [ann, bob]) await finishReviewing(actor, study)
  return { study, name: study.name, owner, ann, bob }
}

test('reviewers are told when a third person holds their disputes', async () => {
  const { owner, ann, bob } = await disputed()
  await owner.disputes()
  for (const one of [ann, bob]) expect(await one.steps()).toEqual(['4 disputes are with a third person'])
})

test('a proposal resolves nothing, and is waiting for the other reviewer', async () => {
  const { name, owner, ann, bob } = await disputed()
  for (const dispute of await ann.disputes()) await ann.resolve(dispute)
  expect(await readOverview(ann.actor, name)).toMatchObject({
    own: { resolved: 0, disputesOpen: 4 },
    steps: [{ title: '4 disputes are waiting for the other reviewer' }],
  })
  await bob.resolve((await bob.disputes())[0])
  for (const one of [ann, bob])
    expect((await readOverview(one.actor, name)).own).toMatchObject({ resolved: 1, disputesOpen: 3 })
  expect((await readOverview(owner.actor, name)).progress).toMatchObject({
    disputes: { resolved: 1, open: 3 },
    members: [{ resolved: 0 }, { resolved: 1 }, { resolved: 1 }],
  })
})

test('an owner who only glanced at review is told that she holds answers, and not that someone dropped out', async () => {
  const study = await createStudy()
  const [owner, ann, bob] = [await study.join('owner'), await study.join('reviewer'), await study.join('reviewer')]
  await owner.queue()
  for (const one of [ann, bob]) await one.reviewAll()
  expect(await owner.steps()).toEqual(['You hold 6 answers'])
})

test('disputes that wait for someone who stopped reviewing say so, to the owner by name', async () => {
  const study = await createStudy()
  const [owner, ann, bob] = [await study.join('owner'), await study.join('reviewer'), await study.join('reviewer')]
  await ann.reviewAll()
  await bob.review((await bob.queue())[0], POOR)
  await finishReviewing(ann.actor, study)
  await unblindSelf(owner.actor, { name: study.name, unblind: true })
  expect(await ann.steps()).toEqual(['1 dispute is waiting until the other reviewer has reviewed everything'])
  expect(await owner.steps()).toContain(`1 dispute is waiting until ${bob.actor.account.name} can review no more`)
})

test('freezing is suggested only until the present labels are frozen', async () => {
  const { name, owner, ann, bob } = await disputed()
  for (const one of [ann, bob]) for (const dispute of await one.disputes()) await one.resolve(dispute)
  expect(await owner.steps()).toEqual(['Every answer is decided'])
  await freezeRelease(owner.actor, { name, release: 'v1', official: true })
  expect(await owner.steps()).toEqual(['v1 is frozen from the present labels'])
  await saveSettings(owner.actor, { name, settings: { official: { rank_by: 'recall' } }, reason: 'Fairer.' })
  expect(await owner.steps()).toEqual(['Every answer is decided'])
})

const ROLES = ['owner', 'reviewer', 'reviewer', 'reviewer', 'adjudicator']
const firstOf = async (list, act) => (await list)[0] && act((await list)[0])
const ACTS = {
  glance: (one) => one.role !== 'adjudicator' && one.queue(),
  agree: (one) => one.role !== 'adjudicator' && firstOf(one.queue(), (answer) => one.review(answer, GOOD)),
  differ: (one) => one.role !== 'adjudicator' && one.reviewAll(() => POOR),
  reviewAll: (one) => one.role !== 'adjudicator' && one.reviewAll(),
  recuse: (one) =>
    one.role !== 'adjudicator' &&
    firstOf(one.queue(), ({ id }) => recuseReview(one.actor, { id, reason: 'Not my field.' })),
  look: (one, name) => disputesOf(one, name),
  resolve: (one) => firstOf(one.disputes(), (dispute) => one.resolve(dispute)),
  giveUp: (one) => firstOf(one.disputes(), ({ id }) => recuseDispute(one.actor, { id, reason: 'No.' })),
  finish: (one, name) => finishReviewing(one.actor, { name }),
  idle: (one) => one.goIdle(),
  leave: async (one, name, people) => {
    if (one.role === 'owner') return unblindSelf(one.actor, { name, unblind: true })
    people.splice(people.indexOf(one), 1)
    await removeMember(COMMAND_LINE, { name, member: one.email })
  },
}

/** Does what the step says, and fails if that cannot be done. */
async function follow({ action }, one, study, people) {
  const { name } = study
  if (action.finish) return finishReviewing(one.actor, { name })
  if (action.free) return freeHolds(one.actor, { name, member: action.free })
  if (action.page === '/review') return expect(await one.reviewAll()).not.toEqual([])
  if (action.page === '/adjudicate') return one.resolve((await disputesOf(one, name))[0])
  const role = action.label === 'Invite' ? 'reviewer' : 'adjudicator'
  people.push({ ...(await study.join(role)), role })
}

const asksForWork = ({ action }) => action && !['See people', 'See results'].includes(action.label)

test('after any history, whoever is told to act can, someone is, and following the steps ends the study', async () => {
  const acts = fc.array(fc.tuple(fc.constantFrom(...Object.keys(ACTS)), fc.nat(4)), { minLength: 4, maxLength: 14 })
  const property = fc.asyncProperty(fc.integer({ min: 2, max: 5 }), acts, async (size, history) => {
    const study = await createStudy(sample({ questions: 2 }))
    const people = []
    for (const role of ROLES.slice(0, size)) people.push({ ...(await study.join(role)), role })
    for (const [act, who] of history) await ACTS[act](people[who % people.length], study.name, people)

    for (let round = 0; !(await people[0].steps()).includes('Every answer is decided'); round++) {
      expect(round).toBeLessThan(20)
      let acted = false
      for (const one of [...people]) {
        const step = (await readOverview(one.actor, study.name)).steps.find(asksForWork)
        if (step) await follow(step, one, study, people)
        acted ||= !!step
      }
      expect(acted).toBe(true)
    }
    expect((await study.report()).status).toBe('official')
  })
  await fc.assert(property, { numRuns: histories(25) })
})
