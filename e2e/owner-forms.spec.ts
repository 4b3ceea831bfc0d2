import { button } from './support/actions'
import { expect, test } from './support/app'

test('the question editor says what is unsaved, asks before losing it, and refuses a stale tab', async ({
  app,
  page,
}) => {
  const study = await app.study()
  await study.join(page, 'owner')
  const other = await page.context().newPage()
  for (const tab of [page, other]) await tab.goto(`${study.url}/questions/edit`)
  const fact = (tab, at) => tab.getByRole('textbox', { name: `Fact ${at}` })
  const status = page.locator('form [role=status]')

  await button(page, 'Add a fact').click()
  await page.keyboard.type('Wicks char.')
  await button(page, 'Save').click()
  await expect(status).toHaveText('Saved')
  await button(page, 'Remove').first().click()
  await expect(status).toHaveText('Not saved yet')
  const asked = []
  page.on('dialog', (dialog) => (asked.push(dialog.message()), dialog.dismiss()))
  await page.getByRole('link', { name: 'Next question' }).click()
  expect(asked).toEqual(['You have changes that are not saved. Leave them?'])
  await expect(fact(page, 2)).toHaveValue('Wicks char.')

  await fact(other, 1).fill('From the other tab.')
  await button(other, 'Save').click()
  await expect(other.getByText('facts / f3 was added: “Wicks char.”')).toBeVisible()
  await expect(fact(other, 1)).toHaveValue('From the other tab.')
  await button(other, 'Drop my changes, and load what is saved').click()
  await expect(fact(other, 3)).toHaveValue('Wicks char.')
  expect((await study.rows('questions'))[0].facts).toHaveLength(3)
})
