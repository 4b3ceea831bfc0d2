import { GOOD, POOR, sample } from '../tests/support/studies'
import { button, finish, press, reviewToTheEnd } from './support/actions'
import { expect, test } from './support/app'

/** The page's reviewer has two proposals to answer. */
async function withProposals(app, page) {
  const study = await app.study(sample({ questions: 1 }))
  await study.join(page, 'reviewer')
  await reviewToTheEnd(page)
  const other = await study.script('reviewer')
  await other.reviewAll(() => POOR)
  await finish(page)
  const offered = async () => (await other.api('POST', `studies/${study.name}/disputes`)).disputes
  for (const { id } of await offered())
    await other.api('PUT', `disputes/${id}/resolution`, { labels: GOOD, reason: 'It says so.' })
  return { study, offered }
}

test('what is typed after countering a label is the reason, and no shortcut', async ({ app, page }) => {
  const { study, offered } = await withProposals(app, page)
  await page.goto(`${study.url}/adjudicate`)
  await button(page, 'Confirm').waitFor()
  await page.keyboard.type('2Clearly absent\n')
  await expect.poll(offered).toMatchObject([{ proposal: { reason: 'Clearly absent' } }])
})

test('Enter pressed twice confirms one proposal, and leaves the next to be read', async ({ app, page }) => {
  const { study } = await withProposals(app, page)
  const now = Date.now()
  await page.clock.setFixedTime(now)
  await page.goto(`${study.url}/adjudicate`)
  await button(page, 'Confirm').waitFor()
  await press(page, ['Enter'])
  await expect(page.getByText('All saved')).toBeVisible()
  await press(page, ['Enter'])
  await expect(page.getByText('Dispute 2 of 2')).toBeVisible()
  expect(await study.rows('adjudications')).toHaveLength(1)
  await page.clock.setFixedTime(now + 2000)
  await press(page, ['Enter'])
  await expect(page.getByText('2 resolutions are saved')).toBeVisible()
})

test('on a phone, a note opened at the foot of the screen is not under the Submit bar', async ({ app, newPage }) => {
  const page = await newPage({ viewport: { width: 390, height: 600 }, hasTouch: true, isMobile: true })
  await (await app.study(sample({ questions: 1 }))).join(page, 'reviewer')
  const note = button(page, 'Note').nth(1)
  await note.evaluate((element) => scrollBy(0, element.getBoundingClientRect().bottom - 530))
  await note.tap()
  const { y, height } = await page.getByRole('textbox', { name: 'Note' }).boundingBox()
  expect(y + height).toBeLessThan((await button(page, '4 checks left').boundingBox()).y)
})
