import { GOOD, POOR, sample } from '../tests/support/studies'
import { answerOn, button, chosen, press, reviewOne } from './support/actions'
import { expect, signIn, test } from './support/app'

async function reviewing(app, page, options = {}) {
  const study = await app.study(sample({ questions: 5, ...options }))
  const email = await study.join(page, 'reviewer')
  await answerOn(page).waitFor()
  return { study, email, labels: async () => (await study.rows('reviews')).map(({ labels }) => labels) }
}

test('review goes on when the network drops, and is sent when it is back', async ({ app, page }) => {
  const { labels } = await reviewing(app, page)
  await page.context().setOffline(true)
  for (let done = 0; done < 3; done++) await reviewOne(page)
  await expect(page.getByText('Offline: 3 unsent, kept in this browser')).toBeVisible()
  expect(await labels()).toEqual([])
  await page.context().setOffline(false)
  await expect(page.getByText('All saved')).toBeVisible()
  expect(await labels()).toEqual([GOOD, GOOD, GOOD])
})

test('a review whose reply was lost is sent again, and stored once', async ({ app, page }) => {
  const { study } = await reviewing(app, page)
  await page.route(
    '**/assignments/*/review',
    (route) => route.fetch().then(() => route.fulfill({ status: 502, body: 'Bad gateway' })),
    { times: 2 },
  )
  await reviewOne(page)
  await expect(page.getByText('All saved')).toBeVisible()
  expect((await study.rows('events')).filter(({ type }) => type === 'reviewed')).toHaveLength(1)
})

test('an unsent review and a half-made one outlive the tab', async ({ app, page }) => {
  const { study, labels } = await reviewing(app, page)
  const context = page.context()
  await context.setOffline(true)
  await reviewOne(page, () => '1211')
  const text = await answerOn(page).innerText()
  await page.keyboard.type('12nHalf a thou')
  await page.close()

  await context.setOffline(false)
  const again = await context.newPage()
  await again.goto(study.url)
  await expect.poll(labels).toEqual([POOR])
  await again.goto(`${study.url}/review`)
  await expect(answerOn(again)).toHaveText(text, { useInnerText: true })
  await expect(chosen(again)).toHaveText(['Conveyed', 'Missing'])
  await expect(again.getByText('Note: Half a thou')).toBeVisible()
})

test('work outlives an expired sign-in, and another account on that browser sees none of it', async ({ app, page }) => {
  const { study, email, labels } = await reviewing(app, page, { questions: 1, systems: ['Zorvex 1B'] })
  await page.context().clearCookies()
  await press(page, [...'1211', 'Enter'])
  await expect(page.getByText('1 submission is kept in this browser')).toBeVisible()

  const other = await page.context().newPage()
  await study.join(other, 'reviewer')
  await expect(button(other, '4 checks left')).toBeVisible()
  await page.evaluate(() => dispatchEvent(new Event('focus')))
  await expect(page.getByText('You are signed out')).toBeVisible()
  expect(await labels()).toEqual([])
  await other.close()

  await page.getByRole('link', { name: 'Sign in again' }).click()
  await signIn(page, email)
  await expect(page.getByText('1 review is saved')).toBeVisible()
  expect(await labels()).toEqual([POOR])
})

test('a refused review comes back with its labels', async ({ app, page }) => {
  const { study, labels } = await reviewing(app, page)
  const owner = await study.script('owner')
  await owner.api('PATCH', `studies/${study.name}`, { closed: true })
  await reviewOne(page, () => '1211')
  await expect(page.getByText('Review is closed in this study.')).toBeVisible()

  await owner.api('PATCH', `studies/${study.name}`, { closed: false })
  await page.reload()
  await button(page, 'Open it').click()
  await expect(chosen(page)).toHaveCount(4)
  await button(page, 'Submit').click()
  await expect(page.getByText('All saved')).toBeVisible()
  expect(await labels()).toEqual([POOR])
})

test('an answer that was taken in mid-draft stays on screen, and its reviewer is told that it came late', async ({
  app,
  page,
}) => {
  const { study, email } = await reviewing(app, page, { study: { review: { reviewers: 1 } } })
  const text = await answerOn(page).innerText()
  await press(page, '12')
  await (await study.script('owner')).api('DELETE', `studies/${study.name}/members/${email}/holds`)
  await (await study.script('reviewer')).reviewAll()
  await Promise.all([page.waitForResponse('**/queue'), page.evaluate(() => dispatchEvent(new Event('focus')))])
  expect(await reviewOne(page, () => '11')).toBe(text)
  await expect(page.getByText('Your review is kept in your history, but does not count.')).toBeVisible()
  await page.getByRole('link', { name: 'My work' }).click()
  await expect(page.getByText('Late, not counted')).toBeVisible()
})

test('a revision that was not saved is not passed off as saved', async ({ app, page }) => {
  const { labels } = await reviewing(app, page)
  await reviewOne(page)
  await press(page, ['ArrowLeft'])
  await expect(chosen(page)).toHaveCount(4)
  await press(page, ['ArrowDown', '2', 'ArrowRight'])
  await page.reload()
  await expect(page.getByText('and did not save')).toBeVisible()
  await expect(page.getByText('All saved')).toBeHidden()
  await button(page, 'Open it').click()
  await button(page, 'Save revision').click()
  await expect(page.getByText('All saved')).toBeVisible()
  expect(await labels()).toEqual([POOR])
})

test('two tabs share a draft, and submit each answer once', async ({ app, page }) => {
  const { study } = await reviewing(app, page)
  const second = await page.context().newPage()
  await second.goto(page.url())
  await answerOn(second).waitFor()
  for (const [from, to] of [
    [page, second],
    [second, page],
    [page, second],
  ]) {
    await press(from, '12')
    await expect(chosen(to)).toHaveCount(2)
    await reviewOne(from, () => '11')
    await expect(answerOn(to)).toHaveText(await answerOn(from).innerText(), { useInnerText: true })
    await expect(chosen(to)).toHaveCount(0)
  }
  for (const tab of [page, second]) await expect(tab.getByText('All saved')).toBeVisible()
  expect((await study.rows('events')).filter(({ type }) => type === 'reviewed').map(({ version }) => version)).toEqual([
    1, 1, 1,
  ])
})
