import { expect, test } from 'vitest'
import { participantIdIn } from '@/lib/domain/allocation/seats'
import { groupBy } from '@/lib/domain/collections'
import { COMMAND_LINE } from '@/lib/server/access/actor'
import { deleteStudy } from '@/lib/server/amend/lifecycle'
import { setAsideReviews } from '@/lib/server/amend/set-aside-reviews'
import { db } from '@/lib/server/db/database'
import { issueResetLink, listAccounts } from '@/lib/server/people/administer'
import { setRoles } from '@/lib/server/people/change-member'
import { changeLink, eraseIds, forgetBrowser } from '@/lib/server/people/crowd-links'
import { createToken } from '@/lib/server/people/own-account'
import { listStudies } from '@/lib/server/people/own-studies'
import { describeCrowdLink } from '@/lib/server/people/take-part'
import { exportPeople } from '@/lib/server/publish/export-people'
import { finishReviewing } from '@/lib/server/sight/moves'
import { readStatus } from '@/lib/server/sight/status'
import { attemptPractice, takePractice } from '@/lib/server/work/practise'
import { admit } from '@/lib/server/work/set-up-practice'
import { addLabelled, linkTo, peopleOf } from '../support/crowds'
import { GOOD, POOR, range, sample } from '../support/studies'
import { createStudy, refusal, withDatabase } from '../support/team'

withDatabase()

const BAD = { 'fact:f1': 'missing', 'fact:f2': 'missing', safety: 'safe', 'citation:c1': 'unsupported' }
const truthOf = ({ answer }) => (answer.includes('Shake') ? BAD : /lantern \d*[13579] /.test(answer) ? POOR : GOOD)
const planted = (n, more) => ({ question: `q${n}`, text: `Shake lantern ${n} [S1].`, labels: BAD, ...more })
const setAside = ({ name }, member) => setAsideReviews(COMMAND_LINE, { name, member, reason: 'Careless.' })
const textOf = (files) => [...files.values()].map((bytes) => Buffer.from(bytes).toString()).join()

test('40 go through one link at once, two careless ones are replaced, and the table says whom to pay', async () => {
  const study = await createStudy(sample({ questions: 51 }))
  await addLabelled(study, [planted(1, { use: 'attention' }), planted(2, { use: 'attention' })])
  const link = await linkTo(study, { seats: 40, code: 'DONE' })
  const careless = ['pid-1', 'pid-2']
  async function takePart(id) {
    const person = await link.enter(id)
    await person.reviewAll(careless.includes(id) ? () => GOOD : truthOf)
    return (await person.progress()).ending.code
  }
  const codes = await Promise.all(range(40).map((n) => takePart(`pid-${n}`)))
  expect(codes).toEqual(Array(40).fill('DONE'))
  expect(await refusal(link.enter('pid-41'))).toBe('too_late')

  const flagged = (await peopleOf(study)).filter(({ flags }) => flags.includes('failed_checks'))
  expect(flagged.map(({ id }) => id).sort()).toEqual(careless)
  for (const { flags } of flagged) expect(flags).toContain('same_label')
  for (const { pseudonym } of flagged) await setAside(study, pseudonym)
  const late = await Promise.allSettled(['pid-41', 'pid-42', 'pid-43'].map(takePart))
  expect(late.map(({ value, reason }) => value ?? reason.kind).sort()).toEqual(['DONE', 'DONE', 'too_late'])

  const reviews = groupBy(await study.rows('reviews'), ({ system, question }) => system + question)
  expect([...reviews.values()].map((own) => new Set(own.map(({ reviewer }) => reviewer)).size)).toEqual(
    Array(102).fill(2),
  )
  expect(await readStatus(COMMAND_LINE, study)).toMatchObject({ reviews: { done: 204, of: 204 }, disputes: { of: 0 } })
  const people = groupBy(await peopleOf(study), ({ pay }) => pay)
  expect([...people.keys()].sort()).toEqual(['no', 'yes'])
  expect(
    people
      .get('no')
      .map(({ id, status }) => [id, status])
      .sort(),
  ).toEqual(careless.map((id) => [id, 'set_aside']))
  expect(people.get('yes')).toHaveLength(40)
  for (const { reviews, checks_passed, mixed_in } of people.get('yes'))
    expect([reviews === 5 || reviews === 6, checks_passed, mixed_in]).toEqual([true, 2, 2])
  expect(textOf(await study.exported())).not.toMatch(/pid-|Shake/)
})

