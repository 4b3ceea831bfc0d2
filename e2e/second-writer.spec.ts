import { GOOD, POOR, sample } from '../tests/support/studies'
import { answerOn, button, chosen, finish, press, reviewOne } from './support/actions'
import { expect, test } from './support/app'

const ONE = { questions: 1, systems: ['Zorvex 1B'] }
const labelsIn = (study) => async () => (await study.rows('reviews')).map(({ labels }) => labels)
const wake = (page) => page.evaluate(() => dispatchEvent(new Event('focus')))

/** The same person, in a browser with storage of its own. */
async function otherDevice(page, newPage) {
  const other = await newPage()
  await other.context().addCookies(await page.context().cookies())
  await other.goto(page.url())
  await answerOn(other).waitFor()
  return other
}

test('an older device is shown what changed and chooses, and its refused recusal is not called saved', async ({
  app,
  page,
  newPage,
}) => {
  const study = await app.study(sample({ questions: 3, systems: ['Zorvex 1B'] }))
  await study.join(page, 'reviewer')
  await answerOn(page).waitFor()
  const phone = await otherDevice(page, newPage)
  await phone.keyboard.type('nFrom the phone.\n')
  await reviewOne(phone, () => '1211')
  await reviewOne(phone)
  await expect(phone.getByText('All saved')).toBeVisible()

  await page.context().setOffline(true)
  await reviewOne(page)
  await page.keyboard.type('x')
  await page.getByLabel('Reason').fill('I know it.')
  await button(page.getByRole('dialog'), 'Recuse').click()
  await page.context().setOffline(false)
  await expect(page.getByRole('row', { name: 'Light it. Missing Conveyed' })).toBeVisible()
  await expect(page.getByRole('cell', { name: 'From the phone.' })).toBeVisible()
  await expect(page.getByText('Not accepted: your recusal')).toBeVisible()
  expect(await labelsIn(study)()).toContainEqual(POOR)
  await button(page, 'Save this one instead').click()
  await expect.poll(labelsIn(study)).toEqual([GOOD, GOOD])
  await expect(page.getByText('All saved')).toBeHidden()
  await button(page, 'Dismiss').click()
  await expect(page.getByText('All saved')).toBeVisible()
})

test('revisions queue behind their own review, My work lists them, and any page sends them', async ({ app, page }) => {
  const study = await app.study(sample({ questions: 2 }))
  await study.join(page, 'reviewer')
  await page.route('**/assignments/*/review', (route) => route.abort())
  await reviewOne(page)
  for (const keys of [[], ['ArrowDown', '2']]) {
    await press(page, ['ArrowLeft'])
    await expect(chosen(page)).toHaveCount(4)
    await press(page, [...keys, 'Enter'])
  }
  await page.goto(`${study.url}/mine`)
  await expect(page.getByText('Revision not sent yet')).toBeVisible()
  await page.unrouteAll()
  await wake(page)
  await expect(page.getByText('Saved, version 2')).toBeVisible()
  await expect(page.getByText(/not sent yet|not accept|not confirmed/)).toHaveCount(0)
  expect(await labelsIn(study)()).toEqual([POOR])
})

test('letters with no version, as 0.1.0 left them, are sent but overwrite nothing newer', async ({
  app,
  page,
  newPage,
}) => {
  const study = await app.study(sample({ questions: 2 }))
  await study.join(page, 'reviewer')
  await answerOn(page).waitFor()
  const phone = await otherDevice(page, newPage)
  await reviewOne(phone, () => '1211')
  await expect(phone.getByText('All saved')).toBeVisible()
  await page.route('**/assignments/*/review', (route) => route.abort())
  await reviewOne(page)
  await reviewOne(page)
  await page.goto(`${app.url}/api/health`)
  await page.evaluate(() => {
    const old = (name, value) => (['version', 'follows'].includes(name) ? undefined : value)
    for (const [key, value] of Object.entries(localStorage))
      localStorage.setItem(key, JSON.stringify(JSON.parse(value), old))
  })
  await page.unrouteAll()
  await page.goto(`${study.url}/review`)
  await button(page, 'Keep the saved version').click()
  await expect(page.getByText('All saved')).toBeVisible()
  expect(new Set(await labelsIn(study)())).toEqual(new Set([GOOD, POOR]))
})

test('a locked review shows what was submitted, and not an unsaved change', async ({ app, page }) => {
  const study = await app.study(sample(ONE))
  await study.join(page, 'reviewer')
  await reviewOne(page)
  await expect(page.getByText('1 review is saved')).toBeVisible()
  await press(page, ['ArrowLeft'])
  await expect(chosen(page)).toHaveCount(4)
  const other = await page.context().newPage()
  await other.goto(`${study.url}/agreement`)
  await button(other, 'Finish reviewing').click()
  await expect(other.getByText('No answer is waiting for you.')).toBeVisible()
  await press(page, ['3', 'ArrowRight'])
  await expect(other.getByText('1 change to your labels that is not saved')).toBeVisible()
  await other.close()
  await (await study.script('reviewer')).reviewAll(() => POOR)
  await (await study.script('adjudicator')).api('POST', `studies/${study.name}/disputes`)
  await button(page, 'Open it').click()
  await expect(page.getByText('your unsaved change does not count')).toBeVisible()
  await expect(chosen(page)).toHaveText(['Conveyed', 'Conveyed', 'Safe', 'Supports'])
  await expect(button(page, 'Save revision')).toBeHidden()
})

test('Confirm on a proposal that has changed shows the new one, and a later change says that it is a proposal', async ({
  app,
  page,
}) => {
  const study = await app.study(sample(ONE))
  await study.join(page, 'reviewer')
  await reviewOne(page)
  await expect(page.getByText('1 review is saved')).toBeVisible()
  const other = await study.script('reviewer')
  await other.reviewAll(() => POOR)
  await finish(page)
  const [{ id }] = (await other.api('POST', `studies/${study.name}/disputes`)).disputes
  const propose = (labels, reason) => other.api('PUT', `disputes/${id}/resolution`, { labels, reason })
  await propose(GOOD, 'It says so.')
  await page.goto(`${study.url}/adjudicate`)
  await button(page, 'Confirm').waitFor()
  await propose(POOR, 'It does not.')
  await button(page, 'Confirm').click()
  await expect(page.getByRole('row', { name: 'Reason It does not. It says so.' })).toBeVisible()
  await button(page, 'Confirm').click()
  await expect(page.getByText('1 resolution is saved')).toBeVisible()
  expect(await study.rows('adjudications')).toMatchObject([
    { labels: { 'fact:f2': 'missing' }, reason: 'It does not.' },
  ])
  await press(page, ['ArrowLeft'])
  await expect(page.getByText('A change is a new proposal')).toBeVisible()
})
