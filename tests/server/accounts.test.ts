import { expect, test, vi } from 'vitest'
import { addressesIn } from '@/lib/client/lists'
import { COMMAND_LINE } from '@/lib/server/access/actor'
import { db } from '@/lib/server/db/database'
import { issueResetLink, issueSetupLink } from '@/lib/server/people/administer'
import { removeMember, setRoles } from '@/lib/server/people/change-member'
import { personFor } from '@/lib/server/people/credentials'
import { addMemberWithToken, invite } from '@/lib/server/people/invite'
import { changePassword, createToken, listTokens, revokeToken, signIn } from '@/lib/server/people/own-account'
import { listStudies } from '@/lib/server/people/own-studies'
import { browserMarkOf } from '@/lib/server/people/passwords'
import { describeLink, redeemLink } from '@/lib/server/people/redeem-link'
import { isVerified } from '@/lib/server/people/single-sign-on'
import { range } from '../support/studies'
import { createStudy, refusal, withDatabase } from '../support/team'

withDatabase()

// A turn at the password is noted, and not waited for.
const waits = vi.hoisted(() => [])
vi.mock('node:timers/promises', () => ({ setTimeout: async (ms) => void waits.push(ms) }))

const PASSWORD = 'a long enough password'
const secretOf = ({ url }) => url.split('/').at(-1)
const invitation = async (study, email, by = COMMAND_LINE, roles = ['reviewer']) =>
  secretOf((await invite(by, { name: study.name, emails: [email], roles })).links[0])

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

test('passwords are argon2 hashes, and a reset ends sessions and tokens', async () => {
  const { study, session, person } = await newPerson('cy@example.org')
  const { token } = await createToken(person, { label: 'script' })
  expect((await db().user.findFirst({ where: { email: 'cy@example.org' } })).passwordHash).toMatch(/^\$argon2id\$/)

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

test('changing a password signs out other browsers, and ends reset links', async () => {
  const { session, person } = await newPerson('eve@example.org')
  const { session: elsewhere } = await signIn('eve@example.org', PASSWORD)
  const reset = secretOf(await issueResetLink(COMMAND_LINE, { email: 'eve@example.org' }))
  expect(await refusal(changePassword(person, { current: 'wrong', password: 'a new password' }))).toBe('invalid')
  await changePassword(person, { current: PASSWORD, password: 'a new password' })
  expect([!!(await personFor('session', session)), await personFor('session', elsewhere)]).toEqual([true, null])
  expect(await describeLink(reset)).toBe(null)
})

const studiesOf = async ({ session }) =>
  (await listStudies(await personFor('session', session))).studies.map(({ name }) => name)

/** A new study, whose owner invites the address. */
async function invitedByOwner(email) {
  const study = await createStudy()
  const { actor } = await study.join('owner')
  return {
    name: study.name,
    again: () => invitation(study, email, actor),
    secret: await invitation(study, email, actor),
  }
}

test('an owner who opens her own invitation does not hold the address in other studies', async () => {
  const email = 'jane@example.org'
  const [hers, theirs, scripted] = [await invitedByOwner(email), await invitedByOwner(email), await createStudy()]
  const squatter = await redeemLink(hers.secret, { name: 'Not Jane', password: 'the squatter’s' })
  const jane = await redeemLink(theirs.secret, { name: 'Jane', password: PASSWORD })
  expect(await refusal(issueResetLink(COMMAND_LINE, { email }))).toBe('invalid')
  await addMemberWithToken({ name: scripted.name, email, roles: ['owner'] })
  expect([await studiesOf(squatter), await studiesOf(jane)]).toEqual([[hers.name], [theirs.name]])
  expect(await studiesOf(await signIn(email, PASSWORD, browserMarkOf(squatter.accountId)))).toEqual([theirs.name])
  expect(await studiesOf(await signIn(email, 'the squatter’s'))).toEqual([hers.name])
})

test('someone invited by several owners keeps one account, and cannot be in a study twice', async () => {
  const email = 'fay@example.org'
  const studies = [await invitedByOwner(email), await invitedByOwner(email), await invitedByOwner(email)]
  const first = await redeemLink(studies[0].secret, { name: 'Fay', password: PASSWORD })
  await redeemLink(studies[1].secret, { accountId: first.accountId })
  await redeemLink(studies[2].secret, { name: 'Fay', password: PASSWORD })
  expect(await studiesOf(first)).toHaveLength(3)
  expect(await refusal(redeemLink(await studies[0].again(), { name: 'Fay', password: 'another one' }))).toBe(
    'signed_out',
  )
  const token = await addMemberWithToken({ name: studies[0].name, email, roles: ['reviewer'] })
  expect((await personFor('token', token)).account.id).toBe(first.accountId)
})

test('a stranger’s wrong passwords slow guessing, and do not lock the owner out', async () => {
  const email = 'gus@example.org'
  const { person } = await newPerson(email)
  const guess = (times) => Promise.all(range(times).map((at) => refusal(signIn(email, `guess ${at}`))))
  expect(await guess(12)).toEqual(Array(12).fill('invalid'))
  expect(await refusal(signIn(email, PASSWORD))).toBe('not refused')

  waits.length = 0
  const flood = await guess(100)
  expect(flood.filter((outcome) => outcome === 'too_many').length).toBeGreaterThan(85)
  expect(Math.max(...waits)).toBeGreaterThan(20_000)
  expect(await refusal(signIn(email, PASSWORD, browserMarkOf(person.account.id)))).toBe('not refused')
  expect(waits.at(-1)).toBeLessThan(1)
})

test('a later invitation, or a change of roles, ends the link that gave more', async () => {
  const { study, person } = await newPerson('hal@example.org')
  const asOwner = () => invitation(study, person.account.email, COMMAND_LINE, ['owner'])
  const first = await asOwner()
  await invitation(study, person.account.email)
  expect(await describeLink(first)).toBe(null)
  const second = await asOwner()
  await setRoles(COMMAND_LINE, { name: study.name, member: person.account.email, roles: ['adjudicator'] })
  expect(await describeLink(second)).toBe(null)
})

test.each([
  ['"Doe, Jane" <jane@example.org>, "Roe; \\"R\\"" <rick@example.org>'],
  ['Doe, Jane <jane@example.org>; Roe, Rick <rick@example.org>;'],
  ['jane@example.org, Rick <rick@example.org>'],
  ['"old@example.org" <jane@example.org>\r\nRick Roe\trick@example.org\r\n'],
])('a mail program’s list is read: %s', (list) => {
  expect(addressesIn(list)).toEqual(['jane@example.org', 'rick@example.org'])
  expect(addressesIn(`${list}\nann.example.org, bob@example.org`)).toContain('ann.example.org')
})

test('the operator may trust a provider that does not say whether an address is verified, but not one that denies it', () => {
  const claims = [true, 'true', undefined, false, 'false']
  expect(claims.map(isVerified)).toEqual([true, true, false, false, false])
  vi.stubEnv('OIDC_TRUST_EMAIL', 'true')
  expect(claims.map(isVerified)).toEqual([true, true, true, false, false])
})
