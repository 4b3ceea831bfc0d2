import { SECTIONS } from '../../lib/present/navigation'
import { expect } from '@playwright/test'

export const button = (scope, name) => scope.getByRole('button', { name, exact: true })
export const answerOn = (page) => page.getByRole('group', { name: 'Answer', exact: true })
export const chosen = (page) => page.locator('[aria-pressed=true]')

export async function openTab(page, name) {
  const link = (bar, name) => page.getByRole('navigation', { name: bar }).getByRole('link', { name })
  const [section, pages] = Object.entries(SECTIONS).find(([, pages]) => pages.some(([page]) => page === name))
  if (pages.length > 1) {
    await link('Study', section).click()
    await expect(link(section, pages[0][0])).toHaveAttribute('aria-current', 'page')
  }
  const tab = link(pages.length > 1 ? section : 'Study', name)
  await tab.click()
  await expect(tab).toHaveAttribute('aria-current', 'page')
  await expect(page.getByRole('heading', { level: 1 })).toBeVisible()
}

export async function press(page, keys) {
  for (const key of keys) await page.keyboard.press(key)
}

/** Waits for an answer, labels it by key, and submits it. Gives its text. */
export async function reviewOne(page, keysFor = () => '1111') {
  const text = await answerOn(page).innerText()
  await press(page, [...keysFor(text), 'Enter'])
  await expect(page.getByText(text.slice(-24))).toHaveCount(0)
  return text
}

export async function reviewToTheEnd(page, keysFor) {
  const finished = page.getByText(/^(No answers are left for you|No answer is free just now)$/)
  for (;;) {
    await expect(answerOn(page).or(finished)).toBeVisible()
    if (await finished.isVisible()) return
    await reviewOne(page, keysFor)
  }
}

export const finish = (page) => confirm(page, button(page, 'Finish reviewing'), 'Finish')

/** Gives each address's link. */
export async function invite(page, emails, role = 'Reviewer') {
  await openTab(page, 'People')
  await page.getByLabel('Email addresses').fill(emails.join(', '))
  for (const name of ['Reviewer', 'Adjudicator'])
    await page.getByRole('checkbox', { name: new RegExp(`^${name}`) }).setChecked(name === role)
  await button(page, 'Make invitation links').click()
  return Promise.all(emails.map((email) => page.getByLabel(`Link for ${email}`).inputValue()))
}

export async function confirm(page, opener, action, fields = {}) {
  await opener.click()
  const dialog = page.getByRole('dialog')
  for (const [label, value] of Object.entries(fields)) {
    const field = dialog.getByLabel(label, { exact: true })
    await ((await field.evaluate((element) => element.tagName)) === 'SELECT'
      ? field.selectOption(value)
      : field.fill(value))
  }
  await button(dialog, action).click()
  await expect(dialog).toBeHidden()
}

/** Saves the newest release, and gives the digest that its page shows. */
export async function downloadRelease(page, release, action, file) {
  const card = page.locator(`[id="release-${release}"]`)
  const [download] = await Promise.all([page.waitForEvent('download'), confirm(page, button(card, 'Download'), action)])
  await download.saveAs(file)
  return card.getByLabel('Digest').inputValue()
}
