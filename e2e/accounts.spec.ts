import { answerOn, button, invite } from './support/actions'
import { accept, expect, test } from './support/app'

test('links stay on the screen, and an address that an owner took is still its owner’s elsewhere', async ({
  app,
  page,
  newPage,
}) => {
  const [hers, other] = [await app.study(), await app.study()]
  await hers.join(page, 'owner')
  const [taken] = await invite(page, ['jane@example.org'])
  await page.getByLabel('Email addresses').fill('"Roe, Rick" <rick@example.org>')
  await button(page, 'Make invitation links').click()
  await expect(page.getByLabel('Link for rick@example.org')).toBeVisible()
  await expect(page.getByLabel('Link for jane@example.org')).toHaveValue(taken)
  await accept(page, taken, 'Not Jane')

  const jane = await newPage()
  await jane.goto(await app.command('member', 'add', other.name, 'jane@example.org', '--role', 'reviewer'))
  await jane.getByRole('link', { name: 'That account is not mine' }).click()
  await jane.getByLabel('Name').fill('Jane')
  await jane.getByLabel('Password').fill('known to Jane alone')
  await button(jane, 'Join').click()
  await expect(answerOn(jane)).toBeVisible()
  expect((await page.request.get(other.url)).status()).toBe(404)
  expect((await jane.context().cookies()).map(({ name }) => name)).toContainEqual(expect.stringContaining('browser'))
})
