import fs from 'node:fs'
import { GOOD, judge, POOR, sample } from '../tests/support/studies'
import { button, confirm, openTab } from './support/actions'
import { expect, test } from './support/app'

const labelsOf = ({ question }) => (/\d+/.exec(question)[0] % 2 ? GOOD : POOR)

test('an owner gives a budget, reads the estimates, and is warned before the sample grows', async ({ app, page }) => {
  const folder = sample({ questions: 60, systems: ['Zorvex 1B'] })
  const study = await app.study({ ...folder, reviews: folder.answers.map((one) => judge(one, labelsOf(one))) })
  await study.join(page, 'owner')
  await openTab(page, 'Settings')
  const card = page.locator('#sample')
  await card.getByLabel('Budget').fill('30')
  await expect(card).toContainText('That is too few')
  await card.getByLabel('Budget').fill('50')
  await expect(card).toContainText(
    'would cover about 25 of 60 questions. A share’s interval will be up to about ±21 points',
  )
  await button(card, 'Draw the sample').click()
  await expect(card).toContainText('People review 25 of 60 questions')

  for (const role of ['reviewer', 'reviewer']) await (await study.script(role)).reviewAll(labelsOf)
  let sent = ''
  for (const path of ['', 'settings', 'history', 'answers', 'questions', 'releases', 'results'])
    sent += await (await page.request.get(`${study.url}/${path}`)).text()
  const out = app.place()
  await app.command('export', study.name, '--out', out)
  expect(sent).not.toContain(JSON.parse(fs.readFileSync(`${out}/study.json`, 'utf8')).review.sample.seed)

  await openTab(page, 'Results')
  await confirm(page, button(page, 'Unblind me'), 'Unblind me')
  await expect(page.getByText('Estimates from 25 of 60 questions')).toBeVisible()
  await expect(page.getByText(/Judge 50.0% · Estimate 50.0%/)).toBeVisible()

  await openTab(page, 'Settings')
  await card.getByLabel('Budget').fill('80')
  await expect(card).toContainText('ranks will need stronger evidence')
  await button(card, 'Change the sample').click()
  await card.getByLabel('Reason for the amendment').fill('Another evening.')
  await button(card, 'Change the sample').click()
  await expect(card).toContainText('People review 40 of 60 questions')
  expect(await app.command('sample', study.name, '--reviews', '90', '--reason', 'And another.')).toContain('45 of 60')
  expect(await study.rows('amendments')).toMatchObject([{ seen_results: true }, { reason: 'And another.' }])
})
