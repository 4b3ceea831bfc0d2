import fs from 'node:fs'
import { unzipFolder } from '../lib/folder/zip'
import { filesOf, sample } from '../tests/support/studies'
import { answerOn, button, confirm, downloadRelease, invite, openTab, reviewToTheEnd } from './support/actions'
import { accept, createFirstAccount, expect, test } from './support/app'

test('four people take a study from files to an official release that verifies', async ({
  deployedApp: app,
  page: owner,
  newPage,
}) => {
  const folder = sample({ questions: 4, study: { title: 'Lanterns' } })
  // Large enough to be zipped in several slices.
  folder.answers[0].trace = 'step '.repeat(100_000)
  await createFirstAccount(owner, app)
  await owner.getByRole('link', { name: 'New study' }).click()
  const dataTransfer = await owner.evaluateHandle(
    (files) => {
      const transfer = new DataTransfer()
      for (const [name, text] of files) transfer.items.add(new File([text], name))
      return transfer
    },
    Array.from(filesOf(folder), ([name, bytes]) => [name, bytes.toString()]),
  )
  await owner.getByText('Drop a study folder').dispatchEvent('drop', { dataTransfer })
  await expect(owner.getByText('Would create trial: 4 questions, 8 answers and 2 run records.')).toBeVisible()
  await button(owner, 'Import').click()
  await expect(owner.getByText('Invite reviewers')).toBeVisible()

  const links = [
    ...(await invite(owner, ['ann@example.org', 'bob@example.org'])),
    ...(await invite(owner, ['cy@example.org'], 'Adjudicator')),
  ]
  const [ann, bob, cy] = [await newPage(), await newPage(), await newPage()]
  await accept(ann, links[0], 'Ann')
  await reviewToTheEnd(ann)
  await accept(bob, links[1], 'Bob')
  await reviewToTheEnd(bob, (text) => (text.includes('lantern 2') ? '1211' : '1111'))

  await accept(cy, links[2], 'Cy')
  await expect(cy.getByText('Dispute 1 of 2')).toBeVisible()
  await expect(answerOn(cy)).toContainText('lantern 2')
  await cy.keyboard.type('2It never says how.\n')
  await expect(button(cy, 'It never says how.')).toBeVisible()
  for (const key of ['2', 'ArrowUp', 'Enter']) await cy.keyboard.press(key)
  await expect(cy.getByText('2 resolutions are saved')).toBeVisible()

  await openTab(owner, 'Overview')
  await owner.getByRole('link', { name: 'See results' }).click()
  await confirm(owner, button(owner, 'Unblind me').first(), 'Unblind me')
  await expect(owner.getByText('Official ranking')).toBeVisible()
  await expect(owner.getByRole('link', { name: 'Zorvex 1B, Strict pass: 75.0%' })).toBeVisible()
  const [exported] = await Promise.all([
    owner.waitForEvent('download'),
    confirm(owner, button(owner, 'Export labels'), 'Download'),
  ])
  const labels = `${app.place()}.zip`
  await exported.saveAs(labels)
  expect(await app.command('score', labels)).toContain('All 8 gates pass.')

  await confirm(owner, button(owner, 'Freeze an official release'), 'Freeze', { 'Release name': 'v1.0.0' })
  const zip = `${app.place()}.zip`
  const digest = await downloadRelease(owner, 'v1.0.0', 'Download', zip)
  expect(await app.command('verify', zip, '--digest', digest)).toContain('Verified: trial v1.0.0, official.')
  expect(Buffer.from(unzipFolder(zip, fs.readFileSync(zip)).get('RELEASE.md')).toString()).toMatch(
    /2 resolved by a third person[^]*16 made on the pages/,
  )
  await button(owner, 'Verify').click()
  await expect(owner.getByRole('dialog', { name: 'v1.0.0 verifies' })).toBeVisible()
})
