import { once } from 'node:events'
import http from 'node:http'
import Provider from 'oidc-provider'
import { emptyDatabase } from '../tests/support/database'
import { run, start } from '../tests/support/program'
import { answerOn, button } from './support/actions'
import { expect, test } from './support/app'

const CLAIMS = { ann: true, stranger: true, cognito: 'true', entra: undefined, unverified: 'false' }

let database, idp, server

test.beforeAll(async () => {
  idp = http.createServer()
  await once(idp.listen(0, '127.0.0.1'), 'listening')
  const issuer = `http://127.0.0.1:${idp.address().port}`
  database = await emptyDatabase()
  const env = { ...database.env, OIDC_ISSUER: issuer, OIDC_CLIENT_ID: 'app', OIDC_CLIENT_SECRET: 'secret' }
  server = await start(['serve'], env)
  const provider = new Provider(issuer, {
    clients: [{ client_id: 'app', client_secret: 'secret', redirect_uris: [`${server.url}/api/auth/callback/oidc`] }],
    claims: { email: ['email', 'email_verified'], profile: ['name'] },
    findAccount: (_, sub) => ({
      accountId: sub,
      claims: () => ({ sub, email: sub, email_verified: CLAIMS[sub.split('@')[0]], name: 'Ann' }),
    }),
  })
  idp.on('request', provider.callback())
  await run(['import', 'examples/field-manual'], env)
  for (const email of ['ann', 'cognito', 'entra', 'unverified'].map((who) => `${who}@example.org`))
    await run(['member', 'add', 'field-manual', email, '--role', 'reviewer'], env)
})

test.afterAll(async () => {
  await server.stop()
  idp.close()
  await database.drop()
})

async function signInAs(page, email) {
  // The provider's own pages link to a web font.
  await page.route(/fonts\.googleapis/, (route) => route.abort())
  await page.goto(`${server.url}/studies/field-manual/review`)
  await button(page, 'Continue with single sign-on').click()
  await page.locator('[name=login]').fill(email)
  await page.locator('[name=password]').fill('any')
  await button(page, 'Sign-in').click()
  await button(page, 'Continue').click()
}

for (const email of ['ann@example.org', 'cognito@example.org'])
  test(`${email}, who is invited, signs in with the provider and lands on their work`, async ({ page }) => {
    await signInAs(page, email)
    await expect(answerOn(page)).toBeVisible()
  })

for (const email of ['stranger@example.org', 'entra@example.org', 'unverified@example.org'])
  test(`${email} is turned away`, async ({ page }) => {
    await signInAs(page, email)
    await expect(page.getByText('no account or invitation')).toBeVisible()
    expect((await page.request.get(`${server.url}/api/v1/studies`)).status()).toBe(401)
  })