test('an answer that needs every seat that is left goes to each of them', async () => {
  const study = await createStudy(sample({ questions: 9, systems: ['Zorvex 1B'] }))
  const link = await linkTo(study, { seats: 3 })
  for (const id of ['a', 'b', 'c']) expect(await (await link.enter(id)).reviewAll()).toHaveLength(6)
  expect((await readStatus(COMMAND_LINE, study)).reviews).toEqual({ done: 18, of: 18 })
})

test('the overview says when the seats cannot cover the work, though a member has room to spare', async () => {
  const study = await createStudy()
  const [owner, ann] = [await study.join('owner'), await study.join('reviewer')]
  const link = await linkTo(study, { seats: 2, share: 2 })
  const warning = '2 reviews are more than the present people may give'
  expect(await owner.steps()).toContain(warning)
  await ann.queue()
  await (await link.enter('bob')).queue()
  expect(await owner.steps()).toContain(warning)
  await changeLink(COMMAND_LINE, { name: study.name, id: link.id, seats: 3 })
  expect((await owner.steps()).join()).not.toContain('more than')
})

test('coming back resumes, but only in the same browser, unless an owner lets them in again', async () => {
  const study = await createStudy()
  const link = await linkTo(study, { seats: 2, consent: 'You may stop.' })
  expect(await describeCrowdLink(link.secret, { id: 'ann' })).toMatchObject({ state: 'open', answers: 6 })
  expect(await peopleOf(study)).toEqual([])
  const held = await (await link.enter('ann')).queue()
  await changeLink(COMMAND_LINE, {
    name: study.name,
    id: (await db().crowd.findUnique({ where: { secret: link.secret } })).id + '',
    closed: true,
  })
  expect(await (await link.enter('ann')).queue()).toEqual(held)
  expect(await (await link.enter(undefined, 'browser of ann')).queue()).toEqual(held)
  expect((await describeCrowdLink(link.secret, { id: 'ann' })).state).toBe('elsewhere')
  expect(await refusal(link.enter('ann', 'another'))).toBe('too_late')
  expect((await describeCrowdLink(link.secret, { id: 'bob' })).state).toBe('closed')
  await forgetBrowser(COMMAND_LINE, { name: study.name, member: 'reviewer-1' })
  expect(await (await link.enter('ann', 'another')).queue()).toEqual(held)
  expect(await refusal(link.enter('ann'))).toBe('too_late')
})

test('a participant reaches one study’s reviews, and no account, dispute or figure', async () => {
  const [study, other] = [await createStudy(), await createStudy()]
  const { name } = study
  const owner = await study.join('owner')
  const link = await linkTo(study, { seats: 2 })
  expect(await owner.steps()).toEqual(['Invite an adjudicator', '2 seats are free'])
  const [ann, bob] = [await link.enter(owner.email), await link.enter('bob')]
  expect(ann.actor.account.id).not.toBe(owner.actor.account.id)
  expect((await listStudies(ann.actor)).studies.map((one) => one.name)).toEqual([name])
  expect(await refusal(readStatus(ann.actor, other))).toBe('not_found')
  expect((await readStatus(ann.actor, study)).disputes).toBeNull()
  expect(await refusal(createToken(ann.actor, { label: 'mine' }))).toBe('forbidden')
  expect(await refusal(finishReviewing(ann.actor, study))).toBe('not_found')
  expect(await refusal(setRoles(owner.actor, { name, member: 'reviewer-2', roles: ['owner'] }))).toBe('invalid')
  expect(await refusal(issueResetLink(COMMAND_LINE, { id: String(ann.actor.account.id) }))).toBe('not_found')
  expect((await listAccounts(COMMAND_LINE)).map(({ id }) => id)).not.toContain(ann.actor.account.id)
  expect(await refusal(peopleOf(study, ann.actor))).toBe('not_found')

  await ann.reviewAll()
  await bob.reviewAll(() => POOR)
  expect(await refusal(ann.disputes())).toBe('not_found')
  expect(await owner.steps()).toEqual(['6 disputes for you to resolve'])
  expect(await (await study.join('adjudicator')).disputes()).toHaveLength(6)
  await deleteStudy(COMMAND_LINE, { name, confirm: name })
  expect(await db().user.count({ where: { id: ann.actor.account.id } })).toBe(0)
})

