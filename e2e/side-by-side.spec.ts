import { button, chosen, confirm, invite, openTab, press } from './support/actions'
import { accept, createFirstAccount, expect, test } from './support/app'

const SYSTEMS = ['Avocet', 'Bittern', 'Curlew']
const rows = Array.from({ length: 8 }, (_, at) => [
  `What is thing ${at}?`,
  ...SYSTEMS.map((_, worth) => `Thing ${at} is worth ${worth}.`),
])
const SHEET = [['question', ...SYSTEMS], ...rows].map((row) => row.join()).join('\n')

const sidesOn = (page) => page.getByRole('group', { name: /^Answer [AB]$/ })

test('a sheet with a column for each model becomes an official ranking by preference', async ({
  freshApp: app,
  page: owner,
  newPage,
}) => {
  await createFirstAccount(owner, app)
  await owner.getByRole('link', { name: 'New study' }).click()
  await owner.getByText('unless you choose otherwise').click()
  await owner.getByRole('radio', { name: /^Side by side/ }).check()
  await owner
    .getByLabel('Choose files')
    .setInputFiles({ name: 'models.csv', mimeType: 'text/csv', buffer: Buffer.from(SHEET) })
  await expect(owner.getByText(/48 reviews to do, side by side, roughly/)).toBeVisible()
  await button(owner, 'Import').click()
  await owner.waitForURL(/\/studies\//)
  await expect(owner.getByText('no facts')).toHaveCount(0)

  for (const link of await invite(owner, ['ann@example.org', 'bob@example.org'])) {
    const page = await newPage()
    await accept(page, link, 'A reviewer')
    for (let done = 0; done < 24; done++) {
      await expect(sidesOn(page)).toHaveCount(2)
      const [a, b] = await sidesOn(page).allInnerTexts()
      await press(page, a > b ? '1' : '3')
      if (done === 0) {
        await page.reload()
        await expect(sidesOn(page)).toHaveText([a, b])
        await expect(chosen(page)).toHaveCount(1)
        const [left, right] = await Promise.all([0, 1].map((at) => sidesOn(page).nth(at).boundingBox()))
        expect([left.y, left.width, left.height]).toEqual([right.y, right.width, right.height])
        expect(await page.content()).not.toMatch(/Avocet|Bittern|Curlew/)
      }
      await press(page, ['Enter'])
      await expect(chosen(page)).toHaveCount(0)
    }
    await expect(page.getByText('No answers are left for you')).toBeVisible()
  }

  await openTab(owner, 'Settings')
  await owner.getByLabel('Disclosed for every run').fill('')
  await button(owner, 'Save settings').click()
  await owner.getByLabel('Reason for the amendment').fill('Nothing is known of these models.')
  await button(owner, 'Save settings').click()
  await expect(owner.getByText('Saved', { exact: true })).toBeVisible()

  await openTab(owner, 'Results')
  await confirm(owner, button(owner, 'Unblind me'), 'Unblind me')
  await expect(owner.getByRole('group', { name: 'Results' }).getByRole('rowheader')).toHaveText(SYSTEMS.toReversed())
  await expect(owner.getByText('Official ranking')).toBeVisible()
  await owner.getByTitle('Curlew against Avocet: 100.0% of 8 pairs').click()
  await expect(owner.getByText('Curlew × 2')).toHaveCount(8)

  await openTab(owner, 'Releases')
  await confirm(owner, button(owner, 'Freeze an official release'), 'Freeze', { 'Release name': 'v1' })
  await expect(owner.locator('#release-v1')).toContainText('Official')
})
