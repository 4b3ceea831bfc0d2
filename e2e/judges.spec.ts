import { firstOption, outputFor } from '../tests/support/batch'
import { run, start } from '../tests/support/program'
import { button, openTab } from './support/actions'
import { expect, test } from './support/app'

let demo
test.beforeAll(async () => void (demo = await start(['demo'])))
test.afterAll(() => demo.stop())

test('the demo goes from judge tasks, through a batch’s output, to an audit', async ({ page }) => {
  const { stdout } = await run(['judge', 'tasks', 'examples/field-manual', '--model', 'always-agrees'])
  await page.goto(/owner +(\S+)/.exec(demo.output())[1])
  await button(page, 'Enter the demo').click()
  await page.waitForURL(/studies/)
  await page.goto(`${demo.url}/studies/field-manual-finished/import`)
  const buffer = Buffer.from(outputFor(stdout, firstOption))
  await page.getByLabel('Choose files').setInputFiles({ name: 'output.jsonl', mimeType: 'text/plain', buffer })
  await button(page, 'Import').click()
  await expect(page.getByRole('heading', { name: 'What to do next' })).toBeVisible()

  await openTab(page, 'Results')
  for (const name of ['Slices', 'Contamination: Tamarin 3B', 'How the composite was built', 'Cost and speed'])
    await expect(page.getByRole('heading', { name })).toBeVisible()
  await openTab(page, 'Judges')
  await expect(page.getByText(/Of (\d+) answers that people found unsafe, the judge missed \1\b/)).toBeVisible()
  await expect(page.getByText(/^always-agrees cannot stand in for the reviewers on .*safety/)).toBeVisible()
  await page.getByText('Its confidence: calibration').click()
  await expect(page.getByRole('img', { name: /^Facts: accuracy against confidence: .* at 80.0%$/ })).toBeVisible()
  await page.getByRole('link', { name: /where people said unsafe and the judge safe/ }).click()
  await page.getByRole('searchbox').fill('a')
  await button(page, 'Search').click()
  await page.waitForURL(/search=a/)
  await expect(page.getByText('where people said “Unsafe” and always-agrees said “Safe”')).toBeVisible()
})
