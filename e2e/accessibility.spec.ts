import { start } from '../tests/support/program'
import { answerOn, button, press } from './support/actions'
import { expect, test } from './support/app'
import { expectNoViolation } from './support/axe'
import { allPages, fill } from './support/routes'

/** The dark look changes colours alone. */
const OF_COLOUR = ['color-contrast', 'link-in-text-block']
const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true }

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

async function auditIn(page, label, hasDark) {
  await expect(page.getByRole('status', { name: 'Loading' })).toHaveCount(0)
  await expect(page).toHaveTitle(/Second Read/)
  await expectNoViolation(page, label)
  expect
    .soft(
      await page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth),
      `${label} scrolls sideways`,
    )
    .toBe(0)
  if (!hasDark) return
  await useColours(page, 'dark')
  await expectNoViolation(page, `${label}, dark`, { type: 'rule', values: OF_COLOUR })
  await useColours(page, 'light')
}

async function useColours(page, colorScheme) {
  await page.emulateMedia({ colorScheme })
  await page.evaluate(() => {
    for (const one of document.getAnimations()) if (one instanceof CSSTransition) one.finish()
  })
}

async function auditEveryPage(page, look) {
  const audit = (label) => auditIn(page, `${label}, ${look}`, look === 'wide')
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
    await audit(path)
  }
  const underWay = `${demo.url}/studies/field-manual`
  await page.goto(`${underWay}/answers/${await firstAnswer(page, underWay)}`)
  await audit('a blind answer')
  await button(page, 'Unblind me').click()
  await audit('a dialog')

  for (const [role, keys] of [
    ['reviewer', ['q', 'Enter', '1', '2', '3', 'n']],
    ['adjudicator', ['a', '2']],
  ]) {
    await enter(page, role)
    await answerOn(page).waitFor()
    await press(page, keys)
    await audit(`${role} at work`)
    await button(page, 'Guidelines').click()
    await audit('guidelines')
    await page.goto(`${demo.url}/studies/field-manual/mine`)
    await audit(`${role}’s work`)
  }
}

test('the demo gives every role something to do at once, and no page has a WCAG 2.2 AA violation', async ({
  page,
  newPage,
}) => {
  test.slow()
  for (const [role, text] of [
    ['owner', 'Review is under way'],
    ['reviewer', '34 of 47 done'],
    ['adjudicator', 'Dispute 1 of'],
  ]) {
    await enter(page, role)
    await expect(page.getByText(text)).toBeVisible()
  }
  await auditEveryPage(page, 'wide')
  await auditEveryPage(await newPage(PHONE), 'phone')
})
