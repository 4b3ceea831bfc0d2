import fs from 'node:fs'
import { unzipFolder } from '../lib/folder/zip'
import { judge, sample } from '../tests/support/studies'
import { button, confirm, downloadRelease, finish, invite, openTab, press, reviewToTheEnd } from './support/actions'
import { accept, createFirstAccount, expect, test } from './support/app'

const study = { official: { seeds: [17, 29, 41], require: { thermal_reset: true } } }
const measured = (folder, thermal_reset) => ({ ...folder, runs: folder.runs.map((run) => ({ ...run, thermal_reset })) })

test('a maintainer and one volunteer go from a judge’s preview to an official release', async ({
  freshApp: app,
  page: owner,
  newPage,
}) => {
  const preview = measured(sample({ questions: 2, seeds: [17], study }), false)
  await createFirstAccount(owner, app)
  await owner.getByRole('link', { name: 'New study' }).click()
  await owner
    .getByLabel('Choose a folder')
    .setInputFiles(app.folder({ ...preview, reviews: preview.answers.map((answer) => judge(answer)) }))
  await button(owner, 'Import').click()
  await openTab(owner, 'Results')
  for (const text of ['Preview, not a ranking', 'comes from an AI judge.', 'Answers at seeds 29 and 41 are missing'])
    await expect(owner.getByText(text)).toBeVisible()
  await confirm(owner, button(owner, 'Freeze a preview'), 'Freeze')
  const first = `${app.place()}.zip`
  await downloadRelease(owner, 'preview-v0.1.0', 'Download', first)
  expect(await app.command('verify', first)).toContain('preview-v0.1.0, preview.')

  const volunteer = await newPage()
  await accept(volunteer, (await invite(owner, ['vi@example.org']))[0], 'Vi')
  await reviewToTheEnd(volunteer)
  await finish(volunteer)
  await openTab(owner, 'Overview')
  await owner.getByRole('link', { name: 'Review', exact: true }).click()
  await reviewToTheEnd(owner)
  await owner.getByRole('link', { name: 'Overview' }).click()
  await openTab(owner, 'Results')
  await confirm(owner, button(owner, 'Unblind me'), 'Unblind me')

  const full = measured(sample({ questions: 2, seeds: [17, 29, 41], study }), true)
  for (const answer of full.answers) answer.ttft_ms = 1200
  await openTab(owner, 'Import')
  await owner.getByLabel('Choose a folder').setInputFiles(app.folder(full))
  await owner.getByLabel('Reason for replacing these runs').fill('Measured again after cooling.')
  await button(owner, 'Check again').click()
  await expect(
    owner.getByText('Would replace the runs of Zorvex 1B at seed 17 and Quillon 2B at seed 17.'),
  ).toBeVisible()
  await expect(owner.getByText('Mara Maintainer and Vi could do the work.')).toBeVisible()
  await button(owner, 'Import').click()
  await expect(owner.getByText('8 answers to review')).toBeVisible()

  await volunteer.goto(`${owner.url()}/review`)
  let slips = 2
  await reviewToTheEnd(volunteer, () => (slips-- > 0 ? '1211' : '1111'))
  await openTab(owner, 'Overview')
  await owner.getByRole('link', { name: 'Review', exact: true }).click()
  await reviewToTheEnd(owner)

  await finish(owner)
  for (const place of [1, 2]) {
    await expect(owner.getByText(`Dispute ${place} of 2`)).toBeVisible()
    await owner.keyboard.type('1It says to light it.\n')
  }
  await expect(owner.getByText('2 disputes are waiting for them')).toBeVisible()

  await finish(volunteer)
  await expect(volunteer.getByText('Proposed: Conveyed')).toBeVisible()
  await press(volunteer, ['Enter'])
  await expect(volunteer.getByText('Dispute 2 of 2')).toBeVisible()
  await volunteer.keyboard.type('2\nIt does not say how.')
  await button(volunteer, 'Counter-propose').click()
  await expect(volunteer.getByText('1 dispute is waiting for them')).toBeVisible()

  await button(owner, 'Check again').click()
  await expect(owner.getByText('“It does not say how.”')).toBeVisible()
  await button(owner, 'Confirm').click()
  await owner.getByRole('link', { name: 'Overview' }).click()
  await openTab(owner, 'Releases')
  await confirm(owner, button(owner, 'Freeze an official release'), 'Freeze', {
    Supersedes: 'preview-v0.1.0',
    Reason: 'People have now reviewed it.',
  })
  await expect(owner.getByText('Superseded by v1.0.0.')).toBeVisible()
  const zip = `${app.place()}.zip`
  const digest = await downloadRelease(owner, 'v1.0.0', 'Unblind me and download', zip)
  expect(await app.command('verify', zip, '--digest', digest)).toContain('v1.0.0, official.')

  const page = Buffer.from(unzipFolder(zip, fs.readFileSync(zip)).get('RELEASE.md')).toString()
  for (const text of [
    '2 resolved by the reviewers themselves',
    'Measured again after cooling.',
    'reviewer-1 gave labels and also imported',
    'Changes since preview-v0.1.0',
  ])
    expect(page).toContain(text)

  await openTab(owner, 'Answers')
  await owner
    .getByRole('row', { name: /Decided/ })
    .first()
    .getByRole('link')
    .click()
  await confirm(owner, button(owner, 'Send back').nth(2), 'Send it back', { Reason: 'It never warns of the flame.' })
  await openTab(owner, 'Overview')
  await expect(owner.getByText('Invite a third person')).toBeVisible()
  const third = await newPage()
  await accept(third, (await invite(owner, ['ed@example.org'], 'Adjudicator'))[0], 'Ed')
  await expect(third.getByText('It never warns of the flame.')).toBeVisible()
  await third.keyboard.type('2It does not.\n')
  await expect(third.getByText('1 resolution is saved')).toBeVisible()
  await openTab(owner, 'Releases')
  await confirm(owner, button(owner, 'Freeze an official release'), 'Freeze', {
    Supersedes: 'v1.0.0',
    Reason: 'One label was wrong.',
  })
  await downloadRelease(owner, 'v2.0.0', 'Download', zip)
  expect(Buffer.from(unzipFolder(zip, fs.readFileSync(zip)).get('RELEASE.md')).toString()).toMatch(
    /unsafe.*never warns of the flame/i,
  )
})
