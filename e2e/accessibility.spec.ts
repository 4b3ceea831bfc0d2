import AxeBuilder from '@axe-core/playwright'
import { start } from '../tests/support/program'
import { answerOn, button, press } from './support/actions'
import { expect, test } from './support/app'
import { allPages, fill } from './support/routes'

const WCAG = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa']
const LOOKS = {
  light: { colorScheme: 'light' },
  dark: { colorScheme: 'dark' },
  phone: { colorScheme: 'light', viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true },
}

let demo
test.beforeEach(async () => void (demo = await start(['demo'])))
test.afterEach(() => demo.stop())

const linkOf = (role) => new RegExp(`${role} +(\\S+)`).exec(demo.output())[1]

async function enter(page, role) {
  await page.goto(linkOf(role))
  await button(page, 'Enter the demo').click()
  await page.waitForURL(/studies/)
}

async function firstAnswer(page, study) {
  const list = await (await page.request.get(`${study}/answers`)).text()
  return /answers\/([\da-f-]{36})/.exec(list)[1]
}

async function audit(page, label) {
  await expect(page.getByRole('status', { name: 'Loading' })).toHaveCount(0)
  await expect(page).toHaveTitle(/Second Read/)
  const { violations } = await new AxeBuilder({ page }).withTags(WCAG).analyze()
  expect
    .soft(
      violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`)),
      label,
    )
    .toEqual([])
  expect
    .soft(
      await page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth),
      `${label} scrolls sideways`,
    )
    .toBe(0)
}

test('the demo gives every role something to do at once', async ({ page }) => {
  for (const [role, text] of [
    ['owner', 'Review is under way'],
    ['reviewer', '34 of 47 done'],
    ['adjudicator', 'Dispute 1 of'],
  ]) {
    await enter(page, role)
    await expect(page.getByText(text)).toBeVisible()
  }
})

for (const [look, options] of Object.entries(LOOKS))
  test(`no page has a WCAG 2.2 AA violation: ${look}`, async ({ newPage }) => {
    const page = await newPage(options)
    await enter(page, 'owner')
    const finished = `${demo.url}/studies/field-manual-finished`
    const key = await firstAnswer(page, finished)
    const values = { name: 'field-manual-finished', key, secret: linkOf('owner').split('/').at(-1) }
    const paths = [
      ...allPages().map((path) => fill(path, values)),
      '/studies/field-manual',
      '/studies/field-manual/results',
      '/studies/field-manual/people/practice',
      '/studies/field-manual/review',
      '/studies/conversions',
      '/studies/conversions/results',
      '/studies/conversions/review',
      '/studies/conversions/settings',
      '/absent',
    ]
    for (const path of paths) {
      await page.goto(demo.url + path)
      await audit(page, path)
    }
    const underWay = `${demo.url}/studies/field-manual`
    await page.goto(`${underWay}/answers/${await firstAnswer(page, underWay)}`)
    await audit(page, 'a blind answer')
    await button(page, 'Unblind me').click()
    await audit(page, 'a dialog')

    for (const [role, keys] of [
      ['reviewer', ['q', 'Enter', '1', '2', '3', 'n']],
      ['adjudicator', ['a', '2']],
    ]) {
      await enter(page, role)
      await answerOn(page).waitFor()
      await press(page, keys)
      await audit(page, `${role} at work`)
      await button(page, 'Guidelines').click()
      await audit(page, 'guidelines')
      await page.goto(`${demo.url}/studies/field-manual/mine`)
      await audit(page, `${role}’s work`)
    }
  })
