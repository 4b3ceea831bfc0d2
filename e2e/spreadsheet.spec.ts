import fs from 'node:fs'
import writeWorkbook from 'write-excel-file/node'
import { answerOn, button, invite, openTab, press } from './support/actions'
import { accept, createFirstAccount, expect, test } from './support/app'

test('one sheet becomes a study, gets its facts, is reviewed, and comes out as CSV', async ({
  freshApp: app,
  page: owner,
  newPage,
}) => {
  const buffer = await writeWorkbook([
    ['Lantern trial, January'],
    ['Prompt', 'Engine', 'Response', 'Context'],
    ['How is a lantern lit?', 'Zorvex 1B', 'Trim the wick [S1].', 'Trim the wick, then light it.'],
    ['How is a lantern lit?', 'Quillon 2B', 'Just light it [S1].', 'Trim the wick, then light it.'],
  ]).toBuffer()
  await createFirstAccount(owner, app)
  await owner.getByRole('link', { name: 'New study' }).click()
  await owner
    .getByLabel('Choose files')
    .setInputFiles({ name: 'trial.xlsx', mimeType: 'application/octet-stream', buffer })
  await owner.getByLabel('Name for the study').fill('lanterns')
  await press(owner, ['Enter'])
  await expect(owner.getByText('no column is the system')).toBeVisible()
  await expect(owner.getByRole('row', { name: /^Engine/ })).toContainText('Quillon 2B')
  await owner.getByLabel('Engine is read as').selectOption('System')
  await expect(owner.getByText('Would create lanterns: 1 question and 2 answers.')).toBeVisible()
  await button(owner, 'Import').click()

  await owner.getByRole('link', { name: 'Write facts' }).click()
  await owner.getByRole('link', { name: 'How is a lantern lit?' }).click()
  await button(owner, 'Add a fact').click()
  await owner.keyboard.type('Trim the wick first.')
  await owner.getByLabel('Critical').check()
  await button(owner, 'Save').click()
  await expect(owner.getByText('Saved')).toBeVisible()
  await button(owner, 'Preview as a reviewer').click()
  await expect(owner.getByRole('dialog').getByRole('group', { name: 'Trim the wick first. Critical' })).toBeVisible()
  await expect(owner.getByRole('dialog')).not.toContainText(/Zorvex|Quillon/)
  await press(owner, ['Escape'])

  const reviewer = await newPage()
  await accept(reviewer, (await invite(owner, ['ann@example.org']))[0], 'Ann')
  await answerOn(reviewer).waitFor()
  await press(reviewer, [...'211', 'Enter'])
  await expect(reviewer.getByText('All saved')).toBeVisible()

  await openTab(owner, 'Results')
  await button(owner, 'Export labels').click()
  await owner.getByLabel('What', { exact: true }).selectOption('Every review')
  await owner.getByRole('dialog').getByLabel('Checks').selectOption('Facts')
  const [download] = await Promise.all([
    owner.waitForEvent('download'),
    button(owner, 'Unblind me and download').click(),
  ])
  expect(fs.readFileSync(await download.path(), 'utf8')).toMatch(
    /^\ufeffsystem,seed,.*\r\n.*,Trim the wick first.,1,TRUE,TRUE,,reviewer-2,human,,missing,TRUE,.*\r\n$/,
  )
})
