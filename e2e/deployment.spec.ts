import { accept, expect, signIn, test } from './support/app'

test('behind a proxy, links and the cookie follow AUTH_URL, and wrong passwords lock nobody out', async ({
  deployedApp: app,
  page,
  newPage,
}) => {
  const { name } = await app.study()
  const link = await app.command('member', 'add', name, 'ann@example.org', '--role', 'reviewer')
  expect(link).toContain(`${app.url}/join/`)
  await accept(page, link, 'Ann')
  expect(await page.context().cookies()).toContainEqual(
    expect.objectContaining({
      name: expect.stringMatching(/^__Host-secondread/),
      secure: true,
      httpOnly: true,
      sameSite: 'Lax',
    }),
  )
  expect((await page.request.get(app.url)).headers()).toMatchObject({
    'content-security-policy': expect.stringContaining("frame-ancestors 'none'"),
    'strict-transport-security': expect.stringContaining('max-age'),
    'x-content-type-options': 'nosniff',
    'referrer-policy': 'same-origin',
  })
  const large = await page.request.post(`${app.url}/api/v1/tokens`, { data: { label: 'x'.repeat(2 ** 21) } })
  expect(large.status()).toBe(413)

  const [stranger, elsewhere] = [await newPage(), await newPage()]
  await stranger.goto(app.url)
  for (let guess = 0; guess < 10; guess++) {
    const replied = stranger.waitForResponse((response) => response.request().method() === 'POST')
    await signIn(stranger, 'ann@example.org', `guess ${guess}`)
    await replied
    await expect(stranger.getByRole('button', { name: 'Sign in' })).toBeEnabled()
    await expect(stranger.getByText('do not match')).toBeVisible()
  }
  await elsewhere.goto(app.url)
  await signIn(elsewhere, 'ann@example.org')
  await expect(elsewhere.getByRole('link', { name })).toBeVisible()
})
