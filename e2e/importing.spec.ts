import fs from 'node:fs'
import { button } from './support/actions'
import { createFirstAccount, expect, test } from './support/app'

const HEADER = 'Patient asks,Must mention,Also mention,Command R,Command R+'
const rows = (fact, answer) =>
  `Clinic trial,March,,,\n${HEADER}\nTreat a burn?,"${fact}",See a doctor,${answer},Use ice.\nTreat a nosebleed?,Lean forward,,Lean forward.,Lean back.\n`

test('a sheet with its own column names is corrected, imported, and then changed', async ({ freshApp: app, page }) => {
  const choose = (text) =>
    page
      .getByLabel('Choose files')
      .setInputFiles({ name: 'Clinic trial.csv', mimeType: 'text/csv', buffer: Buffer.from(text) })
  await createFirstAccount(page, app)
  await page.getByRole('link', { name: 'New study' }).click()
  await choose('')
  await expect(page.getByText('Clinic trial.csv: is empty')).toBeVisible()
  await expect(page.getByLabel('Name for the study')).toBeHidden()

  await choose(rows('Cool it; use no ice', 'Use water.'))
  await expect(page.getByLabel('The columns are named in')).toHaveValue('2')
  await page.getByLabel('It holds').selectOption('One column per system')
  for (const [column, field] of [
    ['Patient asks', 'Question'],
    ['Must mention', 'Facts'],
    ['Also mention', 'Facts'],
  ])
    await page.getByLabel(`${column} is read as`).selectOption(field)
  await expect(page.getByText('A guess: check it.')).toHaveCount(2)
  const facts = page.getByRole('listitem').filter({ hasText: 'Treat a burn?' }).getByRole('listitem')
  await expect(facts).toHaveText(['Cool it', 'use no ice', 'See a doctor'])
  await page.getByLabel('Facts in a cell are split at').selectOption('Lines only')
  await expect(facts).toHaveText(['Cool it; use no ice', 'See a doctor'])
  await expect(page.getByText('2 systems (Command R and Command R+)')).toBeVisible()
  await page.getByLabel('Its name, for Command R+').fill('Plus')
  await page.keyboard.press('Enter')
  await expect(page.getByText('2 systems (Command R and Plus)')).toBeVisible()
  await button(page, 'Import').click()
  await page.waitForURL('**/studies/clinic-trial')

  await page.goto(`${app.url}/studies/clinic-trial/import`)
  await choose(rows('Cool it; use no ice', 'Use water.'))
  await expect(page.getByLabel('Its name, for Command R+')).toHaveValue('Plus')
  await expect(page.getByText('There is nothing to add to clinic-trial')).toBeVisible()

  await page.goto(`${app.url}/new`)
  await choose('Question,Facts,Command R,Plus\nTreat a burn?,Cool it at once,Use cold water.,Use ice.\n')
  await button(page, 'Add the files to clinic-trial').click()
  await expect(page.getByRole('row', { name: /Facts.*See a doctor.*Stands.*Cool it at once/ })).toBeVisible()
  await expect(page.getByText('would also retire the 1 answer')).toBeVisible()
  await page.getByLabel('Whose version stands').selectOption('The study’s')
  await button(page, 'It is another seed').click()
  await expect(page.getByText('Would add to clinic-trial: 1 answer.')).toBeVisible()
  await expect(page.getByText('Command R at seed 0 is read as seed 1')).toBeVisible()

  const saved = `${app.place()}.csv`
  fs.writeFileSync(saved, 'Question,Model,Answer\nTreat a burn?,Marlow,Cool it.\n')
  await page.goto(`${app.url}/studies/clinic-trial/import`)
  await page.getByLabel('Choose files').setInputFiles(saved)
  await expect(page.getByText(/^Would add to clinic-trial/)).toBeVisible()
  fs.writeFileSync(saved, 'Question,Model,Answer\nTreat a burn?,Marlow,Cool it for longer.\n')
  fs.utimesSync(saved, 0, Date.now() / 1000 + 60)
  await button(page, 'Import').click()
  await expect(page.getByText('has changed or moved since you chose it')).toBeVisible()
})
