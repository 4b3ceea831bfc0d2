import { expect, test } from 'vitest'
import { COMMAND_LINE } from '@/lib/server/access/actor'
import { db } from '@/lib/server/db/database'
import { issueResetLink, issueSetupLink } from '@/lib/server/people/administer'
import { removeMember } from '@/lib/server/people/change-member'
import { personFor } from '@/lib/server/people/credentials'
import { invite } from '@/lib/server/people/invite'
import { changePassword, createToken, listTokens, revokeToken, signIn } from '@/lib/server/people/own-account'
import { describeLink, redeemLink } from '@/lib/server/people/redeem-link'
import { range } from '../support/studies'
import { createStudy, refusal, withDatabase } from '../support/team'

withDatabase()

const PASSWORD = 'a long enough password'
const secretOf = ({ url }) => url.split('/').at(-1)
const invitation = async (study, email, by = COMMAND_LINE) =>
  secretOf((await invite(by, { name: study.name, emails: [email], roles: ['reviewer'] })).links[0])

async function newPerson(email) {
  const study = await createStudy()
  const { session } = await redeemLink(await invitation(study, email), { name: 'Someone', password: PASSWORD })
  return { study, session, person: await personFor('session', session) }
}

test('only one of two set-up links makes an administrator', async () => {
  const links = [await issueSetupLink(), await issueSetupLink()]
  const outcomes = await Promise.all(
    links.map((link, at) =>
      refusal(redeemLink(secretOf(link), { name: 'First', email: `first-${at}@example.org`, password: PASSWORD })),
    ),
  )
  expect(outcomes.sort()).toEqual(['not refused', 'not_found'])
  expect([await db().user.count({ where: { admin: true } }), await issueSetupLink()]).toEqual([1, null])
})

test('an invitation works once, leads to the work, and expires', async () => {
  const study = await createStudy()
  const [secret, stale] = [await invitation(study, 'ann@example.org'), await invitation(study, 'late@example.org')]
  expect((await redeemLink(secret, { name: 'Ann', password: PASSWORD })).destination).toBe(
    `/studies/${study.name}/review`,
  )
  await db().link.updateMany({ where: { email: 'late@example.org' }, data: { expiresAt: new Date(Date.now() - 1000) } })
  expect([await describeLink(secret), await refusal(redeemLink(stale, { name: 'Late', password: PASSWORD }))]).toEqual([
    null,
    'not_found',
  ])
})

test('an owner cannot take over an account by inviting its address', async () => {
  const { person } = await newPerson('bob@example.org')
  const study = await createStudy()
  const [owner, scripted] = [await study.join('owner'), await (await createStudy()).join('reviewer')]
  const [secret, other] = [
    await invitation(study, 'bob@example.org', owner.actor),
    await invitation(study, scripted.email, owner.actor),
  ]
  for (const link of [secret, other])
    expect(
      await refusal(
        redeemLink(link, { accountId: owner.actor.account.id, name: 'Thief', password: 'another password' }),
      ),
    ).toBe('signed_out')
  expect(await refusal(issueResetLink(owner.actor, { email: 'bob@example.org' }))).toBe('not_found')
  expect(await refusal(redeemLink(secret, { accountId: person.account.id }))).toBe('not refused')
})

test('a removed owner’s invitations go with them, and the last owner stays', async () => {
  const study = await createStudy()
  const [first, second] = [await study.join('owner'), await study.join('owner')]
  const secret = await invitation(study, 'back-door@example.org', second.actor)
  await removeMember(first.actor, { name: study.name, member: second.email })
  expect([
    await describeLink(secret),
    await refusal(removeMember(first.actor, { name: study.name, member: first.email })),
  ]).toEqual([null, 'invalid'])
})

test('passwords are argon2 hashes, and guessing is cut off until a reset', async () => {
  const { study, session, person } = await newPerson('cy@example.org')
  const { token } = await createToken(person, { label: 'script' })
  expect((await db().user.findUnique({ where: { email: 'cy@example.org' } })).passwordHash).toMatch(/^\$argon2id\$/)
  const guesses = await Promise.all(range(14).map((at) => refusal(signIn('cy@example.org', `guess ${at}`))))
  expect(guesses.filter((outcome) => outcome === 'invalid')).toHaveLength(10)
  expect(await refusal(signIn('cy@example.org', PASSWORD))).toBe('too_many')

  await redeemLink(secretOf(await issueResetLink(COMMAND_LINE, { email: 'cy@example.org' })), {
    password: 'a new password',
  })
  expect([await personFor('session', session), await personFor('token', token)]).toEqual([null, null])
  expect([
    await refusal(signIn('cy@example.org', PASSWORD)),
    await refusal(signIn('cy@example.org', 'a new password')),
  ]).toEqual(['invalid', 'not refused'])
  expect((await study.rows('events')).map(({ type }) => type)).toContain('password_reset')
})

test('a token is stored hashed, cannot make another, and stops when revoked', async () => {
  const { person } = await newPerson('di@example.org')
  const { token } = await createToken(person, { label: 'script' })
  expect(JSON.stringify(await db().credential.findMany())).not.toContain(token)
  expect(await refusal(createToken(await personFor('token', token), { label: 'more' }))).toBe('forbidden')
  await revokeToken(person, { id: String((await listTokens(person))[0].id) })
  expect(await personFor('token', token)).toBe(null)
})

test('changing a password signs out other browsers', async () => {
  const { session, person } = await newPerson('eve@example.org')
  const elsewhere = await signIn('eve@example.org', PASSWORD)
  expect(await refusal(changePassword(person, { current: 'wrong', password: 'a new password' }))).toBe('invalid')
  await changePassword(person, { current: PASSWORD, password: 'a new password' })
  expect([!!(await personFor('session', session)), await personFor('session', elsewhere)]).toEqual([true, null])
})
