import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { GOOD, sample } from '../tests/support/studies'
import { button, confirm, openTab } from './support/actions'
import { expect, test } from './support/app'

async function tokenFor(page, app, study, isReadOnly) {
  await page.goto(`${app.url}/account`)
  await page.getByLabel('What is it for?').fill('CI')
  await page.getByLabel('It opens').selectOption(study.name)
  await page.getByLabel('It can only read').setChecked(isReadOnly)
  await button(page, 'Make a token').click()
  return page.getByLabel('Your token').inputValue()
}

test('next month’s model comes in by a CI job, while the last ranking stands', async ({ app, page }) => {
  const [study, other] = [await app.study(sample({ questions: 2 })), await app.study()]
  const email = await study.join(page, 'owner')
  await page.goto(await app.command('member', 'add', other.name, email, '--role', 'owner'))
  await button(page, 'Join').click()
  await page.waitForURL(other.url)
  const reviewers = [await study.script('reviewer'), await study.script('reviewer')]
  const waiting = app.command('status', study.name, '--wait', '--json')
  for (const one of reviewers) await one.reviewAll()
  expect(JSON.parse(await waiting)).toMatchObject({
    status: 'official',
    reviews: { done: 8, of: 8 },
    disputes: { resolved: 0, of: 0 },
  })
  await page.goto(`${study.url}/results`)
  await confirm(page, button(page, 'Unblind me'), 'Unblind me')
  await confirm(page, button(page, 'Freeze an official release'), 'Freeze')

  const [token, reader] = [await tokenFor(page, app, study, false), await tokenFor(page, app, study, true)]
  const statusOf = async (secret, method, route) =>
    (await fetch(`${app.url}/api/v1/studies/${route}`, { method, headers: { authorization: `Bearer ${secret}` } }))
      .status
  expect([
    await statusOf(token, 'GET', `${other.name}/status`),
    await statusOf(reader, 'GET', `${study.name}/status`),
    await statusOf(reader, 'POST', `${study.name}/export/results`),
    await statusOf(reader, 'POST', `${study.name}/queue`),
  ]).toEqual([404, 200, 200, 403])

  const { runs, answers } = sample({ questions: 2, systems: ['Vantor 3B'] })
  const folder = app.folder({ runs, answers })
  const job = (name) =>
    promisify(execFile)('sh', ['examples/ci-job.sh', name, `${folder}/runs.jsonl`, `${folder}/answers.jsonl`], {
      env: { ...process.env, SECONDREAD_URL: app.url, SECONDREAD_TOKEN: token, POLL_SECONDS: '0.2' },
    })
  await expect(job(other.name)).rejects.toThrow(/404/)
  const running = job(study.name)
  await expect(async () => {
    await page.goto(`${study.url}/results`)
    await expect(page.getByRole('group', { name: 'The last official ranking' })).toContainText(
      /1st.*PendingVantor 3B/,
      { timeout: 1000 },
    )
  }).toPass()
  for (const one of reviewers) await one.reviewAll(() => GOOD)
  expect(JSON.parse((await running).stdout).systems.filter(({ rank }) => rank)).toHaveLength(3)

  await openTab(page, 'Releases')
  await confirm(page, button(page, 'Freeze an official release'), 'Freeze')
  await expect(page.getByText('The next edition after v1.0.0')).toBeVisible()
  await expect(page.getByText('Superseded')).toHaveCount(0)
})