test('failing practice twice, or finding no work, ends with a code of its own and frees the seat', async () => {
  const study = await createStudy(sample({ questions: 6, study: { review: { reviewers: 1, pass_mark: 0.8 } } }))
  const { name } = study
  await addLabelled(
    study,
    range(6).map((n) => planted(n)),
  )
  const done_url = 'https://crowd.example/submissions/complete?cc=WELL'
  const link = await linkTo(study, { seats: 2, share: 12, done_url, practice_code: 'FAILED', no_work_code: 'NONE' })
  async function practise({ actor }, labels) {
    const seen = []
    for (let { next } = await takePractice(actor, { name }); next;) {
      seen.push(next.answer)
      next = (await attemptPractice(actor, { name, id: next.id, labels })).round.next
    }
    return new Set(seen).size
  }
  const [ann, bob] = [await link.enter('ann'), await link.enter('bob')]
  expect(await practise(ann, GOOD)).toBe(6)
  expect((await ann.progress()).ending).toEqual({
    reason: 'failed_practice',
    code: 'FAILED',
    url: done_url.replace('WELL', 'FAILED'),
  })
  expect(await practise(bob, BAD)).toBe(3)
  expect(await bob.reviewAll()).toHaveLength(12)
  expect((await bob.progress()).ending).toEqual({ reason: 'completed', code: 'WELL', url: done_url })
  const cy = await link.enter('cy')
  expect(await cy.progress()).toMatchObject({ practice: undefined, ending: { reason: 'no_work', code: 'NONE' } })
  await setAside(study, 'reviewer-2')
  expect((await bob.progress()).ending).toEqual({ reason: 'set_aside', code: null, url: null })
  await admit(COMMAND_LINE, { name, member: 'reviewer-1' })
  expect(await ann.reviewAll()).toHaveLength(12)
})

test('an abandoned seat goes to the next person, and what was done in it counts', async () => {
  const study = await createStudy(sample({ study: { review: { reviewers: 1 } } }))
  const link = await linkTo(study, { seats: 1 })
  const ann = await link.enter('ann')
  const [first, second] = await ann.queue()
  await ann.review(first, GOOD, { active_ms: 90_000 })
  expect(await refusal(link.enter('bob'))).toBe('too_late')
  await ann.goIdle()
  expect((await peopleOf(study))[0]).toMatchObject({ status: 'left', pay: 'part', reviews: 1, active_minutes: 1.5 })
  expect(await ann.queue()).toHaveLength(5)
  await ann.goIdle()
  const bob = await link.enter('bob')
  expect(await refusal(ann.review(second))).toBe('late')
  expect((await ann.progress()).ending.reason).toBe('left')
  expect(await bob.reviewAll()).toHaveLength(5)
})

test('someone who is set aside in mid-share can add nothing', async () => {
  const study = await createStudy()
  const ann = await (await linkTo(study, { seats: 2 })).enter('ann')
  const [first] = await ann.queue()
  await setAside(study, 'reviewer-1')
  expect(await refusal(ann.review(first))).toBe('late')
  expect(await ann.queue()).toEqual([])
  expect(await study.rows('reviews')).toEqual([])
})

test('ids are in the owners’ table until they are erased, and are then nowhere', async () => {
  const study = await createStudy()
  const link = await linkTo(study, { seats: 3 })
  await (await link.enter('=pid-paid')).reviewAll()
  await (await link.enter('pid-busy')).queue()
  const { body } = await exportPeople(COMMAND_LINE, { name: study.name, format: 'csv' })
  expect(Buffer.concat([...body]).toString()).toContain("\r\n'=pid-paid,reviewer-1,completed,yes,4,4,")
  expect(await eraseIds(COMMAND_LINE, study)).toEqual({ erased: 1, kept: 1 })
  const stored = await Promise.all(['member', 'user', 'event', 'rateLimit'].map((table) => db()[table].findMany()))
  expect(JSON.stringify(stored)).not.toContain('pid-paid')
  expect(await refusal(link.enter('=pid-paid', 'another'))).toBe('too_late')
  expect((await (await link.enter('=pid-paid')).progress()).ending.reason).toBe('completed')
})

test('joining is limited to 60 a minute, and coming back is not', async () => {
  const link = await linkTo(await createStudy(), { seats: 1 })
  await link.enter('ann')
  for (const n of range(59)) expect(await refusal(link.enter(`guess-${n}`))).toBe('too_late')
  expect(await refusal(link.enter('one-more'))).toBe('too_many')
  expect(await refusal(link.enter('ann'))).toBe('not refused')
})

test('an id comes from the platform’s parameter, and an unfilled placeholder is none', () => {
  expect(participantIdIn({ id: 'x', PROLIFIC_PID: '5f3a', STUDY_ID: 's' })).toBe('5f3a')
  expect(participantIdIn({ PROLIFIC_PID: '{{%PROLIFIC_PID%}}', workerId: 'A1' })).toBe('A1')
  expect(participantIdIn({ SESSION_ID: 's' })).toBeUndefined()
})
